#include "core/analysis/setup.h"

#include <algorithm>

#include "core/assembly/load_patterns.h"
#include "core/base/text.h"
#include "core/model/defaults.h"
#include "core/model/unit_labels.h"

namespace sway {

namespace {

/// A load that swings may buckle the structure on either side.
std::vector<SignalLevel> extremesOf(const Setup& setup) {
    using enum SignalLevel;
    const Excitation& excitation = setup.dynamics.model->excitation;
    const bool swings = excitation.amplitudesAt(Lowest) != excitation.amplitudesAt(Highest) ||
                        excitation.motionsAt(Lowest) != excitation.motionsAt(Highest);
    return swings ? std::vector{Highest, Lowest} : std::vector{Highest};
}

Buckling bucklingOrRefusal(const Setup& setup, Index count, const Progress& progress) {
    try {
        if (setup.scene.truss().barCount() == 0 || setup.structure->isUnderbraced()) {
            return {.refusal = "the model's members carry no forces that could buckle it."};
        }
        return std::ranges::min(
            transformed(extremesOf(setup),
                        [&](SignalLevel level) {
                            return findBuckling({setup.scene, setup.drawnStructure, count, level}, progress);
                        }),
            {}, &Buckling::safetyFactor);
    } catch (const SolveError& error) {
        return {.refusal = error.what()};
    }
}

void warnOfNonlinearChoices(const Setup& setup, Warnings& warnings) {
    const CoupledModel& model = *setup.dynamics.model;
    const BasisSettings& basis = setup.scene.basis;
    if (model.basis->isIdentity() && basis.type != BasisType::Full && !basis.choosesItsSize()) {
        warnings.push_back(
            formatted("Under nonlinear geometry {} runs in the full model, so the basis is not used.",
                      model.system->layout().hasRotations() ? "a frame" : "a truss with mechanisms"));
    }
    if (const Integrator asked = setup.scene.time.integrator.value_or(Integrator::Newmark);
        asked != Integrator::Newmark) {
        warnings.push_back(formatted("Nonlinear geometry is integrated by {}, not by {}.",
                                     setup.dynamics.nameOfMethod(), nameOf(asked)));
    }
}

}  // namespace

const Buckling& safetyOf(const Setup& setup, const Progress& progress) {
    return setup.later->safety.get([&] { return bucklingOrRefusal(setup, 1, progress); });
}

const Buckling& bucklingModesOf(const Setup& setup, const Progress& progress) {
    return setup.later->bucklingModes.get(
        [&] { return bucklingOrRefusal(setup, shownBucklingModes, progress); });
}

std::optional<std::string> bucklingWarning(const Setup& setup, const Progress& progress) {
    std::optional<std::string> warning;
    for (const SignalLevel level : extremesOf(setup)) {
        warning = warning ? warning : explainBuckled({setup.scene, setup.drawnStructure, 1, level}, progress);
    }
    if (!warning || !setup.structure->isNonlinear()) {
        return warning;
    }
    const Buckling& safety = safetyOf(setup, progress);
    const bool isOfBar = safety.weakestBar && safety.weakestBar->factor < 1;
    return safety.safetyFactor() >= 1 || safety.snaps()
               ? std::nullopt
               : std::optional(formatted(
                     "These loads are past buckling: {}. {}", safety.describeSafety(),
                     isOfBar ? "A pin-jointed bar cannot bend, so the run does not show that; a beam would."
                             : "A perfect structure stays straight until something disturbs it."));
}

Warnings warningsAbout(const NonlinearState& state) {
    Warnings warnings;
    const NonlinearState::Indicator& indicator = state.indicator;
    if (indicator.isAtLimit && indicator.residual > std::pow(0.03, 2) * indicator.reference) {
        warnings.emplace_back(
            "The basis has grown as far as it can, and still misses part of the motion. The full model has "
            "all of it.");
    }
    if (indicator.hidesBuckling) {
        warnings.emplace_back(
            "Part of the structure has buckled, which a reduced basis may not show. The full model does.");
    }
    return warnings;
}

std::optional<std::string> explainCutLoad(const Setup& setup, double time) {
    const Excitation& excitation = setup.dynamics.model->excitation;
    const Signal* last = excitation.lastToEnd();
    const double end = last != nullptr ? endOf(*last) : excitation.endOfCrossings();
    // A crossing's time is seldom a round number, so a duration that was meant to match it may fall short.
    if (time >= (last != nullptr ? 1 - 1e-9 : 0.99) * end) {
        return std::nullopt;
    }
    const auto seconds = [&](double value) { return withUnit(setup.scene, value, Quantity::Time, 6); };
    return formatted("The run stops at {}, but a {} goes on until {}, so the largest response may be missed.",
                     seconds(time), last != nullptr ? nameOf(last->type) : "moving load", seconds(end));
}

std::string explainQualitative(const Structure& structure, BasisType type) {
    if (structure.isUnderbraced()) {
        return formatted(
            "This model is underbraced, as a line drawing often is: its bars leave {}, so it is moved in {} "
            "basis. The result is qualitative, and bar forces and stresses have no meaning.",
            counted(structure.mechanismCount(), "mechanism"),
            type == BasisType::Polynomial ? "a smooth polynomial" : "the " + nameOf(type));
    }
    return formatted("The result is qualitative, since the {} has {}.", structure.noun(),
                     structure.describeMechanisms());
}

std::string explainSmoothMechanisms(Index mechanisms) {
    return formatted("Even among its smooth shapes the model has {}: nothing holds it there. Add supports.",
                     counted(mechanisms, "mechanism"));
}

std::string explainSplit(Index size) {
    return formatted(
        "Modes {} and {} have one repeated frequency, and a size of {} cuts through the pair: the model will "
        "favour one direction.",
        size, size + 1, size);
}

void sampleRun(const Dynamics& dynamics, std::int64_t steps, std::int64_t most, const Progress& progress,
               const std::function<void(const Simulation&)>& visit) {
    requireFeasible(steps);
    Simulation simulation(dynamics);
    const std::int64_t reportEvery = std::max<std::int64_t>(1, steps / 200);
    for (std::int64_t step = 1; step <= steps; ++step) {
        if (step % reportEvery == 0) {
            progress.report("Running the full model", static_cast<double>(step) / static_cast<double>(steps));
        }
        simulation.step();
        if (step * most / steps != (step - 1) * most / steps) {
            visit(simulation);
        }
    }
}

Warnings warningsAbout(const Setup& setup) {
    const Dynamics& dynamics = setup.dynamics;
    const CoupledModel& model = *dynamics.model;
    const auto seconds = [&](double time) { return withUnit(setup.scene, time, Quantity::Time); };
    Warnings warnings = model.basis->warnings;
    if (setup.isQualitative()) {
        warnings.push_back(explainQualitative(*setup.structure, model.basis->type));
    }
    if (setup.structure->isUnderbraced() && (model.modes.stiffness.array() == 0).any()) {
        warnings.push_back(explainSmoothMechanisms((model.modes.stiffness.array() == 0).count()));
    }
    const bool coupled = model.isCoupled();
    append(warnings, setup.constraintReport.warnings);
    const std::optional<double> period = setup.vibration ? setup.vibration->firstPeriod() : std::nullopt;
    if (const double ratio = dampingOf(setup.scene).ratio.value_or(0);
        ratio > 0 && period && setup.scene.bodies.empty() && setup.structure->system->bracingScale > 0 &&
        model.rayleigh.ratioAt(1 / *period) > 1.5 * ratio) {
        warnings.push_back(
            formatted("damping.ratio is fitted to the truss without its joints, so the first mode has {}% "
                      "and not {}%. damping.mass and damping.stiffness set it directly.",
                      formatNumber(100 * model.rayleigh.ratioAt(1 / *period), 2), formatNumber(100 * ratio)));
    }
    if (model.system->assembly->totalMass == 0 && setup.scene.bodies.empty()) {
        warnings.emplace_back("The truss has no mass, so it follows its loads without vibrating.");
    }
    if (model.size() == 0 && setup.scene.bodies.empty()) {
        warnings.emplace_back("Every node is fixed, so nothing moves.");
    }
    if (std::ranges::count(model.basis->splitsRepeat, model.ownSize()) > 0) {
        warnings.push_back(explainSplit(model.ownSize()));
    }
    if (setup.scene.basis.choosesItsSize() && !model.isComplete() && !setup.isQualitative() &&
        !model.isNonlinear() &&
        model.requestedSize < BasisSettings::usualSize + std::ssize(rowsUnderTraffic(*model.system->assembly,
                                                                                     loadsOf(setup.scene)))) {
        warnings.emplace_back(
            "The path is too long for the basis to hold a shape for each of its nodes, so the forces in the "
            "members next to an axle are rough. The full basis has them right.");
    }
    const bool isGiven = setup.scene.time.step.has_value();
    const double loadPeriod = model.excitation.timeScales().shortestPeriod;
    if (isGiven && dynamics.step > loadPeriod / 8) {
        warnings.push_back(formatted("The step of {} is too long to follow the loads; use {} or less.",
                                     seconds(dynamics.step), seconds(loadPeriod / 40)));
    } else if (const double fastest = std::min(setup.period, loadPeriod); dynamics.step > fastest / 6) {
        warnings.push_back(formatted(
            "The step is {}{}, and the motion can change in {}, so a peak between two steps would not show. "
            "{}",
            seconds(dynamics.step), isGiven ? "" : " since the loads last so long", seconds(fastest),
            isGiven ? "Make time.step shorter." : "A shorter time.step or time.duration shows it."));
    }
    if (dynamics.step > dynamics.stability.limit()) {
        warnings.push_back(formatted("At a step of {}, {} is unstable: the motion will grow by itself. {}",
                                     seconds(dynamics.step), nameOf(dynamics.integrator),
                                     dynamics.stability.advice(setup.duration)));
    }
    const Integrator asked = setup.scene.time.integrator.value_or(dynamics.integrator);
    if (dynamics.isNonlinear()) {
        warnOfNonlinearChoices(setup, warnings);
    } else if (coupled && asked != dynamics.integrator) {
        warnings.push_back(formatted(
            "Bodies, joints and constraint methods are integrated by newmark, not by {}.", nameOf(asked)));
    } else if (setup.reference && asked != dynamics.integrator) {
        warnings.push_back(
            formatted("Both models are compared under {}, so that they differ by their bases alone.",
                      nameOf(dynamics.integrator)));
    }
    if (const auto& own = setup.scene.compare.result; own && !own->isStatic() && own->times.empty()) {
        warnings.push_back(formatted(
            "Your result has no times, so its instants are taken to be one step ({}) apart, from 0.",
            seconds(dynamics.step)));
    }
    return warnings;
}

Vector Setup::frequencies() const {
    if (dynamics.model->isCoupled()) {
        return vibration ? vibration->frequencies : Vector();
    }
    return dynamics.model->modes.frequencies();
}

}  // namespace sway
