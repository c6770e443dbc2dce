#include "core/study/response.h"

#include <algorithm>
#include <cmath>

#include "core/dynamics/frame.h"
#include "core/model/memory.h"
#include "core/model/text.h"
#include "core/study/statics.h"

namespace sway {
namespace {

/// Remembers the two states of a run that are likeliest to hold its peaks, at a cost that does not grow with
/// the model. The basis is orthonormal, so |v| is |u|.
class PeakStates {
public:
    explicit PeakStates(const ReducedModel& model)
        : model_(&model), furthest_{Vector::Zero(model.size())}, mostStrained_(furthest_) {}

    void consider(const State& state) {
        if (state.position.squaredNorm() > furthest_.position.squaredNorm()) {
            furthest_ = {.position = state.position, .shifts = state.shifts};
        }
        if (const double strain = model_->stiffnessForm(state.position, state.shifts);
            strain > largestStrain_) {
            largestStrain_ = strain;
            mostStrained_ = {.position = state.position, .shifts = state.shifts};
        }
        for (const BodyState& body : state.linkage.bodies) {
            ofBodies = std::max(ofBodies, norm(body.displacement));
        }
    }

    double ofBodies = 0;

    [[nodiscard]] double displacement() const {
        return largestNodalNorm(model_->displacements(furthest_), model_->system->truss().dimension());
    }

    [[nodiscard]] int furthestNode() const {
        const Truss& truss = model_->system->truss();
        if (truss.nodeCount() == 0) {
            return 0;
        }
        Index node = 0;
        const double largest = model_->displacements(furthest_)
                                   .reshaped(truss.dimension(), truss.nodeCount())
                                   .colwise()
                                   .squaredNorm()
                                   .maxCoeff(&node);
        return largest > 0 ? static_cast<int>(node) : truss.usedNodes().back();
    }
    [[nodiscard]] Vector forces() const {
        return axialForces(*model_->system->assembly, model_->displacements(mostStrained_));
    }

private:
    const ReducedModel* model_;
    State furthest_;
    State mostStrained_;
    double largestStrain_ = 0;
};

/// Sums the estimated error and any true ones over the steps of a run.
class ErrorMeters {
public:
    ErrorMeters(const Setup& setup, const ErrorEstimator* estimator) : setup_(&setup), estimator_(estimator) {
        if (setup.reference) {
            reference_.emplace(*setup.reference);
        }
    }

    void take(const Simulation& simulation, const State& state) {
        const ReducedModel& model = simulation.model();
        const Assembly& assembly = *model.system->assembly;
        if (estimator_ != nullptr &&
            simulation.time() > 0) {  // a start from rest is exact, whatever its residual
            simulation.excitation().amplitudes(simulation.time(), amplitudes_);
            estimate_.add(estimator_->evaluate(model, state, amplitudes_));
        }
        if (reference_) {
            reference_->advanceTo(simulation.time());
            errors_.add(Yardstick(assembly, reference_->model().displacements(reference_->state()))
                            .measure(model.displacements(state)));
        }
        const Shared<OwnResult>& own = setup_->scene.compare.result;
        if (const auto theirs = own && !own->isStatic()
                                    ? ownResultAt(*own, simulation.time(), setup_->dynamics.step)
                                    : std::nullopt) {
            difference_.add(Yardstick(assembly, model.displacements(state)).measure(*theirs));
            overlapped_ = true;
        }
    }

