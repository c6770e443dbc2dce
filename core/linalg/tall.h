#pragma once

#include "core/linalg/matrix.h"

namespace sway {

// These products with a tall, thin matrix A run in parallel over its rows.

/// Returns an uninitialised matrix, on large pages.
Matrix tallMatrix(Index rows, Index columns);

/// Returns Aᵀ B.
Matrix innerProducts(const ConstMatrixRef& a, const ConstMatrixRef& b);

/// Returns A C.
Matrix combinations(const ConstMatrixRef& a, const ConstMatrixRef& c);

/// Writes A C over the first columns of A, with no second tall matrix.
void combineInPlace(Eigen::Ref<Matrix> a, const ConstMatrixRef& c);

/// Subtracts A C from B.
void subtractCombinations(Eigen::Ref<Matrix> b, const ConstMatrixRef& a, const ConstMatrixRef& c);

}  // namespace sway
