#include "core/linalg/buckling_solver.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/mechanisms.h"
#include "core/linalg/orthonormal_set.h"

namespace sway {

namespace {

/// A few steps of Lanczos on −K⁻¹G in the K inner product give a bound on λ₁ from above, or infinity.
double boundOnLowest(const BucklingProblem& problem, const Progress& progress) {
    constexpr Index steps = 12;
    const Index size = problem.stiffness->rows();
    OrthonormalSet space(size, {.limit = std::min(steps, size), .metric = problem.stiffness});
    Matrix next = randomMatrix(size, 1, 1);
    for (Index before = -1; before < space.size() && !space.full();) {
        progress.report("Finding the buckling load");
        before = space.size();
        space.add(problem.factor->solve(symmetricTimes(*problem.geometric, next)));
        next = space.since(before);
    }
    const double softest =
        space.size() > 0 ? symmetricEigenpairs(congruence(*problem.geometric, space.vectors())).values[0] : 0;
    return softest < 0 ? -1 / softest : HUGE_VAL;
}

/// A value below λ₁ and near it, or nothing if λ₁ is past the largest of interest.
std::optional<double> shiftBelowLowest(const BucklingProblem& problem, const Progress& progress) {
    RepeatedFactor trial;
    const auto stands = [&](double factor) {
        progress.report("Finding the buckling load");
        return trial.factor(*problem.stiffness + factor * *problem.geometric);
    };
    double high = boundOnLowest(problem, progress);
    if (high > problem.largest && stands(problem.largest)) {
        return std::nullopt;
    }
    high = std::min(high, problem.largest);
    constexpr double near = 1.25;
    double low = high / near;
    for (double ratio = 2; !stands(low); ratio = std::min(ratio * ratio, 1e3)) {
        if (low < 1e-30 * problem.largest) {
            throw SolveError("the stiffness is too badly conditioned to find the buckling load.");
        }
        high = low;
        low /= ratio;
    }
    while (high > 1.01 * near * low) {
        const double middle = std::sqrt(low) * std::sqrt(high);
        (stands(middle) ? low : high) = middle;
    }
    return 0.99 * low;  // It must not be λ₁ itself but for rounding.
}

}  // namespace

Eigenpairs lowestBucklingPairs(const BucklingProblem& problem, Index count, const Progress& progress) {
    const std::optional<double> shift =
        problem.stiffness->rows() > 0 ? shiftBelowLowest(problem, progress) : std::nullopt;
    if (!shift) {
        return {.vectors = Matrix(problem.stiffness->rows(), 0)};
    }
    const SparseMatrix shifted = *problem.stiffness + *shift * *problem.geometric;
    const std::optional<Factorisation> factor = Factorisation::ofPositiveDefinite(shifted);
    if (!factor) {
        throw SolveError("the stiffness is too badly conditioned to find the buckling load.");
    }
    // The μ crowd together at 1, where λ is infinite, so no more are sought than lie clear of that.
    const double cut = std::min(problem.largest, 1e4 * *shift);
    const Index available = count > 1 ? countBelow(*problem.stiffness, -cut, *problem.geometric, *factor) : 1;
    Eigenpairs pairs = lowestEigenpairs({.stiffness = &shifted,
                                         .mass = problem.stiffness,
                                         .factor = &*factor,
                                         .preferredShapes = problem.preferredShapes},
                                        {.count = std::clamp<Index>(available, 1, count),
                                         .valuesOnly = available <= count,
                                         .tolerance = 1e-6},
                                        progress);
    const Index positive = (pairs.values.array() < 1 - 0.5 * *shift / cut).count();
    return {*shift / (1 - pairs.values.head(positive).array()), pairs.vectors.leftCols(positive)};
}

}  // namespace sway
