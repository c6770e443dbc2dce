#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/linalg/cholmod_factor.h"
#include "core/linalg/matrix.h"

namespace sway {

/// P A Pᵀ = L D Lᵀ of a sparse symmetric matrix, by CHOLMOD. Any number of threads may solve at once.
///
/// L's columns are kept in three groups: two sets of whole branches of the elimination tree, which do not
/// touch each other and so are solved on a core each, and the trunk above them. The second set works on a
/// copy of the trunk's rows, which follows the last row.
class Factorisation {
public:
    /// Empty unless every pivot is positive. Success does not prove A regular: see mechanisms.h.
    static std::optional<Factorisation> ofPositiveDefinite(const SparseMatrix& a);

    /// Without pivoting; empty if a pivot is exactly zero.
    static std::optional<Factorisation> ofIndefinite(const SparseMatrix& a);

    /// By Sylvester's law of inertia, the number of negative eigenvalues.
    [[nodiscard]] Index negativePivots() const { return (pivots_.array() < 0).count(); }

    /// The same for another matrix of this size, with this one's symbolic analysis; empty if a pivot is zero.
    [[nodiscard]] std::optional<Index> negativePivotsOf(const SparseMatrix& similar) const;

    /// A⁻¹ B.
    [[nodiscard]] Matrix solve(const ConstMatrixRef& b) const;

private:
    static std::optional<Factorisation> factor(const SparseMatrix& a, bool definite);
    void store(const CholmodFactor& l);
    [[nodiscard]] Index trunkSize() const { return groupStarts_[3] - groupStarts_[2]; }

    template <class Rows>
    void solveInPlace(Rows& x) const;

    Ordering ordering_;
    std::vector<int> places_;  ///< the column of L that eliminates each unknown
    std::array<Index, 4> groupStarts_{};
    std::vector<int> columnStarts_{0};
    std::vector<int> rows_;  ///< of L's entries below the diagonal
    std::vector<double> values_;
    Vector pivots_;
};

}  // namespace sway
