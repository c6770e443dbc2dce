#include "core/linalg/eigensolver.h"

#include <algorithm>
#include <cmath>

#include "core/base/errors.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/linalg/mechanisms.h"
#include "core/linalg/orthonormal_set.h"
#include "core/linalg/panel.h"
#include "core/linalg/tall.h"

namespace sway {
namespace {

/// Builds an M-orthonormal V whose first `applied_` columns V₁ satisfy (K + σM)⁻¹M V₁ = V H. An eigenpair (θ,
/// y) of H's square part gives the Ritz vector V₁ y, whose residual has the norm of H's other rows times y.
/// The null vectors come first and are locked. Random vectors can join at any time, which finds an eigenvalue
/// that is repeated more often than the block is wide.
class KrylovSpace {
public:
    KrylovSpace(const EigenProblem& problem, Index expected)
        : problem_(&problem),
          hasMass_((problem.mass->diagonal().array() > 0).cast<double>()),
          basis_(hasMass_.size(),
                 {.limit = std::lround(hasMass_.sum()), .dropTolerance = 1e-13, .metric = problem.mass}) {
        // V and the modes take 1.5 n m numbers, and H with the work of its eigenproblem 8 m².
        const auto width = static_cast<double>(std::min(expected, hasMass_.size()));
        requireMemory(sizeof(double) * width * (1.5 * static_cast<double>(hasMass_.size()) + 8 * width),
                      "finding the modes", "Ask for fewer.");
        basis_.reserve(expected);
        if (problem.nullVectors.cols() == 0) {
            return;
        }
        const Vector masses = symmetricEigenpairs(congruence(*problem.mass, problem.nullVectors)).values;
        if (masses[0] <= std::max(1e-14 * masses.maxCoeff(), 1e-18 * problem.mass->diagonal().sum())) {
            throw MechanismError("part of the truss is a mechanism with no mass, so it has no frequency.");
        }
        basis_.add(problem.nullVectors);
        locked_ = applied_ = basis_.size();
    }

    [[nodiscard]] ConstMatrixRef nullVectors() const { return basis_.vectors().leftCols(locked_); }
    [[nodiscard]] Index size() const { return applied_ - locked_; }
    /// Counts the vectors that the operator has been applied to, before restarts too.
    [[nodiscard]] Index steps() const { return steps_; }
    [[nodiscard]] bool exhausted() const { return basis_.full() && applied_ == basis_.size(); }

    void addRandom(Index count) {
        basis_.add(hasMass_.asDiagonal() * randomMatrix(hasMass_.size(), count, ++seed_));
    }

    void expand() {
        if (applied_ == basis_.size()) {
            addRandom(panelWidth);
        }
        const Index width = std::min<Index>(basis_.size() - applied_, 2L * panelWidth);
        Matrix next = apply(basis_.since(applied_).leftCols(width));
        if (hasMass_.minCoeff() == 0) {
            next = hasMass_.asDiagonal() * next;
        }
        const Matrix columns = basis_.add(std::move(next), 2 * width);
        h_.conservativeResizeLike(Matrix::Zero(basis_.size(), applied_ + width));
        h_.rightCols(width) = columns;
        applied_ += width;
        steps_ += width;
    }

    /// A thick restart: V₁ shrinks to the Ritz vectors of the lowest `count` values, for which H is diagonal.
    void restart(Index count) {
        const Eigenpairs ritz = ritzPairs();
        const Matrix kept = ritz.vectors.leftCols(count);
        const Matrix coupling = h_.bottomRightCorner(h_.rows() - applied_, size()) * kept;
        basis_.recombine(locked_, kept);
        applied_ = locked_ + count;
        h_ = Matrix::Zero(applied_ + coupling.rows(), applied_);
        h_.diagonal().tail(count) = -ritz.values.head(count);
        h_.bottomRightCorner(coupling.rows(), count) = coupling;
    }

    /// Returns the pairs (λ, y) that have converged, from the lowest up to the first that has not.
    [[nodiscard]] Eigenpairs converged(double tolerance) const {
        if (size() == 0) {
            return {};
        }
        const Eigenpairs ritz = ritzPairs();
        const Vector residuals =
            (h_.bottomRightCorner(h_.rows() - applied_, size()) * ritz.vectors).colwise().norm();
        Index count = 0;
        while (count < size() && ritz.values[count] < 0 &&
               (exhausted() || residuals[count] <= -tolerance * ritz.values[count])) {
            ++count;
        }
        return {.values = -ritz.values.head(count).array().inverse() - problem_->shift,
                .vectors = ritz.vectors.leftCols(count)};
    }

