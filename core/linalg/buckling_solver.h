#pragma once

#include "core/linalg/eigensolver.h"

namespace sway {

/// States (K + λ G) x = 0, with K positive definite and G symmetric but indefinite.
struct BucklingProblem {
    const SparseMatrix* stiffness = nullptr;
    const Factorisation* factor = nullptr;  ///< of K
    const SparseMatrix* geometric = nullptr;
    double largest = HUGE_VAL;  ///< No λ beyond this is of interest. It must be finite.
    Matrix preferredShapes;     ///< See EigenProblem.
};

/// Finds the lowest positive λ, ascending, or as many as there are below `largest`.
///
/// Members in tension give negative λ, which may be far nearer to zero and would swamp a plain iteration. So
/// it first finds a shift σ just below λ₁, at which K + σG is still positive definite. Then
///
///     (K + σG) x = μ K x,     μ = 1 − σ/λ,
///
/// has two definite matrices, and its lowest μ belong to the lowest positive λ. Every negative λ has μ > 1.
Eigenpairs lowestBucklingPairs(const BucklingProblem& problem, Index count, const Progress& progress = {});

}  // namespace sway
