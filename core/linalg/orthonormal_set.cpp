#include "core/linalg/orthonormal_set.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/dense.h"
#include "core/linalg/row_space.h"
#include "core/linalg/tall.h"

namespace sway {

OrthonormalSet::OrthonormalSet(Index rows, const Options& options) : options_(options), storage_(rows, 0) {
    options_.limit = std::min(options_.limit, rows);
}

Matrix OrthonormalSet::products(const ConstMatrixRef& a, const ConstMatrixRef& b) const {
    return options_.metric == nullptr ? innerProducts(a, b)
                                      : innerProducts(a, symmetricTimes(*options_.metric, b));
}

double OrthonormalSet::length(const ConstMatrixRef& x) const {
    return std::sqrt(std::max(0.0, products(x, x)(0, 0)));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): `block` is written through
void OrthonormalSet::project(Eigen::Ref<Matrix> block, Index first, Eigen::Ref<Matrix> coefficients) const {
    if (first < size_) {
        const Matrix along = products(since(first), block);
        subtractCombinations(block, since(first), along);
        coefficients.middleRows(first, size_ - first) += along;
    }
}

void OrthonormalSet::reserve(Index count) {
    if (const Index wanted = std::min(count, options_.limit); wanted > storage_.cols()) {
        Matrix larger = tallMatrix(storage_.rows(), wanted);
        larger.leftCols(size_) = vectors();
        storage_.swap(larger);
    }
}

Matrix OrthonormalSet::add(Matrix block, Index recent) {
    const Index needed = std::min(options_.limit, size_ + block.cols());
    if (needed > storage_.cols()) {
        reserve(std::max(needed, size_ + size_ / 2));
    }
    Matrix coefficients = Matrix::Zero(needed, block.cols());
    constexpr Index groupSize = 16;
    for (Index first = 0; first < block.cols(); first += groupSize) {
        auto group = block.middleCols(first, std::min(groupSize, block.cols() - first));
        auto along = coefficients.middleCols(first, group.cols());

        // Gram–Schmidt, and again if that took most of a column away, which magnifies the rounding.
        project(group, std::max<Index>(size_ - recent, 0), along);
        const Matrix local = along;
        project(group, 0, along);
        Matrix gram = products(group, group);
        if (((along - local).colwise().squaredNorm().transpose().array() > gram.diagonal().array()).any()) {
            project(group, 0, along);
            gram = products(group, group);
        }
        const Vector original =
            (along.colwise().squaredNorm().transpose() + gram.diagonal().cwiseAbs()).cwiseSqrt();
        if (!addAtOnce(group, gram, original, along)) {
            addOneByOne(group, original, along);
        }
    }
    return coefficients.topRows(size_);
}

/// By the Cholesky factor of the columns' Gram matrix, if they are far from dependent. That loses the square
/// of their condition number, which a second pass wins back.
bool OrthonormalSet::addAtOnce(const ConstMatrixRef& block, const Matrix& gram, const Vector& original,
                               Eigen::Ref<Matrix> coefficients) {
    const Index count = block.cols();
    Cholesky factor;
    if (size_ + count > options_.limit || !factor.factor(gram)) {
        return false;
    }
    Matrix inverse = inverseCholeskyFactor(gram).transpose();
    const double condition = (gram.diagonal().cwiseSqrt().asDiagonal() * inverse).colwise().norm().maxCoeff();
    const double oldest = inverse.diagonal().cwiseProduct(original).maxCoeff();
    if (!inverse.allFinite() || condition > 300 || oldest * options_.dropTolerance >= 1) {
        return false;
    }
    auto added = storage_.middleCols(size_, count);
    added = combinations(block, inverse);
    Matrix r = Matrix::Identity(count, count);
    inverse.triangularView<Eigen::Upper>().solveInPlace(r);
    if (condition > 10) {
        inverse = inverseCholeskyFactor(products(added, added)).transpose();
        added = combinations(added, inverse);
        inverse.triangularView<Eigen::Upper>().solveInPlace(r);
    }
    coefficients.middleRows(size_, count) = r;
    size_ += count;
    return true;
}

void OrthonormalSet::addOneByOne(Eigen::Ref<Matrix> block, const Vector& original,
                                 Eigen::Ref<Matrix> coefficients) {
    const Index firstNew = size_;
    for (Index j = 0; j < block.cols(); ++j) {
        const double before = length(block.col(j));
        project(block.col(j), firstNew, coefficients.col(j));
        double left = length(block.col(j));
        if (left < 0.5 * before) {
            // Heavy cancellation magnifies the rounding along the old vectors too.
            project(block.col(j), left < 1e-2 * before ? 0 : firstNew, coefficients.col(j));
            left = length(block.col(j));
        }
        if (!full() && left > options_.dropTolerance * original[j]) {
            coefficients(size_, j) = left;
            storage_.col(size_++) = block.col(j) / left;
        }
    }
}

Matrix orthonormalised(const Matrix& columns, double dropTolerance) {
    OrthonormalSet set(columns.rows(), {.dropTolerance = dropTolerance});
    set.add(columns);
    return set.vectors();
}

}  // namespace sway
