#include "core/analysis/response.h"

#include <algorithm>
#include <future>

#include "core/analysis/peaks.h"
#include "core/analysis/statics.h"
#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/constraints/coupling.h"

namespace sway {
namespace {

/// Sums the estimated error and any true ones over the steps of a run.
class ErrorMeters {
public:
    ErrorMeters(const Setup& setup, const Simulation& simulation,
                const std::shared_ptr<const ErrorEstimator>& estimator)
        : setup_(&setup) {
        if (setup.reference) {
            reference_.emplace(*setup.reference);
            findSags(simulation.model());
        }
        if (!setup.isQualitative() && RunningEstimate::applies(simulation.model(), estimator.get())) {
            estimate_.emplace(simulation, estimator);
        }
    }

    void addInstant(const Simulation& simulation, const State& state, std::int64_t step) {
        const CoupledModel& model = simulation.model();
        const System& system = *model.system;
        if (estimate_ && isSampled(step, setup_->stepCount())) {
            estimate_->addInstant(simulation, state);
        }
        if (reference_) {
            reference_->advanceTo(simulation.time());
            const Vector exact = reference_->model().displacements(reference_->state());
            const Vector reduced = model.displacements(state);
            errors_.add(ReferenceSolution(system, exact, reference_->state().breaks())
                            .measure(reduced, state.breaks()));
            if (!sags_.empty()) {
                vibrationErrors_.add(ReferenceSolution(system, exact - sags_[1]).measure(reduced - sags_[0]));
            }
        }
        const Shared<OwnResult>& own = setup_->scene.compare.result;
        if (const auto theirs = own && !own->isStatic()
                                    ? ownResultAt(*own, simulation.time(), setup_->dynamics.step)
                                    : std::nullopt) {
            difference_.add(ReferenceSolution(system, model.displacements(state), state.breaks())
                                .measure(*theirs, state.breaks()));
            overlapped_ = true;
        }
    }

    void report(Response& response) const {
        if (setup_->isQualitative()) {
            response.warnings.emplace_back(
                "The error cannot be estimated, since that takes K⁻¹ and the truss has mechanisms.");
        } else if (estimate_) {
            response.estimate = estimate_->overall();
            const bool comparesBases = reference_ && !setup_->dynamics.model->isComplete();
            response.errorEstimate = comparesBases ? response.estimate.basis : response.estimate.total();
            if (const auto warning = response.estimate.warning()) {
                response.warnings.push_back(*warning);
            }
        }
        if (reference_) {
            response.errors = errors_;
            response.vibrationErrors = sags_.empty() ? std::nullopt : std::optional(vibrationErrors_);
        }
        if (overlapped_) {
            response.difference = difference_;
        } else if (const Shared<OwnResult>& own = setup_->scene.compare.result) {
            response.warnings.emplace_back(
                own->isStatic()
                    ? "Your result is one field, so it is compared by the static command, not here."
                    : "Your result's times do not meet this run's, so nothing was compared.");
        }
    }

private:
    void findSags(const CoupledModel& model) {
        const DeadLoad dead = model.excitation.deadLoad();
        if (!reference_ || model.isNonlinear() || dead.amplitudes.isZero(0) ||
            dead.amplitudes == model.excitation.meanAmplitudes()) {
            return;
        }
        try {
            for (const CoupledModel* each : {&model, &reference_->model()}) {
                sags_.push_back(
                    each->displacements(staticStateOf(*each, dead.amplitudes, dead.motions).state));
            }
        } catch (const SolveError&) {
            sags_.clear();  // The bodies have no equilibrium.
        }
    }

