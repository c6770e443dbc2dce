#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/linalg/matrix.h"

namespace sway {

/// Holds the symbolic analysis of a sparse symmetric matrix.
struct Ordering {
    std::vector<int> order;   ///< the unknown that each column of L eliminates
    std::vector<int> counts;  ///< of entries in each column
};

/// Owns CHOLMOD's factor P A Pᵀ = L D Lᵀ, and keeps CHOLMOD's header out of the rest of the program.
class CholmodFactor {
public:
    /// With `definite` it may stop at a pivot that is not positive.
    CholmodFactor(const SparseMatrix& a, bool definite);
    ~CholmodFactor();
    CholmodFactor(const CholmodFactor&) = delete;
    CholmodFactor& operator=(const CholmodFactor&) = delete;

    /// Whether it got to the end with finite pivots. Nothing else may be called otherwise.
    [[nodiscard]] bool succeeded() const { return succeeded_; }

    [[nodiscard]] Ordering ordering() const;
    [[nodiscard]] Vector pivots() const;

    /// These give the entries of a column of L below the diagonal, by ascending row.
    [[nodiscard]] std::span<const int> rows(Index column) const;
    [[nodiscard]] std::span<const double> values(Index column) const;

private:
    friend class RepeatedFactor;
    struct Workspace;

    std::unique_ptr<Workspace> work_;
    bool succeeded_ = false;
};

/// Factorises one symmetric matrix after another, as Newton's method needs. They must all have the pattern of
/// the first, which is analysed only once. Unlike a Factorisation, it is for one thread.
class RepeatedFactor {
public:
    /// With `definite` it takes only positive definite matrices, and is much quicker where L is dense.
    explicit RepeatedFactor(bool definite = true);
    ~RepeatedFactor();
    RepeatedFactor(const RepeatedFactor&) = delete;
    RepeatedFactor& operator=(const RepeatedFactor&) = delete;

    bool factor(const SparseMatrix& a);

    /// After factor() has returned false, this row takes part in a vector whose form is not positive.
    [[nodiscard]] Index failedRow() const { return failedRow_; }

    // The next two need factor() to have returned true.

    /// By Sylvester's law of inertia, this is the number of negative eigenvalues.
    [[nodiscard]] Index negativePivots() const { return negativePivots_; }

    [[nodiscard]] Matrix solve(Matrix b) const;

private:
    std::unique_ptr<CholmodFactor::Workspace> work_;
    bool definite_;
    Index entries_ = 0;
    Index negativePivots_ = 0;
    Index failedRow_ = 0;
};

}  // namespace sway
