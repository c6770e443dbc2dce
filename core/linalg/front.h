#pragma once

#include <memory>
#include <span>

#include "core/linalg/matrix.h"

namespace sway {

/// Holds the dense, symmetric matrix on the rows of one supernode, of which only the lower triangle counts.
/// Eliminating its first `pivots` columns gives those columns of L and D, and leaves the Schur complement
/// A₂₂ − L₂₁ D L₂₁ᵀ, which is the supernode's update to its parent.
class Front {
public:
    Front() = default;
    /// It starts as zero.
    Front(Index size, Index pivots);

    [[nodiscard]] double* column(Index index) { return values_ + index * stride_; }
    [[nodiscard]] const double* column(Index index) const { return values_ + index * stride_; }

    /// Adds the update of an eliminated front, whose row i is row `places[i]` here.
    void addUpdateOf(const Front& child, std::span<const int> places);

    /// Returns the number of columns that it has eliminated. It stops at a pivot that is zero or not finite,
    /// and with `definite` at a negative one too.
    Index eliminate(bool definite);

    // The next three need all the pivots to be eliminated.

    [[nodiscard]] Index negativePivots() const;
    /// Writes the columns of L as strips.h describes.
    void storeStrips(double* strips) const;
    /// Frees all but the lower triangle of the update. Afterward it can only be added to its parent.
    void keepOnlyUpdate();

private:
    /// Entry i of the result is row i of a column of the update, from its diagonal down.
    [[nodiscard]] const double* columnOfUpdate(Index index) const;
    [[nodiscard]] bool suitsBlas() const;
    Index eliminateInStrips(Index first, Index endOfPivots, Index end, bool definite);
    void finishBlock(Index first, Index end);

    Index size_ = 0;
    Index pivots_ = 0;
    Index stride_ = 0;  ///< A multiple of four, so that each column starts on a Quad.
    std::unique_ptr<double[]> storage_;
    double* values_ = nullptr;
    bool isPacked_ = false;
};

}  // namespace sway
