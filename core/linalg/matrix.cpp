#include "core/linalg/matrix.h"

#include <random>

#include "core/linalg/panel.h"

namespace sway {

SparseMatrix sparseFrom(Index rows, Index columns, const Triplets& entries) {
    SparseMatrix matrix(rows, columns);
    matrix.setFromTriplets(entries.begin(), entries.end());
    return matrix;
}

SparseMatrix plusDiagonal(const SparseMatrix& a, double factor, const Vector& d) {
    const Vector scaled = factor * d;
    return a + SparseMatrix(scaled.asDiagonal());
}

Matrix symmetricTimes(const SparseMatrix& a, const ConstMatrixRef& x) {
    if (x.cols() < 3 || a.nonZeros() <= a.rows()) {
        return a.transpose() * x;
    }
    Panel product(x.rows(), panelWidth);
    return byPanels(x, [&](Panel& panel) {
        for (Index row = 0; row < a.outerSize(); ++row) {
            PanelRow sum = PanelRow::Zero();
            for (SparseMatrix::InnerIterator entry(a, row); entry; ++entry) {
                sum += entry.value() * panel.row(entry.index());
            }
            product.row(row) = sum;
        }
        panel.swap(product);
    });
}

Matrix congruence(const SparseMatrix& a, const ConstMatrixRef& x) {
    const Matrix product = x.transpose() * symmetricTimes(a, x);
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
    Matrix both(left.rows(), left.cols() + right.cols());
    both.leftCols(left.cols()) = left;
    both.rightCols(right.cols()) = right;
    return both;
}

}  // namespace sway
