#include "core/linalg/tall.h"

#include <array>

#include "core/linalg/threads.h"

namespace sway {
namespace {

/// A multiplication by BLAS costs a fraction of one in a sparse loop.
double costOf(const ConstMatrixRef& tall, Index columns) {
    return 0.25 * static_cast<double>(tall.size() * (columns + 2));
}

}  // namespace

Matrix tallMatrix(Index rows, Index columns) {
    Matrix matrix(rows, columns);
    preferLargePages(matrix.data(), sizeof(double) * matrix.size());
    return matrix;
}

Matrix innerProducts(const ConstMatrixRef& a, const ConstMatrixRef& b) {
    std::array<Matrix, 2> parts;
    onBothCores(costOf(a, b.cols()), [&](int half) {
        const auto [first, size] = Half(a.rows(), half);
        parts.at(half).noalias() = a.middleRows(first, size).transpose() * b.middleRows(first, size);
    });
    return parts[0] + parts[1];
}

Matrix combinations(const ConstMatrixRef& a, const ConstMatrixRef& c) {
    Matrix result = tallMatrix(a.rows(), c.cols());
    onBothCores(costOf(a, c.cols()), [&](int half) {
        const auto [first, size] = Half(a.rows(), half);
        result.middleRows(first, size).noalias() = a.middleRows(first, size) * c;
    });
    return result;
}

void subtractCombinations(Eigen::Ref<Matrix> b, const ConstMatrixRef& a, const ConstMatrixRef& c) {
    onBothCores(costOf(a, c.cols()), [&](int half) {
        const auto [first, size] = Half(a.rows(), half);
        b.middleRows(first, size).noalias() -= a.middleRows(first, size) * c;
    });
}

}  // namespace sway
