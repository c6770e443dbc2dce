#pragma once

#include <memory>
#include <optional>

#include "core/linalg/matrix.h"

namespace sway {

class EliminationTree;

/// Factorises a sparse symmetric matrix as P A Pᵀ = L D Lᵀ, and solves with it. P is a fill-reducing order, L
/// is unit lower triangular and D is diagonal. There is no pivoting, which is stable if A is positive
/// definite. Any number of threads may solve at once, and copies share one L.
class Factorisation {
public:
    /// Returns nothing unless every pivot is positive. Success does not prove A regular: see mechanisms.h.
    /// The ordering of a `similar` factor is taken over if it has room for all the entries of A.
    static std::optional<Factorisation> ofPositiveDefinite(const SparseMatrix& a,
                                                           const Factorisation* similar = nullptr);

    /// Returns nothing if a pivot is exactly zero.
    static std::optional<Factorisation> ofIndefinite(const SparseMatrix& a,
                                                     const Factorisation* similar = nullptr);

    /// By Sylvester's law of inertia, this is the number of negative eigenvalues.
    [[nodiscard]] Index negativePivots() const { return negativePivots_; }

    /// Counts them for A + factor · B, without storing a factor. It is quickest if the sum has no entries but
    /// those of this one's matrix. Returns nothing if a pivot is zero.
    [[nodiscard]] std::optional<Index> negativePivotsOf(const SparseMatrix& a, double factor,
                                                        const SparseMatrix& b) const;

    /// Returns A⁻¹ B. Eight columns of B share one pass over L.
    [[nodiscard]] Matrix solve(const ConstMatrixRef& b) const;

private:
    friend class RepeatedFactor;

    static std::optional<Factorisation> of(const SparseMatrix& a, bool definite,
                                           const Factorisation* similar);
    /// Overwrites L. Returns the row whose pivot was refused, if any was.
    std::optional<Index> factor(const SparseMatrix& a, bool definite);

    std::shared_ptr<const EliminationTree> tree_;
    std::shared_ptr<double[]> strips_;
    Index negativePivots_ = 0;
};

/// Factorises one symmetric matrix after another, as Newton's method needs. The ordering and the memory serve
/// for as long as the pattern stays the same.
class RepeatedFactor {
public:
    /// With `definite` it takes only positive definite matrices.
    explicit RepeatedFactor(bool definite = true) : definite_(definite) {}
    RepeatedFactor(const RepeatedFactor&) = delete;
    RepeatedFactor& operator=(const RepeatedFactor&) = delete;

    bool factor(const SparseMatrix& a);

    /// After factor() has returned false, this row takes part in a vector whose form is not positive.
    [[nodiscard]] Index failedRow() const { return failedRow_; }

    // The next two need factor() to have returned true.

    [[nodiscard]] Index negativePivots() const { return last_.negativePivots(); }
    [[nodiscard]] Matrix solve(const ConstMatrixRef& b) const { return last_.solve(b); }

private:
    Factorisation last_;
    bool definite_;
    Index failedRow_ = 0;
};

}  // namespace sway
