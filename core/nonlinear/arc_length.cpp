#include "core/nonlinear/arc_length.h"

#include <algorithm>

#include "core/base/memory.h"
#include "core/base/text.h"

namespace sway {

namespace {

/// A point of the path, with the direction in which that goes on.
struct Station {
    StaticPoint point;
    Vector direction;  ///< It has unit length in the unknowns.
    double slope = 0;  ///< The change of the factor per unit of that.
    Index unstableModes = 0;
};

class PathFollower {
public:
    PathFollower(const CoupledModel& model, std::optional<double> distance)
        : model_(&model),
          distance_(distance.value_or(0.2 * model.system->truss().bounds().size())),
          choosesItsEnd_(!distance),
          equations_(model, model.excitation.meanAmplitudes(), Vector::Ones(model.excitation.motionCount()),
                     false) {}

    EquilibriumPath follow(const std::function<void(const EquilibriumPath&)>& onPoint) {
        constexpr std::size_t mostPoints = 2000;
        Station here = start();
        double length = longestStep(here);
        while (reachOf(here.point) < (1 - 1e-9) * distance_) {
            ProgressScope::report("Following the path", reachOf(here.point) / distance_);
            std::optional<Station> next =
                path_.points.size() < mostPoints ? advance(here, length) : std::nullopt;
            if (!next) {
                path_.warnings.push_back(formatted(
                    "The path could not be followed past {} times the loads, where a node has moved by {}.",
                    formatNumber(here.point.factor), formatNumber(reachOf(here.point))));
                break;
            }
            here = std::move(*next);
            keep(here);
            if (onPoint) {
                onPoint(path_);
            }
            if (endsByBreaking(here) || endsInLoop() || (choosesItsEnd_ && isWellPastCriticalPoint(here))) {
                break;
            }
            length = std::min(2 * length, longestStep(here));
        }
        if (choosesItsEnd_ && path_.limitPoints.empty() && reachOf(here.point) >= (1 - 1e-9) * distance_) {
            path_.warnings.emplace_back(
                "The path ends at a deflection of a fifth of the model's size, with no limit point so far.");
        }
        return std::move(path_);
    }

private:
    [[nodiscard]] const System& system() const { return equations_.system(); }
    [[nodiscard]] double reachOf(const StaticPoint& point) const {
        return system().layout().largestDisplacement(point.deformation.nodal);
    }

    [[nodiscard]] bool isWellPastCriticalPoint(const Station& station) const {
        const std::vector<std::size_t>& critical =
            path_.limitPoints.empty() ? path_.branchPoints : path_.limitPoints;
        return !critical.empty() &&
               station.point.factor > 2 * std::abs(path_.points[critical.front()]->factor);
    }

    /// Limit points are found exactly, so a path that has closed meets one of them again.
    bool endsInLoop() {
        const std::vector<std::size_t>& limits = path_.limitPoints;
        if (limits.size() < 3 || limits.back() + 2 < path_.points.size()) {
            return false;
        }
        const auto displacementsAt = [&](std::size_t point) {
            const std::vector<double>& values = path_.points[point]->displacements;
            return Eigen::Map<const Vector>(values.data(), std::ssize(values));
        };
        const bool isClosed = std::any_of(limits.begin(), limits.end() - 2, [&](std::size_t earlier) {
            return displacementsAt(earlier).isApprox(displacementsAt(limits.back()), 1e-5);
        });
        if (isClosed) {
            path_.warnings.emplace_back("The path has closed into a loop, and so it ends here.");
        }
        return isClosed;
    }

    /// It moves no node by more than a sixtieth of the distance, and turns no member far.
    [[nodiscard]] double longestStep(const Station& from) const {
        const double move =
            system().layout().largestDisplacement(Vector(system().dofs.toNodes(from.direction)));
        return std::min(distance_ / 60 / move, 0.15 / equations_.turnOf(from.point, from.direction));
    }

    void keep(const Station& station) {
        const Vector& nodal = station.point.deformation.nodal;
        requireMemory(sizeof(double) * static_cast<double>(nodal.size()), "the path",
                      "Ask for a shorter distance.");
        path_.points.push_back(
            share(PathPoint{station.point.factor, {nodal.begin(), nodal.end()}, station.unstableModes == 0}));
    }

    /// A mechanism has no tangent to start along, so it first settles under a small load.
    Station start() {
        StaticEquations stable(*model_, model_->excitation.meanAmplitudes(),
                               Vector::Ones(model_->excitation.motionCount()), true);
        LoadStepper stepper(stable);
        StaticPoint point =
            system().prestressSignal >= 0 ? stepper.settle(stable.start(), 0) : stable.start();
        keep({point});
        stable.linearise(point);
        if (stable.loadRate().isZero(0)) {
            throw InputError("no load acts on a free node, so there is no path to follow.");
        }
        const bool isStiff = stable.factor(1e-15) && [&] {
            const Vector response = stable.solve(stable.loadRate());
            return response.dot(stable.loadRate()) >
                   1e-13 * response.cwiseAbs2().dot(system().stiffnessScale);
        }();
        if (!isStiff || system().assembly->elements.hasCables()) {
            point = stepper.settle(point, 1e-4);
            keep({point});
        }
        std::optional<Station> first = stationAt(std::move(point), {});
        if (!first) {
            throw SolveError("the structure has no stiffness to start a path with.");
        }
        return std::move(*first);
    }

    bool factorAt(const StaticPoint& point) {
        equations_.linearise(point);
        return equations_.factor(equations_.mayBeLoose() ? 1e-13 : 1e-15);
    }

