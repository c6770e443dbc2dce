#include "core/analysis/peaks.h"

#include <algorithm>

#include "core/assembly/span_loads.h"
#include "core/constraints/coupling.h"
#include "core/elements/member_results.h"
#include "core/model/defaults.h"

namespace sway {
namespace {

double ninetyNinthPercentile(const Vector& values) {
    if (values.size() == 0) {
        return 0;
    }
    Vector sizes = values.cwiseAbs();
    const auto chosen = sizes.end() - 1 - sizes.size() / 100;
    std::nth_element(sizes.begin(), chosen, sizes.end());
    return *chosen > 0 ? *chosen : sizes.maxCoeff();
}

void addBeamPeaks(Peaks& peaks, const MemberResults& results) {
    const std::vector<MemberForces> members = results.forcesOfAll();
    const auto peakOf = [&](const auto& measure) {
        const std::vector<double> values = transformed(members, measure);
        return ninetyNinthPercentile(Eigen::Map<const Vector>(values.data(), std::ssize(values)));
    };
    peaks.shear = peakOf([](const MemberForces& member) {
        const auto& [start, end] = member.onEnds;
        return std::max(norm({start.force[1], start.force[2]}), norm({end.force[1], end.force[2]}));
    });
    peaks.torque = peakOf([](const MemberForces& member) { return member.onEnds[0].moment[0]; });
    peaks.moment = peakOf([](const MemberForces& member) { return member.largestMoment; });
    peaks.maxStress = peakOf([](const MemberForces& member) { return member.largestStress; });
}

/// Runs a small nonlinear model for a few periods, or until it has fallen out of the picture or stops.
Peaks peaksOfLargeMotion(const Setup& setup, const Progress& progress) {
    const CoupledModel& model = *setup.dynamics.model;
    const System& system = *model.system;
    const ProgressScope scope(&progress);
    const double duration = std::max(3 * setup.period, model.excitation.timeScales().span());
    const double mostSteps = system.size() < 200 ? 400 : 120;
    Simulation run({.model = setup.dynamics.model,
                    .step = std::max(setup.period / 30, duration / mostSteps),
                    .initial = setup.dynamics.initial});
    State mostStrained = run.state();
    Peaks reach;
    try {
        for (const double size = system.truss().bounds().size();
             run.time() < duration && reach.displacement < size; run.step()) {
            const State state = run.state();
            const Vector nodal = model.displacements(state);
            if (const double largest = system.layout().largestDisplacement(nodal);
                largest > reach.displacement) {
                reach.displacement = std::min(largest, size);
                reach.node = system.layout().largest(nodal).node;
            }
            mostStrained =
                model.elasticEnergy(state) > model.elasticEnergy(mostStrained) ? state : mostStrained;
        }
    } catch (const BlowUp&) {
        progress.report("Fitting the scales", 1);  // The run itself will say why it stops.
    }
    const Excitation& excitation = model.excitation;
    Peaks peaks = peaksOf(*system.assembly, model.displacements(mostStrained),
                          spanLoadsAt(*system.assembly, loadsOf(setup.scene), excitation.patternsOfLoads(),
                                      excitation.peakAmplitudes(), {}),
                          model.lawOf(mostStrained));
    peaks.displacement = reach.displacement;
    peaks.node = reach.node;
    return peaks;
}

void goOnFrom(const PresentMotion& present, Simulation& run) {
    const CoupledModel& model = run.model();
    if (present.isStatic) {
        run.setState(meanStaticStateOf(model).state);
    } else if (present.model && present.model->system == model.system) {
        run.setState(model.project(present.model->displacements(present.state),
                                   present.model->displacements(present.state.rates())));
    }
}

}  // namespace

PeakStates::PeakStates(const CoupledModel& model)
    : model_(&model),
      supportGram_(model.system->supportShapes.transpose() * Matrix(model.system->supportShapes)),
      furthest_{Vector::Zero(model.size())},
      mostStrained_(furthest_) {}

bool PeakStates::consider(const State& state) {
    // The basis is orthonormal, and at right angles to the supports' motion: |u|² = |v|² + |U s|².
    const double ofSupports =
        state.supportMotion.size() > 0 ? state.supportMotion.dot(supportGram_ * state.supportMotion) : 0;
    if (const double size = state.position.squaredNorm() + ofSupports; size > largestSize_) {
        largestSize_ = size;
        furthest_ = {.position = state.position, .supportMotion = state.supportMotion};
    }
    const double strain = model_->stiffnessForm(state.position, state.supportMotion);
    const bool isMostStrained = strain > largestStrain_;
    if (isMostStrained) {
        largestStrain_ = strain;
        mostStrained_ = {.position = state.position, .supportMotion = state.supportMotion};
    }
    for (const BodyState& body : state.linkage.bodies) {
        ofBodies_ = std::max(ofBodies_, norm(body.displacement));
    }
    return isMostStrained;
}

double PeakStates::displacement() const {
    return model_->system->layout().largestDisplacement(model_->displacements(furthest_));
}

int PeakStates::furthestNode() const {
    const Truss& truss = model_->system->truss();
    if (truss.nodeCount() == 0) {
        return 0;
    }
    const Vector nodal = model_->displacements(furthest_);
    const DofLayout::Largest largest = truss.layout().largest(nodal);
    // Rounding must not choose among the mirror images in a symmetric structure.
    for (int node = 0; node < largest.node; ++node) {
        if (norm(truss.layout().at(nodal, node)) > (1 - 1e-6) * largest.size) {
            return node;
        }
    }
    return largest.size > 0 ? largest.node : truss.usedNodes().back();
}

double PeakStates::rotation() const {
    return model_->system->layout().largestRotation(model_->displacements(furthest_));
}

Vector PeakStates::mostStrained() const {
    return model_->displacements(mostStrained_);
}

Peaks peaksOf(const Assembly& assembly, const Vector& displacements, const SpanLoads& loads,
              const MemberLaw& law) {
    const Vector forces = assembly.elements.axialForces(displacements, law);
    if (!forces.allFinite()) {
        throw SolveError("the motion is too large to compute with; check the units.");
    }
    Peaks peaks{.displacement = assembly.layout().largestDisplacement(displacements),
                .force = ninetyNinthPercentile(forces),
                .stress = ninetyNinthPercentile(assembly.elements.stresses(forces)),
                .rotation = assembly.layout().largestRotation(displacements)};
    peaks.maxStress = peaks.stress;
    if (assembly.layout().hasRotations()) {
        addBeamPeaks(peaks, {assembly.elements, displacements, loads, law});
    }
    return peaks;
}

Peaks estimatePeaks(const Setup& setup, const Progress& progress, const PresentMotion& present) {
    const CoupledModel& model = *setup.dynamics.model;
    const Excitation& excitation = model.excitation;
    const bool coupled = model.isCoupled();
    if (model.isNonlinear() && model.system->size() <= 1000) {
        return peaksOfLargeMotion(setup, progress);
    }
    // A mechanism would drift on for ever, so it gets only a short start.
    const double duration =
        model.hasMechanism() ? setup.period : defaultDuration(setup.period, excitation.timeScales());
    const bool isCheap = model.hasModes();
    const double mostSteps = isCheap ? 4000 : (model.isNonlinear() ? 200 : 1000);
    const double longest = setup.period / 40;
    const double step = isCheap || coupled ? std::clamp(setup.dynamics.step, longest / 10, longest) : longest;
    Simulation simulation({.model = setup.dynamics.model,
                           .step = std::max(step, duration / mostSteps),
                           .initial = setup.dynamics.initial,
                           .integrator = model.defaultIntegrator(),
                           .isLinearised = true});
    PeakStates states(model);
    if (!coupled && !model.isNonlinear() && !model.hasMechanism() && hasSteadyLoads(setup.scene)) {
        goOnFrom(present, simulation);
    }
    if (!coupled) {
        states.consider(staticStateOf(model, excitation.peakAmplitudes(), excitation.peakMotions()).state);
    } else if (setup.vibration && excitation.peakAmplitudes() == excitation.meanAmplitudes()) {
        states.consider(setup.vibration->rest.state);
    }
    const Assembly& assembly = *model.system->assembly;
    const Loads loads = loadsOf(setup.scene);
    std::vector<Axle> axles = standingAxles(assembly, loads);
    for (int count = 1; simulation.time() < (1 - 1e-9) * duration; ++count) {
        if (count % 20 == 0) {
            progress.report("Fitting the scales", simulation.time() / duration);
        }
        simulation.step();
        if (states.consider(simulation.state())) {
            axles = excitation.axlesAt(simulation.time());
        }
    }
    Peaks peaks = peaksOf(
        assembly, states.mostStrained(),
        spanLoadsAt(assembly, loads, excitation.patternsOfLoads(), excitation.peakAmplitudes(), axles),
        {.prestress = model.system->law().prestress, .stiffening = model.system->stiffening});
    peaks.displacement =
        std::min(states.displacement(), model.isNonlinear() ? assembly.truss().bounds().size() : HUGE_VAL);
    peaks.node = states.furthestNode();
    peaks.ofBodies = states.ofBodies();
    peaks.rotation = states.rotation();
    if (!std::isfinite(peaks.displacement)) {
        throw SolveError("the motion is too large to compute with; check the units.");
    }
    return peaks;
}

}  // namespace sway
