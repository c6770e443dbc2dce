#pragma once

#include <functional>

#include "core/linalg/matrix.h"

// Slow, plain calculations that share no code with the solvers they check.

namespace sway::test {

/// In Hz, by a dense generalised eigensolver. M must be regular.
Vector denseFrequencies(const SparseMatrix& stiffness, const SparseMatrix& mass);

/// The number of singular values that are zero.
Index denseNullity(const SparseMatrix& matrix);

/// u at `time` for M ü + C u̇ + K u = f(t) from rest, by `steps` steps of RK4 on the dense equations.
Vector denseResponse(const Matrix& mass, const Matrix& damping, const Matrix& stiffness,
                     const std::function<Vector(double)>& force, double time, int steps);

}  // namespace sway::test