    /// The path goes on in the sense of `along`, or upwards if that is empty.
    std::optional<Station> stationAt(StaticPoint point, const Vector& along) {
        if (!factorAt(point)) {
            return std::nullopt;
        }
        const Vector response = equations_.solve(equations_.loadRate());
        const double slope = (along.size() > 0 && response.dot(along) < 0 ? -1 : 1) / response.norm();
        return Station{std::move(point), slope * response, slope, equations_.negativePivots()};
    }

    std::optional<Station> tryStep(const Station& from, double length) {
        constexpr int mostIterations = 15;
        StaticPoint point = equations_.moved(from.point, length * from.direction, length * from.slope);
        for (int iteration = 0; iteration < mostIterations && factorAt(point); ++iteration) {
            ProgressScope::report("Following the path", reachOf(from.point) / distance_);
            const Vector free = equations_.solve(equations_.residual(point));
            const Vector response = equations_.solve(equations_.loadRate());
            const double rise = -from.direction.dot(free) / from.direction.dot(response);
            const Vector change = free + rise * response;
            if (!(equations_.turnOf(point, change) < 0.5)) {
                break;
            }
            const bool isDone = equations_.isSmall(point, change, 1e-7) &&
                                std::abs(rise) <= 1e-7 * std::max(std::abs(point.factor), largestFactor_);
            point = equations_.moved(std::move(point), change, rise);
            if (isDone) {
                return stationAt(std::move(point), from.direction);
            }
        }
        return std::nullopt;
    }

    /// Whether the path bends so little between two stations that nothing can lie hidden there.
    [[nodiscard]] bool isSmooth(const Station& from, const Station& to, double length) const {
        const double miss = std::abs(to.point.factor - from.point.factor - length * from.slope);
        // A cubic through them has no hump if neither slope is over three times that of their chord.
        const double chord = (to.point.factor - from.point.factor) / length;
        const bool mayHideSnap =
            from.slope * to.slope > 0 && std::min(chord / from.slope, chord / to.slope) < 1.0 / 3 &&
            length * std::max(std::abs(from.slope), std::abs(to.slope)) > 1e-5 * std::abs(to.point.factor);
        return !mayHideSnap && from.direction.dot(to.direction) > 0.95 &&
               miss <=
                   0.01 * std::max({largestFactor_, std::abs(from.point.factor), std::abs(to.point.factor)});
    }

    /// Takes a step of at most `length`, which it shortens as needed, and stops at a critical point.
    std::optional<Station> advance(const Station& from, double& length) {
        const double shortest = 1e-5 * from.point.deformation.unknowns.norm() + 1e-12 * distance_;
        for (;; length /= 2) {
            const bool isShortest = length <= shortest;
            std::optional<Station> to = tryStep(from, length);
            if (!to && isShortest) {
                return std::nullopt;
            }
            if (!to) {
                continue;
            }
            const bool turnsBack = (to->slope > 0) != (from.slope > 0);
            const bool branches = std::abs(to->unstableModes - from.unstableModes) != (turnsBack ? 1 : 0);
            if ((branches || !isSmooth(from, *to, length) || overloadAt(*to).ratio > 1.0001) && !isShortest) {
                continue;
            }
            if (reachOf(to->point) > (1 + 1e-9) * distance_) {
                to = narrowed(from, std::move(*to), length,
                              [&](const Station& at) { return reachOf(at.point) - distance_; });
            }
            if ((to->slope > 0) != (from.slope > 0)) {
                to = narrowed(from, std::move(*to), length, [](const Station& at) { return at.slope; });
                path_.limitPoints.push_back(path_.points.size());
            } else if (branches) {
                path_.branchPoints.push_back(path_.points.size());
            }
            largestFactor_ = std::max(largestFactor_, std::abs(to->point.factor));
            return to;
        }
    }

    /// The station just past the place between two others at which `measure` changes its sign, by bisection.
    Station narrowed(const Station& from, Station past, double length, const auto& measure) {
        double low = 0;
        for (int halving = 0; halving < 14; ++halving) {
            const double middle = (low + length) / 2;
            std::optional<Station> there = tryStep(from, middle);
            if (!there) {
                break;
            }
            if ((measure(*there) > 0) == (measure(from) > 0)) {
                low = middle;
            } else {
                length = middle;
                past = std::move(*there);
            }
        }
        return past;
    }

    [[nodiscard]] Overload overloadAt(const Station& station) const {
        return system().assembly->elements.canBreak()
                   ? overloadOf(system(), station.point.deformation.strains, {})
                   : Overload{};
    }

    bool endsByBreaking(const Station& station) {
        const Overload worst = overloadAt(station);
        if (worst.ratio >= 1) {
            path_.warnings.push_back(formatted("The path ends at {} times the loads, where member {} breaks.",
                                               formatNumber(station.point.factor),
                                               system().truss().barNumbers()[worst.members.front()]));
        }
        return worst.ratio >= 1;
    }

    const CoupledModel* model_;
    double distance_;
    bool choosesItsEnd_;
    StaticEquations equations_;
    EquilibriumPath path_;
    double largestFactor_ = 0;
};

}  // namespace

EquilibriumPath followPath(const CoupledModel& model, std::optional<double> distance,
                           const std::function<void(const EquilibriumPath&)>& onPoint) {
    if (model.isCoupled()) {
        throw InputError("a path cannot be followed with bodies or joints. Statics and runs can have them.");
    }
    EquilibriumPath path = PathFollower(model, distance).follow(onPoint);
    if (!path.branchPoints.empty()) {
        path.warnings.push_back(
            formatted("Another path branches off at {} times the loads, where the structure can buckle. This "
                      "one goes straight on; a small load to one side leads onto the other.",
                      formatNumber(path.points[path.branchPoints.front()]->factor)));
    }
    return path;
}

}  // namespace sway
