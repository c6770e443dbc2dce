#include "core/study/response.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/dynamics/frame.h"
#include "core/model/text.h"
#include "core/study/statics.h"

namespace sway {
namespace {

/// Remembers the two states of a run that are likeliest to hold its peaks, at a cost that does not grow with
/// the model. The basis is orthonormal, so |v| is |u|.
class PeakStates {
public:
    explicit PeakStates(const ReducedModel& model)
        : model_(&model), furthest_(Vector::Zero(model.size())), mostStrained_(furthest_) {}

    void consider(const Vector& position) {
        if (position.squaredNorm() > furthest_.squaredNorm()) {
            furthest_ = position;
        }
        if (const double strain = position.dot(model_->stiffness * position); strain > largestStrain_) {
            largestStrain_ = strain;
            mostStrained_ = position;
        }
    }

    [[nodiscard]] double displacement() const {
        return largestNodalNorm(model_->toNodes(furthest_), model_->system->truss().dimension());
    }
    [[nodiscard]] Vector forces() const {
        return axialForces(*model_->system->assembly, model_->toNodes(mostStrained_));
    }

private:
    const ReducedModel* model_;
    Vector furthest_;
    Vector mostStrained_;
    double largestStrain_ = 0;
};

double ninetyNinthPercentile(const Vector& values) {
    Vector sizes = values.cwiseAbs();
    const auto chosen = sizes.end() - 1 - sizes.size() / 100;
    std::nth_element(sizes.begin(), chosen, sizes.end());
    return *chosen > 0 ? *chosen : sizes.maxCoeff();
}

}  // namespace

Response simulate(const Setup& setup, const NodeList& probes, const Progress& progress) {
    constexpr std::int64_t mostSteps = 20'000'000;
    const std::int64_t steps = setup.stepCount();
    if (steps > mostSteps) {
        throw InputError(std::format(
            "the run would take {}, and the limit is {}. Set a longer time.step or a shorter time.duration.",
            counted(steps, "step"), counted(mostSteps, "step")));
    }
    Simulation simulation(setup.dynamics);
    const ReducedModel& model = simulation.model();
    const Truss& truss = setup.scene.truss();
    Response response{.times = Vector(steps + 1), .energies = Vector(steps + 1), .warnings = setup.warnings};
    std::vector<Matrix> probeRows;
    for (const int node : probes) {
        probeRows.push_back(model.rowsOf(node));
        response.probes.emplace_back(truss.dimension(), steps + 1);
        if (!truss.isUsed(node)) {
            response.warnings.push_back(
                std::format("No bar reaches node {}, so its probe stays at zero.", truss.numberOf(node)));
        }
    }

    PeakStates peaks(model);
    for (std::int64_t step = 0; step <= steps; ++step) {
        if (step % 1024 == 0) {
            progress.report("Integrating", static_cast<double>(step) / static_cast<double>(steps));
        }
        if (step > 0) {
            simulation.step();
        }
        const State state = simulation.state();
        response.times[step] = simulation.time();
        response.energies[step] = model.energy(state);
        for (std::size_t probe = 0; probe < probes.size(); ++probe) {
            response.probes[probe].col(step) = probeRows[probe] * state.position;
        }
        peaks.consider(state.position);
    }
    if (!response.energies.allFinite()) {
        throw SolveError("the motion is too large to compute with; check the units.");
    }
    if (const auto warning = largeDisplacementWarning(truss, peaks.displacement())) {
        response.warnings.push_back(*warning);
    }
    return response;
}

Peaks estimatePeaks(const Setup& setup) {
    constexpr int steps = 400;
    const ReducedModel& model = *setup.dynamics.model;
    Dynamics coarse = setup.dynamics;
    coarse.step = std::clamp(coarse.step, setup.period / 400, setup.period / 40);
    Simulation simulation(coarse);
    PeakStates states(model);
    states.consider(model.modes.solveStatic(model.loads * model.excitation.meanAmplitudes()));
    // A mechanism would drift on for ever, so it gets only a short start.
    const bool drifts = (model.modes.stiffness.array() == 0).any();
    for (int step = 1; step <= steps; ++step) {
        simulation.advanceTo((drifts ? 1 : 10) * setup.period * step / steps);
        states.consider(simulation.state().position);
    }
    const Vector forces = states.forces();
    Vector stresses(forces.size());
    for (Index bar = 0; bar < forces.size(); ++bar) {
        stresses[bar] = forces[bar] / model.system->assembly->members[bar].area;
    }
    return {states.displacement(), ninetyNinthPercentile(forces), ninetyNinthPercentile(stresses)};
}

}  // namespace sway