    void report(Response& response) const {
        if (setup_->isQualitative()) {
            response.warnings.emplace_back(
                "The error cannot be estimated, since that takes K⁻¹ and the truss has mechanisms.");
        } else if (estimator_ != nullptr || setup_->scene.basis.type == BasisType::Full ||
                   setup_->structure->system->size() == 0) {
            response.errorEstimate = estimate_.relative();
            if (estimate_.relative() > 0.5) {
                response.warnings.emplace_back(
                    "The basis misses most of the loads' effect, so the result is far off. Make basis.size "
                    "larger.");
            }
        }
        if (reference_) {
            response.errors = errors_;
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
    const Setup* setup_;
    const ErrorEstimator* estimator_;
    std::optional<Simulation> reference_;
    Vector amplitudes_;
    SquaredError estimate_;
    Errors errors_;
    Errors difference_;
    bool overlapped_ = false;
};

double ninetyNinthPercentile(const Vector& values) {
    if (values.size() == 0) {
        return 0;
    }
    Vector sizes = values.cwiseAbs();
    const auto chosen = sizes.end() - 1 - sizes.size() / 100;
    std::nth_element(sizes.begin(), chosen, sizes.end());
    return *chosen > 0 ? *chosen : sizes.maxCoeff();
}

}  // namespace

double numbersInRun(const Setup& setup, std::size_t probes) {
    return static_cast<double>(setup.stepCount()) *
           static_cast<double>(2 + setup.scene.truss().dimension() * probes);
}

Response simulate(const Setup& setup, const NodeList& probes, const ErrorEstimator* estimator,
                  const std::vector<int>& bodies) {
    const std::int64_t steps = setup.stepCount();
    requireFeasible(steps);
    requireMemory(sizeof(double) * numbersInRun(setup, probes.size() + bodies.size()), "this run",
                  "Take fewer probes or steps.");
    Simulation simulation(setup.dynamics);
    const ReducedModel& model = simulation.model();
    const Truss& truss = setup.scene.truss();
    Response response{.times = Vector(steps + 1), .energies = Vector(steps + 1), .warnings = setup.warnings};
    for (const int node : probes) {
        response.probes.emplace_back(truss.dimension(), steps + 1);
        if (!truss.isUsed(node)) {
            response.warnings.push_back(
                formatted("No bar reaches node {}, so its probe stays at zero.", truss.numberOf(node)));
        }
    }

    response.bodies.assign(bodies.size(), Matrix(truss.dimension(), steps + 1));
    response.rotations.assign(bodies.size(), Matrix(3, steps + 1));
    PeakStates peaks(model);
    ErrorMeters meters(setup, estimator);
    for (std::int64_t step = 0; step <= steps; ++step) {
        if (step > 0) {
            simulation.step();
        }
        const State state = simulation.state();
        response.times[step] = simulation.time();
        response.energies[step] = model.energy(state);
        for (std::size_t probe = 0; probe < probes.size(); ++probe) {
            response.probes[probe].col(step) =
                asVector(model.displacementOf(probes[probe], state), truss.dimension());
        }
        for (std::size_t probe = 0; probe < bodies.size(); ++probe) {
            response.bodies[probe].col(step) =
                asVector(state.linkage.bodies[bodies[probe]].displacement, truss.dimension());
            response.rotations[probe].col(step) =
                asVector(state.linkage.bodies[bodies[probe]].rotation.vector()) / radians(1);
        }
        response.constraintError = std::max(response.constraintError, state.linkage.violation);
        peaks.consider(state);
        meters.take(simulation, state);
    }
    if (!response.energies.allFinite()) {
        throw SolveError("the motion is too large to compute with; check the units.");
    }
    if (const auto warning = largeDisplacementWarning(truss, peaks.displacement())) {
        response.warnings.push_back(*warning);
    }
    if (isCoupled(model) &&
        response.constraintError > 1e-3 * std::min(model.coupling->linkage.length, 10.0)) {
        response.warnings.push_back(
            formatted("The joints give way by up to {}. Raise constraints.{}, or choose the indirect method.",
                      formatNumber(response.constraintError, 2),
                      model.coupling->method == ConstraintMethod::Penalty ? "penalty" : "iterations"));
    }
    meters.report(response);
    return response;
}

Peaks estimatePeaks(const Setup& setup, const Progress& progress) {
    constexpr int steps = 400;
    const ReducedModel& model = *setup.dynamics.model;
    const double longest = setup.period / 40;
    const bool coupled = isCoupled(model);
    Simulation simulation(
        {.model = setup.dynamics.model,
         .step =
             model.hasModes() || coupled ? std::clamp(setup.dynamics.step, longest / 10, longest) : longest,
         .initial = setup.dynamics.initial,
         .integrator = model.hasModes() && !coupled ? Integrator::Exact : Integrator::Newmark});
    PeakStates states(model);
    if (!coupled) {
        states.consider(meanRestOf(model).state);
    } else if (setup.vibration) {
        states.consider(setup.vibration->rest.state);
    }
    // A mechanism would drift on for ever, so it gets only a short start.
    const bool drifts = model.drifts();
    for (int step = 1; step <= steps; ++step) {
        if (step % 20 == 0) {
            progress.report("Fitting the scales", 1.0 * step / steps);
        }
        simulation.advanceTo((drifts ? 1 : 10) * setup.period * step / steps);
        states.consider(simulation.state());
    }
    const Vector forces = states.forces();
    if (!std::isfinite(states.displacement()) || !forces.allFinite()) {
        throw SolveError("the motion is too large to compute with; check the units.");
    }
    Vector stresses(forces.size());
    for (Index bar = 0; bar < forces.size(); ++bar) {
        stresses[bar] = forces[bar] / model.system->assembly->members[bar].area;
    }
    return {states.displacement(), ninetyNinthPercentile(forces), ninetyNinthPercentile(stresses),
            states.furthestNode(), states.ofBodies};
}

}  // namespace sway
