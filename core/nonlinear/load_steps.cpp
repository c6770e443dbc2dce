#include "core/nonlinear/load_steps.h"

#include <algorithm>
#include <span>

#include "core/base/text.h"

namespace sway {

namespace {

constexpr double tolerance = 1e-8;
constexpr const char* activity = "Raising the loads";

/// These shifts, in parts of the nodes' own stiffness, hold what is loose and are too weak to hide an
/// instability.
constexpr std::array harmlessShifts{1e-15, 1e-13, 1e-11};

double distance(const StaticPoint& a, const StaticPoint& b) {
    return largestOf(a.deformation.unknowns - b.deformation.unknowns);
}

std::string nameBroken(const Truss& truss, const Breaks& breaks) {
    return joinedBriefly(transformed(breaks.entries,
                                     [&](const Breaks::Entry& entry) {
                                         return formatted("member {} at {}", truss.barNumbers()[entry.member],
                                                          formatNumber(entry.time, 3));
                                     }),
                         4);
}

[[noreturn]] void failToSettle(const System& system, const StaticPoint& point, const Vector& residual,
                               bool isAdrift) {
    const std::string after =
        point.breaks ? formatted(" Before that, these broke: {}.", nameBroken(system.truss(), *point.breaks))
                     : "";
    if (isAdrift) {
        throw MechanismError(
            formatted("there is no equilibrium: nothing holds the structure {} against its loads.{}",
                      placeOfLargest(system, point.deformation.unknowns), after));
    }
    throw SolveError(
        formatted("no equilibrium was found at {} times the loads; the forces are furthest from balance "
                  "{}.{} A run shows what happens there.",
                  formatNumber(point.factor, 3), placeOfLargest(system, residual), after));
}

}  // namespace

Warnings LoadedState::describe(const Truss& truss) const {
    Warnings notes;
    if (buckledAt) {
        notes.push_back(formatted(
            "The structure buckled at {} times the loads. This is one of the shapes that it can then take.",
            formatNumber(*buckledAt, 3)));
    }
    if (snappedAt) {
        notes.push_back(formatted(
            "The structure passed a limit point at {} times the loads, and snapped through to another shape.",
            formatNumber(*snappedAt, 3)));
    }
    if (point.breaks) {
        notes.push_back(formatted("Members broke, at these multiples of the loads: {}.",
                                  nameBroken(truss, *point.breaks)));
    }
    return notes;
}

bool LoadStepper::factorIfStable(const StaticPoint& point) {
    // Beside the axial stiffness of a slender beam, the largest shift would put its buckling off.
    const bool mayBeLoose = equations_->mayBeLoose() || point.breaks;
    return std::ranges::any_of(std::span(harmlessShifts).first(mayBeLoose ? 3 : 2),
                               [&](double shift) { return equations_->factor(shift_ = shift); });
}

std::optional<StaticPoint> LoadStepper::follow(StaticPoint point, double factor, bool mustBeSmooth) {
    constexpr int mostIterations = 25;
    constexpr double largestTurn = 0.5;
    const Vector start = point.deformation.unknowns;
    Vector predicted;
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        ProgressScope::report(activity, factor);
        equations_->linearise(point);
        if (!factorIfStable(point)) {
            break;
        }
        const double rise = iteration == 0 ? factor - point.factor : 0;
        const Vector change = equations_->correction(point, equations_->residual(point), rise);
        if (!(equations_->turnOf(point, change) < largestTurn)) {
            break;
        }
        const bool isDone = iteration > 0 && equations_->isSmall(point, change, tolerance);
        point = equations_->moved(std::move(point), change, rise);
        point.factor = factor;
        if (iteration == 0) {
            predicted = point.deformation.unknowns - start;
        } else if (isDone) {
            // Where a cable goes slack the path has a corner, and even a tiny step ends far from its
            // prediction.
            const double miss = largestOf(point.deformation.unknowns - start - predicted);
            const bool isNear = miss <= (mustBeSmooth ? 0.4 : 3) * largestOf(predicted) +
                                            1e-6 * largestOf(start) +
                                            1e-11 * equations_->system().truss().bounds().size();
            return isNear ? std::optional(std::move(point)) : std::nullopt;
        }
    }
    return std::nullopt;
}

