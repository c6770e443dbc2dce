#pragma once

#include "core/base/progress.h"
#include "core/linalg/dense.h"
#include "core/linalg/factorisation.h"
#include "core/linalg/repeats.h"

namespace sway {

/// States K x = λ M x, with K and M positive semidefinite. M may be singular only through rows of
/// zeros.
struct EigenProblem {
    const SparseMatrix* stiffness = nullptr;
    const SparseMatrix* mass = nullptr;
    const Factorisation* factor = nullptr;  ///< of K + shift · M
    double shift = 0;
    Matrix nullVectors;  ///< all of K's, which are known beforehand; then the shift must be positive
    /// Fixes the choice among the vectors of a repeated eigenvalue: the first takes all that the eigenspace
    /// has along the first of these columns, and so on.
    Matrix preferredShapes;
};

struct EigenOptions {
    Index count = 1;
    bool verify = true;  ///< prove by an inertia count that none is missed, at the cost of a factorisation
    bool valuesOnly = false;  ///< then the choice among repeated vectors is arbitrary, which saves steps
    double tolerance = 1e-8;  ///< of a vector's relative residual; its eigenvalue's error is about the square
    /// Where its vectors would take more than this, the search starts again from the best of them, which
    /// costs some further steps. It always has room for a little more than twice as many as are sought.
    double mostBytes = 5e8;
};

struct LowestEigenpairs : Eigenpairs {
    bool cutsRepeatedValue = false;  ///< the next eigenvalue equals the last one here
};

/// Finds the lowest eigenpairs, M-orthonormal, by shift-and-invert block Lanczos with full
/// reorthogonalisation. The operator (K + σM)⁻¹M is symmetric in the M inner product, and has the eigenvalues
/// θ = 1/(λ + σ), so the lowest λ converge first. Lanczos can miss a repeated value; the inertia of K − τM
/// shows whether it has. There are fewer than asked for if fewer unknowns have mass.
LowestEigenpairs lowestEigenpairs(const EigenProblem& problem, const EigenOptions& options,
                                  const Progress& progress = {});

}  // namespace sway
