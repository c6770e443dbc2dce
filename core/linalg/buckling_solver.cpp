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

/// K + σG for some σ.
struct Shifted {
    Shifted(const BucklingProblem& problem, double by)
        : shift(by),
          matrix(*problem.stiffness + by * *problem.geometric),
          factor(Factorisation::ofPositiveDefinite(matrix, problem.factor)) {}

    double shift;
    SparseMatrix matrix;
    std::optional<Factorisation> factor;  ///< There is one only if σ is below λ₁.
};

bool isBelowLowest(const BucklingProblem& problem, double factor, const Progress& progress) {
    progress.report("Finding the buckling load");
    return problem.factor->negativePivotsOf(*problem.stiffness, factor, *problem.geometric) == 0;
}

/// Its shift is near λ₁. There is none if λ₁ is past the largest of interest.
std::optional<Shifted> shiftedBelowLowest(const BucklingProblem& problem, const Progress& progress) {
    constexpr double near = 1.19;
    double high = boundOnLowest(problem, progress);
    if (high > problem.largest && isBelowLowest(problem, problem.largest, progress)) {
        return std::nullopt;
    }
    high = std::min(high, problem.largest) / near;
    if (Shifted first(problem, high); first.factor) {  // The bound is usually close.
        return first;
    }
    double low = high / near;
    for (double ratio = 2; !isBelowLowest(problem, low, progress); ratio = std::min(ratio * ratio, 1e3)) {
        if (low < 1e-30 * problem.largest) {
            break;
        }
        high = low;
        low /= ratio;
    }
    while (high > 1.01 * near * low) {
        const double middle = std::sqrt(low) * std::sqrt(high);
        (isBelowLowest(problem, middle, progress) ? low : high) = middle;
    }
    return Shifted(problem, 0.99 * low);
}

}  // namespace

Eigenpairs lowestBucklingPairs(const BucklingProblem& problem, Index count, const Progress& progress) {
    const std::optional<Shifted> shifted =
        problem.stiffness->rows() > 0 ? shiftedBelowLowest(problem, progress) : std::nullopt;
    if (!shifted) {
        return {.vectors = Matrix(problem.stiffness->rows(), 0)};
    }
    if (!shifted->factor) {
        throw SolveError("the stiffness is too badly conditioned to find the buckling load.");
    }
    const Factorisation& factor = *shifted->factor;
    const double shift = shifted->shift;
    // The μ crowd together at 1, where λ is infinite, so no more are sought than lie clear of that.
    const double cut = std::min(problem.largest, 1e4 * shift);
    const auto find = [&](const EigenOptions& options) -> Eigenpairs {
        const Eigenpairs pairs = lowestEigenpairs({.stiffness = &shifted->matrix,
                                                   .mass = problem.stiffness,
                                                   .factor = &factor,
                                                   .preferredShapes = problem.preferredShapes},
                                                  options, progress);
        const Index positive = (pairs.values.array() < 1 - 0.5 * shift / cut).count();
        return {shift / (1 - pairs.values.head(positive).array()), pairs.vectors.leftCols(positive)};
    };
    if (count == 1) {  // One count proves the first, with no need for the second to converge.
        if (Eigenpairs first = find({.valuesOnly = true, .tolerance = 1e-4});
            first.values.size() == 1 && isBelowLowest(problem, 0.999 * first.values[0], progress)) {
            return first;
        }
    }
    const Index available = countBelow(*problem.stiffness, -cut, *problem.geometric, factor);
    return find({.count = std::clamp<Index>(available, 1, count),
                 .valuesOnly = available <= count,
                 .tolerance = 1e-6});
}

}  // namespace sway