/// Inverse iteration with the shifted tangent finds that mode.
Vector LoadStepper::wayDown(const StaticPoint& point, const Vector& lastChange) const {
    constexpr double nudge = 0.01;  // radians
    const Vector& scale = equations_->system().stiffnessScale;
    Vector mode = randomMatrix(scale.size(), 1, 1);
    for (int pass = 0; pass < 30; ++pass) {
        mode = equations_->solve(scale.cwiseProduct(mode)).normalized();
    }
    const double side = mode.dot(scale.cwiseProduct(lastChange)) < 0 ? -1 : 1;  // An imperfection chooses it.
    return (side * nudge /
            std::max(equations_->turnOf(point, mode),
                     largestOf(mode) / equations_->system().truss().bounds().size())) *
           mode;
}

StaticPoint LoadStepper::settle(StaticPoint point, double factor) {
    constexpr int mostIterations = 1000;
    const System& system = equations_->system();
    const double size = system.truss().bounds().size();
    double radius = 0.02;  // No member turns by more in one iteration.
    double damping = 0;
    Vector last = Vector::Zero(system.size());
    Vector residual;
    metUnstable_ = wasNudged_ = false;
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        ProgressScope::report(activity, factor);
        equations_->linearise(point);
        residual = equations_->residual(point);
        const double rise = factor - point.factor;
        const bool isStable = factorIfStable(point);
        metUnstable_ = metUnstable_ || !isStable;
        double shift = isStable ? shift_ : std::max(damping / 16, 4 * shift_);
        StaticPoint next;
        Vector change;
        for (bool isFactored = isStable;; isFactored = false) {
            double excess = 3;
            if (isFactored || equations_->factor(shift)) {
                change = equations_->correction(next = point, residual, rise);
                const double reach = size + largestOf(point.deformation.nodal);
                excess = std::max(equations_->turnOf(point, change) / radius, largestOf(change) / reach);
            }
            if (excess <= 1) {
                break;
            }
            shift = std::max(shift * std::clamp(1.3 * excess, 2.0, 1e6), damping / 16);
            if (!(shift < 1e9)) {
                failToSettle(system, point, residual, false);
            }
        }
        const bool isFree = isStable && shift == shift_;
        const bool isDone = rise == 0 && isFree && equations_->isSmall(point, change, tolerance);
        if (rise == 0 && !isStable && equations_->isSmall(point, change, 1e-5)) {
            change += wayDown(point, change);
            wasNudged_ = true;
        } else if (isFree && !isDone && rise == 0 && change.dot(last) < -0.5 * last.squaredNorm()) {
            change *= 0.4;  // Whole steps could go to and fro for ever between two sets of taut cables.
        }
        point = equations_->moved(std::move(next), change, rise);
        point.factor = factor;
        if (isDone) {
            return point;
        }
        if (largestOf(point.deformation.nodal) > 1e4 * size) {
            failToSettle(system, point, residual, true);
        }
        radius = std::clamp((change.dot(last) < 0 ? 0.5 : 1.5) * radius, 1e-4, 0.3);
        damping = isFree ? 0 : shift;
        last = change;
    }
    failToSettle(system, point, residual, false);
}

