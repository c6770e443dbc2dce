#include "core/linalg/matrix.h"

#include <random>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/linalg/panel.h"
#include "core/linalg/tall.h"

namespace sway {

SparseMatrix sparseFrom(Index rows, Index columns, const Triplets& entries) {
    SparseMatrix matrix(rows, columns);
    matrix.setFromTriplets(entries.begin(), entries.end());
    return matrix;
}

SparseMatrix sparseWithRoom(Index size, Index entries) {
    SparseMatrix matrix(size, size);
    matrix.reserve(entries);
    preferLargePages(matrix.valuePtr(), sizeof(double) * entries);
    preferLargePages(matrix.innerIndexPtr(), sizeof(int) * entries);
    return matrix;
}

SparseMatrix plusDiagonal(const SparseMatrix& a, double factor, const Vector& d) {
    const Vector scaled = factor * d;
    return d.size() == 0 ? a : a + SparseMatrix(scaled.asDiagonal());  // Eigen crashes on an empty diagonal.
}

Matrix symmetricTimes(const SparseMatrix& a, const ConstMatrixRef& x) {
    if (x.cols() == 1) {
        return a.transpose() * x;
    }
    Matrix product = tallMatrix(x.rows(), x.cols());
    bool isDiagonal = a.nonZeros() <= a.rows();  // as a lumped mass is, which needs no panels
    Vector diagonal = Vector::Zero(isDiagonal ? a.rows() : 0);
    for (Index column = 0; column < diagonal.size(); ++column) {
        for (SparseMatrix::InnerIterator entry(a, column); entry; ++entry) {
            isDiagonal = isDiagonal && entry.index() == column;
            diagonal[column] = entry.value();
        }
    }
    if (isDiagonal) {
        parallelFor(x.rows(), static_cast<double>(x.size()), [&](Chunk rows) {
            product.middleRows(rows.first, rows.size) =
                diagonal.segment(rows.first, rows.size).asDiagonal() * x.middleRows(rows.first, rows.size);
        });
        return product;
    }
    Panel panel(x.rows(), panelWidth);
    for (Index first = 0; first < x.cols(); first += panelWidth) {
        fillPanel(panel, x, first, std::identity());
        fillColumns(product, first, static_cast<double>(4 * a.nonZeros()), [&](Index row) {
            PanelRow sum = PanelRow::Zero();
            for (SparseMatrix::InnerIterator entry(a, row); entry; ++entry) {
                sum += entry.value() * panel.row(entry.index());
            }
            return sum;
        });
    }
    return product;
}

Matrix congruence(const SparseMatrix& a, const ConstMatrixRef& x) {
    const Matrix product = innerProducts(x, symmetricTimes(a, x));
    return 0.5 * (product + product.transpose());
}

Matrix randomMatrix(Index rows, Index columns, std::uint64_t seed) {
    std::mt19937_64 generator(seed);
    Matrix matrix(rows, columns);
    for (double& entry : matrix.reshaped()) {
        entry = static_cast<double>(generator() >> 11U) * 0x1p-52 - 1;
    }
    return matrix;
}

Matrix sideBySide(const ConstMatrixRef& left, const ConstMatrixRef& right) {
    Matrix both = tallMatrix(left.rows(), left.cols() + right.cols());
    both.leftCols(left.cols()) = left;
    both.rightCols(right.cols()) = right;
    return both;
}

}  // namespace sway