    [[nodiscard]] Matrix vectors(const Eigenpairs& pairs, Index count) const {
        Matrix x = combinations(basis_.since(locked_).leftCols(size()), pairs.vectors.leftCols(count));
        if (hasMass_.minCoeff() == 0) {
            // The recurrence ignores massless unknowns; one more application puts them in equilibrium.
            const Vector growth = pairs.values.head(count).array() + problem_->shift;
            const Vector massless = 1 - hasMass_.array();
            x += massless.asDiagonal() * (apply(x) * growth.asDiagonal() - x);
        }
        return x;
    }

private:
    /// Returns the pairs (−θ, y), so that the lowest λ come first.
    [[nodiscard]] Eigenpairs ritzPairs() const {
        const Matrix t = h_.block(locked_, locked_, size(), size());
        return symmetricEigenpairs(-0.5 * (t + t.transpose()));
    }

    [[nodiscard]] Matrix apply(const ConstMatrixRef& x) const {
        return problem_->factor->solve(symmetricTimes(*problem_->mass, x));
    }

    const EigenProblem* problem_;
    Vector hasMass_;
    OrthonormalSet basis_;
    Matrix h_;
    Index locked_ = 0;
    Index applied_ = 0;
    Index steps_ = 0;
    std::uint64_t seed_ = 0;
};

/// Counts the eigenvalues below the first `count` of `values`, or among them, that were not found.
Index countMissed(const EigenProblem& problem, const Vector& values, Index count) {
    if (count == values.size()) {
        return 0;  // the whole space was searched
    }
    const double between = 0.5 * (values[count - 1] + values[count]);
    return countBelow(*problem.stiffness, between, *problem.mass, *problem.factor) - count -
           problem.nullVectors.cols();
}

/// Returns the null vectors, followed by the first `count` pairs that were found.
Eigenpairs collectPairs(const EigenProblem& problem, const KrylovSpace& space, const Eigenpairs& found,
                        Index count) {
    const Index zeros = problem.nullVectors.cols();
    Eigenpairs all{.values = Vector::Zero(zeros + count), .vectors = space.nullVectors()};
    if (count > 0) {
        all.values.tail(count) = found.values.head(count);
        all.vectors =
            zeros > 0 ? sideBySide(all.vectors, space.vectors(found, count)) : space.vectors(found, count);
    }
    alignRepeats(all, *problem.mass, problem.preferredShapes);
    return all;
}

}  // namespace

LowestEigenpairs lowestEigenpairs(const EigenProblem& problem, const EigenOptions& options,
                                  const Progress& progress) {
    assertThat(problem.nullVectors.cols() == 0 || problem.shift > 0, "a singular stiffness is shifted");
    const Index expected = 4 * options.count + 96;
    const auto affordable = static_cast<Index>(options.mostBytes / sizeof(double) /
                                               static_cast<double>(std::max<Index>(problem.mass->rows(), 1)));
    const auto roomFor = [&](Index sought) { return std::max(affordable, 2 * sought + 3L * panelWidth); };
    KrylovSpace space(problem, std::min(expected, roomFor(options.count) + 4L * panelWidth));
    const Index zeros = problem.nullVectors.cols();
    const Index required = options.count - zeros;
    Eigenpairs found;
    std::optional<Eigenpairs> verified;
    Index count = 0;  // the required ones, and any repeats of the last
    Index nextCheck = required + 1;
    int disagreements = 0;
    while (required > 0 && !space.exhausted()) {
        progress.report("Finding modes",
                        std::min(0.95, static_cast<double>(space.steps()) / static_cast<double>(expected)));
        // A search that is slow in a small space gets a larger one.
        const Index sought = std::max(required, count) + std::max<Index>(space.steps() - 2 * expected, 0) / 8;
        if (space.size() >= roomFor(sought)) {
            space.restart(sought + (space.size() - sought) / 3);
        }
        space.expand();
        if (space.steps() < nextCheck && !space.exhausted()) {
            continue;
        }
        found = space.converged(options.tolerance);
        count =
            found.values.size() < required ? found.values.size() : endOfRepeats(found.values, required - 1);
        // A check costs the cube of the space's size, and each value that is missing takes a vector or two.
        nextCheck = space.steps() + std::max<Index>(3 * (required - count) / 2, space.size() / 40);
        if (options.valuesOnly && count >= required) {
            break;
        }
        if (count == found.values.size()) {
            continue;  // the first value past the required ones has yet to converge
        }
        if (!options.verify || space.exhausted()) {
            break;
        }
        Index missed = 0;
        Eigenpairs pairs;
        parallelInvoke(
            static_cast<double>(problem.stiffness->nonZeros()),
            [&] { missed = countMissed(problem, found.values, count); },
            [&] { pairs = collectPairs(problem, space, found, count); });
        if (missed == 0) {
            verified = std::move(pairs);
            break;
        }
        if (missed < 0 || ++disagreements > 100) {
            throw SolveError("the modes disagree with an inertia count: the model is too ill-conditioned.");
        }
        space.addRandom(std::min<Index>(missed, 2L * panelWidth));
    }

    Eigenpairs all = verified ? std::move(*verified) : collectPairs(problem, space, found, count);
    const bool cuts = options.count < all.values.size();
    if (cuts) {
        all.values.conservativeResize(options.count);
        all.vectors.conservativeResize(Eigen::NoChange, options.count);
    }
    return {std::move(all), cuts};
}

}  // namespace sway
