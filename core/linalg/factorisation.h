#pragma once

#include <optional>
#include <vector>

#include "core/linalg/matrix.h"

namespace sway {

/// P A Pᵀ = L D Lᵀ of a sparse symmetric matrix, by CHOLMOD. Any number of threads may solve at once.
class Factorisation {
public:
    /// Empty unless every pivot is positive. Success does not prove A regular: see mechanisms.h.
    static std::optional<Factorisation> ofPositiveDefinite(const SparseMatrix& a);
    /// Without pivoting; empty if a pivot is exactly zero.
    static std::optional<Factorisation> ofIndefinite(const SparseMatrix& a);

    /// By Sylvester's law of inertia, the number of negative eigenvalues.
    [[nodiscard]] Index negativePivots() const { return (pivots_.array() < 0).count(); }
    /// A⁻¹ B.
    [[nodiscard]] Matrix solve(const ConstMatrixRef& b) const;

private:
    static std::optional<Factorisation> factor(const SparseMatrix& a, bool definite);
    template <class Rows>
    void solveInPlace(Rows& x) const;

    std::vector<int> order_;  ///< the unknown that each column of L eliminates
    std::vector<int> columnStarts_;
    std::vector<int> rows_;  ///< of L's entries below the diagonal, as unknowns of A
    std::vector<double> values_;
    Vector pivots_;
};

}  // namespace sway
