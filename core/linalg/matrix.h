#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>

#include "core/model/table.h"

namespace sway {

using Index = Eigen::Index;
using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;
/// Symmetric matrices store both triangles.
using SparseMatrix = Eigen::SparseMatrix<double>;
using Triplets = std::vector<Eigen::Triplet<double>>;
using ConstMatrixRef = Eigen::Ref<const Matrix>;

inline Eigen::Map<const Matrix> asMatrix(const Table& table) {
    return {table.values.data(), static_cast<Index>(table.rows), static_cast<Index>(table.columns)};
}

/// Repeated entries add up.
SparseMatrix sparseFrom(Index rows, Index columns, const Triplets& entries);

/// A + factor · diag(d).
SparseMatrix plusDiagonal(const SparseMatrix& a, double factor, const Vector& d);

/// A X for a symmetric A, reading A once for every eight columns.
Matrix symmetricTimes(const SparseMatrix& a, const ConstMatrixRef& x);

/// Xᵀ A X for a symmetric A; exactly symmetric.
Matrix congruence(const SparseMatrix& a, const ConstMatrixRef& x);

/// Entries uniform in [−1, 1), the same on every platform for one seed.
Matrix randomMatrix(Index rows, Index columns, std::uint64_t seed);

/// The columns of `left`, then those of `right`.
Matrix sideBySide(const ConstMatrixRef& left, const ConstMatrixRef& right);

}  // namespace sway
