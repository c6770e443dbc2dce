#include "core/linalg/mechanisms.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/linalg/orthonormal_set.h"

namespace sway {
namespace {

constexpr std::uint64_t seed = 1889;

/// Calls `attempt` with the shift, nudged off any exact zero pivot.
template <class Attempt>
auto withShift(double shift, const Attempt& attempt) {
    for (const double nudge : {1.0, 1 - 1e-7, 1 - 1e-3}) {
        if (auto result = attempt(nudge * shift)) {
            return std::move(*result);
        }
    }
    throw SolveError("the stiffness matrix could not be factorised; check the model's units.");
}

}  // namespace

SmallestEigenvalue smallestScaledEigenvalue(const Factorisation& stiffness, const Vector& scale,
                                            double bound) {
    constexpr int fewestSteps = 4;
    constexpr int mostSteps = 12;
    if (scale.size() == 0) {
        return {1, true};
    }
    const Vector root = scale.cwiseSqrt();
    Vector x = randomMatrix(scale.size(), 1, seed).normalized();
    for (int step = 1;; ++step) {
        x = root.cwiseProduct(stiffness.solve(root.cwiseProduct(x)));
        const double growth = x.norm();
        x /= growth;
        const double estimate = std::isfinite(growth) ? 1 / growth : 0;
        const auto sufficeToClear = [&](int steps) { return estimate > bound * std::pow(1e4, 1.0 / steps); };
        if (step >= fewestSteps && (sufficeToClear(step) || !sufficeToClear(mostSteps))) {
            return {estimate, sufficeToClear(step)};
        }
    }
}

Index countBelow(const SparseMatrix& stiffness, double shift, const SparseMatrix& b,
                 const Factorisation& similar) {
    return withShift(shift, [&](double by) { return similar.negativePivotsOf(stiffness, -by, b); });
}

NullSpace::NullSpace(const SparseMatrix& stiffness, Vector scale, double threshold, const Progress& progress,
                     const Factorisation* regular)
    : scale_(std::move(scale)) {
    const auto countNear = [&](double shift, const Factorisation& similar) {
        progress.report("Counting mechanisms");
        return countBelow(stiffness, shift, SparseMatrix(scale_.asDiagonal()), similar);
    };
    if (regular != nullptr) {
        borderline_ = countNear(100 * threshold, *regular) > 0;
        if (!borderline_ || countNear(threshold, *regular) == 0) {
            return;
        }
    }
    shifted_ = withShift(threshold, [&](double by) {
        return Factorisation::ofIndefinite(plusDiagonal(stiffness, -by, scale_), regular);
    });
    dimension_ = shifted_.negativePivots();
    borderline_ = dimension_ <= fewMechanisms && !scale_.isZero(0) &&
                  countNear(100 * threshold, shifted_) != dimension_;
}

Matrix NullSpace::vectors(Index count) const {
    // Each solve multiplies an eigenvector by 1/(λ − τ), which leaves little but the null vectors.
    Matrix x = randomMatrix(scale_.size(), std::min(count, dimension_), seed);
    for (int iteration = 0; iteration < 6 && x.cols() > 0; ++iteration) {
        x = orthonormalised(shifted_.solve(scale_.asDiagonal() * x), 0);
    }
    return map_.size() > 0 ? orthonormalised(map_ * x, 0) : x;
}

}  // namespace sway
