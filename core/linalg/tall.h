#pragma once

#include "core/linalg/matrix.h"

namespace sway {

// Products with a tall, thin matrix, on both cores.

/// Uninitialised, on large pages.
Matrix tallMatrix(Index rows, Index columns);

/// Aᵀ B.
Matrix innerProducts(const ConstMatrixRef& a, const ConstMatrixRef& b);

/// A C.
Matrix combinations(const ConstMatrixRef& a, const ConstMatrixRef& c);

/// B −= A C.
void subtractCombinations(Eigen::Ref<Matrix> b, const ConstMatrixRef& a, const ConstMatrixRef& c);

}  // namespace sway
