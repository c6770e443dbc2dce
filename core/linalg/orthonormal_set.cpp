#include "core/linalg/orthonormal_set.h"

#include <algorithm>
#include <cmath>

namespace sway {

OrthonormalSet::OrthonormalSet(Index rows, const Options& options) : options_(options), storage_(rows, 0) {
    options_.limit = std::min(options_.limit, rows);
}

double OrthonormalSet::length(const Eigen::Ref<const Vector>& x) const {
    return options_.metric == nullptr ? x.norm()
                                      : std::sqrt(std::max(0.0, x.dot(options_.metric->transpose() * x)));
}

void OrthonormalSet::project(Eigen::Ref<Matrix> block, Index first, Eigen::Ref<Matrix> coefficients) const {
    if (first == size_) {
        return;
    }
    const auto known = storage_.middleCols(first, size_ - first);
    const Matrix along = options_.metric == nullptr
                             ? Matrix(known.transpose() * block)
                             : known.transpose() * symmetricTimes(*options_.metric, block);
    block.noalias() -= known * along;
    coefficients.middleRows(first, size_ - first) += along;
}

Matrix OrthonormalSet::add(Matrix block) {
    const Index needed = std::min(options_.limit, size_ + block.cols());
    if (needed > storage_.cols()) {
        storage_.conservativeResize(Eigen::NoChange, std::min(options_.limit, std::max(needed, 2 * size_)));
    }
    Matrix coefficients = Matrix::Zero(needed, block.cols());
    constexpr Index groupSize = 16;
    for (Index group = 0; group < block.cols(); group += groupSize) {
        const Index count = std::min(groupSize, block.cols() - group);
        Vector original(count);
        for (Index j = 0; j < count; ++j) {
            original[j] = length(block.col(group + j));
        }
        // Gram–Schmidt, twice: against the old vectors by whole blocks, then column by column.
        project(block.middleCols(group, count), 0, coefficients.middleCols(group, count));
        project(block.middleCols(group, count), 0, coefficients.middleCols(group, count));
        const Index firstNew = size_;
        for (Index j = group; j < group + count; ++j) {
            const double before = length(block.col(j));
            project(block.col(j), firstNew, coefficients.col(j));
            double left = length(block.col(j));
            if (left < 0.5 * before) {
                // Heavy cancellation magnifies the rounding along the old vectors too.
                project(block.col(j), left < 1e-2 * before ? 0 : firstNew, coefficients.col(j));
                left = length(block.col(j));
            }
            if (!full() && left > options_.dropTolerance * original[j - group]) {
                coefficients(size_, j) = left;
                storage_.col(size_++) = block.col(j) / left;
            }
        }
    }
    return coefficients.topRows(size_);
}

Matrix orthonormalised(const Matrix& columns, double dropTolerance) {
    OrthonormalSet set(columns.rows(), {.dropTolerance = dropTolerance});
    set.add(columns);
    return set.vectors();
}

}  // namespace sway
