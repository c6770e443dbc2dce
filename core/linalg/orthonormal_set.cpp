#include "core/linalg/orthonormal_set.h"

#include <algorithm>
#include <cmath>

#include "core/base/errors.h"
#include "core/linalg/dense.h"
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
    if (const Index capacity = std::min(count, options_.limit); capacity > storage_.cols()) {
        Matrix larger = tallMatrix(storage_.rows(), capacity);
        larger.leftCols(size_) = vectors();
        storage_.swap(larger);
    }
}

Matrix OrthonormalSet::add(Matrix block, Index recent) {
    assertThat(block.cols() == 0 || block.rows() == storage_.rows(), "the vectors of a set have one length");
    const Index needed = std::min(options_.limit, size_ + block.cols());
    if (needed > storage_.cols()) {
        reserve(std::max(needed, size_ + size_ / 2));
    }
    Matrix coefficients = Matrix::Zero(needed, block.cols());
    constexpr Index groupSize = 16;
    for (Index first = 0; first < block.cols(); first += groupSize) {
        auto group = block.middleCols(first, std::min(groupSize, block.cols() - first));
        auto along = coefficients.middleCols(first, group.cols());

        // The projection is repeated if it took most of a column away, which magnifies the rounding.
        project(group, std::max<Index>(size_ - recent, 0), along);
        const Matrix local = along;
        project(group, 0, along);
        Matrix gram = products(group, group);
        if (((along - local).colwise().squaredNorm().transpose().array() > gram.diagonal().array()).any()) {
            project(group, 0, along);
            gram = products(group, group);
        }
        const Vector originalNorms =
            (along.colwise().squaredNorm().transpose() + gram.diagonal().cwiseAbs()).cwiseSqrt();
        if (!addByCholeskyQr(group, gram, originalNorms, along)) {
            addByGramSchmidt(group, originalNorms, along);
        }
    }
    return coefficients.topRows(size_);
}

void OrthonormalSet::recombine(Index first, const Matrix& c) {
    combineInPlace(storage_.middleCols(first, c.rows()), c);
    const Index dropped = c.rows() - c.cols();
    for (Index column = first + c.rows(); column < size_ && dropped > 0; ++column) {
        storage_.col(column - dropped) = storage_.col(column);
    }
    size_ -= dropped;
}

/// Returns false unless the columns are far from dependent. Cholesky QR loses orthogonality as the square of
/// their condition number, which a second pass wins back.
bool OrthonormalSet::addByCholeskyQr(const ConstMatrixRef& block, const Matrix& gram,
                                     const Vector& originalNorms, Eigen::Ref<Matrix> coefficients) {
    const Index count = block.cols();
    Cholesky factor;
    if (size_ + count > options_.limit || !factor.factor(gram)) {
        return false;
    }
    Matrix inverse = inverseCholeskyFactor(gram).transpose();
    const double condition = (gram.diagonal().cwiseSqrt().asDiagonal() * inverse).colwise().norm().maxCoeff();
    const double cancellation = inverse.diagonal().cwiseProduct(originalNorms).maxCoeff();
    if (!inverse.allFinite() || condition > 1e5 || cancellation * options_.dropTolerance >= 1) {
        return false;
    }
    auto added = storage_.middleCols(size_, count);
    added = combinations(block, inverse);
    Matrix r = Matrix::Identity(count, count);
    inverse.triangularView<Eigen::Upper>().solveInPlace(r);
    if (condition > 300) {  // R⁻¹ has magnified the rounding along the old vectors too.
        Matrix along = Matrix::Zero(size_, count);
        project(added, 0, along);
        coefficients.topRows(size_) += along * r;
    }
    if (condition > 10) {
        inverse = inverseCholeskyFactor(products(added, added)).transpose();
        added = combinations(added, inverse);
        inverse.triangularView<Eigen::Upper>().solveInPlace(r);
    }
    coefficients.middleRows(size_, count) = r;
    size_ += count;
    return true;
}

void OrthonormalSet::addByGramSchmidt(Eigen::Ref<Matrix> block, const Vector& originalNorms,
                                      Eigen::Ref<Matrix> coefficients) {
    const Index firstNew = size_;
    for (Index j = 0; j < block.cols(); ++j) {
        const double before = length(block.col(j));
        project(block.col(j), firstNew, coefficients.col(j));
        double remaining = length(block.col(j));
        if (remaining < 0.5 * before) {
            // Heavy cancellation magnifies the rounding along the old vectors too.
            project(block.col(j), remaining < 1e-2 * before ? 0 : firstNew, coefficients.col(j));
            remaining = length(block.col(j));
        }
        if (!full() && remaining > options_.dropTolerance * originalNorms[j]) {
            coefficients(size_, j) = remaining;
            storage_.col(size_++) = block.col(j) / remaining;
        }
    }
}

Matrix orthonormalised(const Matrix& columns, double dropTolerance) {
    OrthonormalSet set(columns.rows(), {.dropTolerance = dropTolerance});
    set.add(columns);
    return set.vectors();
}

}  // namespace sway
