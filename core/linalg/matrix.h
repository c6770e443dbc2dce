#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>

#include "core/model/table.h"
#include "core/model/vec3.h"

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

/// Returns the largest absolute value, or 0 if there is none.
inline double largestOf(const Vector& values) {
    return values.size() == 0 ? 0 : values.cwiseAbs().maxCoeff();
}

/// Takes the first `size` coordinates.
inline Vector asVector(const Vec3& vector, Index size = 3) {
    return Eigen::Map<const Vector>(vector.data(), size);
}

/// Takes two or three values.
inline Vec3 asVec3(const Vector& values) {
    return {values[0], values[1], values.size() > 2 ? values[2] : 0};
}

/// Repeated entries add up.
SparseMatrix sparseFrom(Index rows, Index columns, const Triplets& entries);

/// Returns a square matrix with no entries yet, but with room for so many on large pages.
SparseMatrix sparseWithRoom(Index size, Index entries);

/// Returns A + factor · diag(d).
SparseMatrix plusDiagonal(const SparseMatrix& a, double factor, const Vector& d);

/// Returns A X for a symmetric A, reading A once for every eight columns.
Matrix symmetricTimes(const SparseMatrix& a, const ConstMatrixRef& x);

/// Returns Xᵀ A X for a symmetric A. The result is exactly symmetric.
Matrix congruence(const SparseMatrix& a, const ConstMatrixRef& x);

/// The entries are uniform in [−1, 1), and the same on every platform for one seed.
Matrix randomMatrix(Index rows, Index columns, std::uint64_t seed);

/// Returns the columns of `left`, then those of `right`.
Matrix sideBySide(const ConstMatrixRef& left, const ConstMatrixRef& right);

}  // namespace sway