    const Setup* setup_;
    std::vector<Vector> sags_;  ///< The run's and the reference's, under any dead load.
    Errors vibrationErrors_;
    std::optional<Simulation> reference_;
    std::optional<RunningEstimate> estimate_;
    Errors errors_;
    Errors difference_;
    bool overlapped_ = false;
};

/// Whether a sine is still building up a resonance: the last tenth of the run has more energy than any
/// before.
bool isStillGrowing(const Excitation& excitation, const Vector& energies) {
    const Index tenth = energies.size() / 10;
    return excitation.timeScales().longestCycle > 0 && tenth > 0 &&
           energies.tail(tenth).maxCoeff() > 1.05 * energies.head(energies.size() - tenth).maxCoeff();
}

void describeNonlinearEnd(Response& response, const State& last, const NonlinearState& extras) {
    response.nonlinear = extras;
    const NonlinearState::Energies& sums = extras.energies;
    response.balance = {.kinetic = sums.kinetic + last.linkage.kinetic,
                        .elastic = sums.elastic + last.linkage.elastic,
                        .work = response.energies[0] + sums.work + last.linkage.work,
                        .dissipated = sums.dissipated + last.linkage.dissipated,
                        .broken = sums.broken,
                        .integrator = sums.integrator};
    append(response.warnings, warningsAbout(extras));
    if (const double share =
            std::abs(sums.integrator) / std::max(response.energies.maxCoeff(), sums.dissipated);
        share > 0.1 && response.energies.maxCoeff() > 0) {
        response.warnings.push_back(
            formatted("The integrator has {} {:.0f}% of the energy, since part of the motion is too quick "
                      "for the step. A shorter time.step follows more of it.",
                      sums.integrator > 0 ? "taken" : "added", 100 * std::min(share, 1.0)));
    }
}

void addClosingWarnings(Response& response, const Setup& setup, double largestDisplacement) {
    const CoupledModel& model = *setup.dynamics.model;
    if (const auto warning = largeDisplacementWarning(*model.system, largestDisplacement)) {
        response.warnings.push_back(*warning);
    }
    if (response.constraintError > 1e-3 * std::min(model.linkage().length, 10.0)) {
        response.warnings.push_back(
            formatted("The joints give way by up to {}. Raise constraints.{}, or choose the indirect method.",
                      formatNumber(response.constraintError, 2),
                      model.coupling.method == ConstraintMethod::Penalty ? "penalty" : "iterations"));
    }
    if (!setup.scene.time.duration && isStillGrowing(model.excitation, response.energies)) {
        response.warnings.emplace_back(
            "The motion is still growing at the end, as near a resonance. A longer time.duration shows how "
            "far.");
    }
}

}  // namespace

double numbersInRun(const Setup& setup, std::size_t probes) {
    return static_cast<double>(setup.stepCount()) *
           static_cast<double>(
               2 + (setup.scene.truss().dimension() + setup.structure->system->layout().rotationCount()) *
                       probes);
}

Response simulate(const Setup& setup, const NodeList& probes,
                  const std::shared_ptr<const ErrorEstimator>& estimator, const std::vector<int>& bodies) {
    const std::int64_t steps = setup.stepCount();
    requireFeasible(steps);
    requireMemory(sizeof(double) * numbersInRun(setup, probes.size() + bodies.size()), "this run",
                  "Take fewer probes or steps.");
    auto buckles = std::async(std::launch::async, [&] { return bucklingWarning(setup); });
    Simulation simulation(setup.dynamics);
    const CoupledModel& model = simulation.model();
    const Truss& truss = setup.scene.truss();
    Response response{.times = Vector(steps + 1), .energies = Vector(steps + 1), .warnings = setup.warnings};
    if (const auto warning = explainCutLoad(setup, static_cast<double>(steps) * setup.dynamics.step)) {
        response.warnings.push_back(*warning);
    }
    for (const int node : probes) {
        response.probes.emplace_back(truss.dimension(), steps + 1);
        if (!truss.isUsed(node)) {
            response.warnings.push_back(formatted(
                "No bar or joint reaches node {}, so its probe stays at zero.", truss.numberOf(node)));
        }
    }

    response.bodies.assign(bodies.size(), Matrix(truss.dimension(), steps + 1));
    response.rotations.assign(bodies.size(), Matrix(3, steps + 1));
    const int turns = model.system->layout().rotationCount();
    response.nodeRotations.assign(turns > 0 ? probes.size() : 0, Matrix(turns, steps + 1));
    PeakStates peaks(model);
    ErrorMeters meters(setup, simulation, estimator);
    for (std::int64_t step = 0; step <= steps; ++step) {
        if (step > 0) {
            simulation.step();
        }
        const State state = simulation.state();
        response.times[step] = simulation.time();
        response.energies[step] = model.energy(state);
        for (std::size_t probe = 0; probe < probes.size(); ++probe) {
            const auto [displacement, rotation] = model.motionOf(probes[probe], state);
            response.probes[probe].col(step) = asVector(displacement, truss.dimension());
            if (turns > 0) {
                response.nodeRotations[probe].col(step) = asVector(rotation).tail(turns) / radians(1);
            }
        }
        for (std::size_t probe = 0; probe < bodies.size(); ++probe) {
            response.bodies[probe].col(step) =
                asVector(state.linkage.bodies[bodies[probe]].displacement, truss.dimension());
            response.rotations[probe].col(step) =
                asVector(state.linkage.bodies[bodies[probe]].rotation.vector()) / radians(1);
        }
        response.constraintError = std::max(response.constraintError, state.linkage.violation);
        peaks.consider(state);
        meters.addInstant(simulation, state, step);
    }
    if (!response.energies.allFinite()) {
        throw SolveError("the motion is too large to compute with; check the units.");
    }
    if (const State last = simulation.state(); last.nonlinear) {
        describeNonlinearEnd(response, last, *last.nonlinear);
    }
    if (const std::optional<std::string> warning = buckles.get()) {
        response.warnings.push_back(*warning);
    }
    addClosingWarnings(response, setup, peaks.displacement());
    meters.report(response);
    return response;
}

}  // namespace sway
