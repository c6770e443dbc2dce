#pragma once

#include "core/base/progress.h"
#include "core/linalg/factorisation.h"

namespace sway {

/// A mechanism is an eigenvector of K x = λ S x with λ below this. S holds the trace of each node's diagonal
/// block, so the test depends neither on units nor on how the model is turned.
constexpr double mechanismThreshold = 1e-12;

/// Up to this many, a user may want to find and brace each one.
constexpr Index fewMechanisms = 100;

struct SmallestEigenvalue {
    double estimate = 0;   ///< It is never too low.
    bool isAbove = false;  ///< The eigenvalue lies above the bound that was given.
};

/// Estimates the smallest eigenvalue of K x = λ S x by inverse iteration. In k steps, an eigenvector with λ
/// at the `bound` would gain (estimate / bound)ᵏ on those that were found. It is ruled out once that is 10⁴,
/// and one with a hundredth of that λ has then gained 10¹² or more.
SmallestEigenvalue smallestScaledEigenvalue(const Factorisation& stiffness, const Vector& scale,
                                            double bound = 0);

/// Finds the null space of a positive semidefinite K. By Sylvester's law of inertia, K − τS has one negative
/// pivot for each eigenvalue of K x = λ S x below the threshold τ, and inverse iteration with that factor
/// gives the vectors. Rounding can turn a zero pivot of K itself into a sizeable positive one, so neither a
/// Cholesky factorisation that succeeds nor a count of small pivots can be trusted for this.
class NullSpace {
public:
    /// `regular` may be the factor of a matrix with the same pattern that shows no sign of a mechanism. Then
    /// the pivots are only counted at first, in its order, which takes no memory for a second factor.
    NullSpace(const SparseMatrix& stiffness, Vector scale, double threshold, const Progress& progress = {},
              const Factorisation* regular = nullptr);

    /// The same null space in other coordinates, y = `map` · x. The map must keep its vectors independent.
    [[nodiscard]] NullSpace mappedBy(const SparseMatrix& map) && {
        map_ = map;
        return std::move(*this);
    }

    [[nodiscard]] Index dimension() const { return dimension_; }
    /// Whether a threshold of 100 τ gives another count, so that something is nearly a mechanism. That takes
    /// a factorisation, so it is false unless the dimension is at most `fewMechanisms`.
    [[nodiscard]] bool borderline() const { return borderline_; }
    /// Returns `count` orthonormal null vectors, or dimension() if that is fewer.
    [[nodiscard]] Matrix vectors(Index count) const;

private:
    Vector scale_;
    Factorisation shifted_;  ///< It may be empty if the dimension is zero.
    Index dimension_ = 0;
    bool borderline_ = false;
    SparseMatrix map_;  ///< It is empty if there is none.
};

/// Counts the eigenvalues of K x = λ B x below `shift`. `similar` lends its order of elimination.
Index countBelow(const SparseMatrix& stiffness, double shift, const SparseMatrix& b,
                 const Factorisation& similar);

}  // namespace sway