/// After a snap, the structure does not come back when the load does.
void LoadStepper::passCriticalPoint(LoadedState& state, double factor) {
    const StaticPoint before = state.point;
    state.point = settle(before, factor);
    const double jump = distance(state.point, before);
    const bool wasUnstable = metUnstable_;
    if (before.factor == 0 || state.snappedAt || jump < 1e-6 * largestOf(before.deformation.unknowns)) {
        return;
    }
    const StaticPoint back = settle(state.point, before.factor);
    const NonlinearForce& law = *equations_->system().nonlinearForce;
    const Vector stresses = law.stresses(before.deformation.strains, before.breaks);
    const bool strainsDiffer =  // A loose node may end anywhere.
        law.squaresOf(law.stresses(back.deformation.strains, back.breaks) - stresses).first >
        1e-6 * law.squaresOf(stresses).first;
    if (strainsDiffer && distance(back, before) > 0.3 * jump) {
        state.snappedAt = state.snappedAt.value_or(before.factor);
    } else if (wasUnstable) {
        state.buckledAt = state.buckledAt.value_or(before.factor);
    }
}

void LoadStepper::breakOverloaded(StaticPoint& point) {
    const System& system = equations_->system();
    for (Overload worst; (worst = overloadOf(system, point.deformation.strains, point.breaks)).ratio >= 1;) {
        for (const int member : worst.members) {
            point.breaks = withBreak(point.breaks, system.truss().barCount(), {member, point.factor});
        }
        point = settle(point, point.factor);
    }
}

LoadedState LoadStepper::raiseLoads(LoadStepOptions options) {
    constexpr int mostAttempts = 5000;
    const System& system = equations_->system();
    const bool breaking = options.breaking && system.assembly->elements.canBreak();
    LoadedState state{equations_->start()};
    StaticPoint& point = state.point;
    if (system.prestressSignal >= 0) {
        point = settle(point, 0);
        state.buckledAt = wasNudged_ ? std::optional(0.0) : std::nullopt;
    }
    double step = 1;
    for (int attempt = 0; point.factor < 1; ++attempt) {
        if (attempt == mostAttempts) {
            failToSettle(system, point, equations_->loadRate(), false);
        }
        const double factor = std::min(1.0, point.factor + step);
        step = factor - point.factor;
        // Only the first snap is reported, and a lattice may have hundreds more.
        const double finest = state.snappedAt && !breaking ? 0.1 : 1e-3;
        const bool isTiny = step <= std::max(finest * point.factor, 1e-7);
        std::optional<StaticPoint> next = follow(point, factor, !isTiny);
        if (next && !isTiny && breaking &&
            overloadOf(system, next->deformation.strains, next->breaks).ratio > 1.001) {
            next.reset();
        }
        if (next) {
            point = std::move(*next);
            step *= 1.6;
        } else if (!isTiny) {
            step /= point.factor > 0 ? 2.5 : 8;
            continue;
        } else {
            // A mechanism needs some load before it has any stiffness.
            passCriticalPoint(state,
                              point.factor > 0 ? std::min(1.0, (1 + 3 * finest) * point.factor) : 0.01);
            step = 10 * finest * point.factor;
            if (options.endsAtCriticalPoint && (state.snappedAt || state.buckledAt)) {
                break;
            }
        }
        if (breaking) {
            breakOverloaded(point);
        }
    }
    return state;
}

Overload overloadOf(const System& system, const Vector& strains, const SharedBreaks& breaks) {
    const Elements& elements = system.assembly->elements;
    Vector ratios = system.nonlinearForce->axialForces(system.nonlinearForce->stresses(strains, breaks));
    for (int member = 0; member < elements.size(); ++member) {
        ratios[member] =
            isBroken(breaks, member) ? 0 : std::abs(ratios[member]) / elements.traitsOf(member).strength;
    }
    Overload worst{largestOf(ratios)};
    for (int member = 0; member < elements.size() && worst.ratio >= 1; ++member) {
        if (ratios[member] >= (1 - 1e-6) * worst.ratio) {
            worst.members.push_back(member);
        }
    }
    return worst;
}

LoadedState loadedStateOf(const CoupledModel& model, const Vector& amplitudes, const Vector& signals,
                          LoadStepOptions options) {
    StaticEquations equations(model, amplitudes, signals, true);
    return LoadStepper(equations).raiseLoads(options);
}

}  // namespace sway
