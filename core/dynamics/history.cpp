#include "core/dynamics/history.h"

#include <utility>

namespace sway {
namespace {

/// The load g, without the part that moving supports cause.
Vector appliedForce(const CoupledModel& model, Vector amplitudes) {
    amplitudes.tail(2 * model.excitation.supportMotionCount()).setZero();
    return model.loads * amplitudes;
}

Vector loadsAt(const Simulation& simulation, double time) {
    return appliedForce(simulation.model(), simulation.excitation().amplitudes(time));
}

/// What `sample` holds that `neighbour` does not.
std::size_t ownBytes(const History::Sample& sample, const History::Sample* neighbour) {
    const CoupledModel& model = *sample.model;
    const LinkageState& linkage = sample.state.linkage;
    Index numbers = (sample.state.midway ? 3 : 2) * model.size() + 13 * std::ssize(linkage.bodies) +
                    12 * std::ssize(linkage.joints);
    if (neighbour == nullptr || neighbour->model != sample.model) {
        numbers += 2 * (model.mass.nonZeros() + model.stiffness().nonZeros() + model.modes.shapes.size()) +
                   model.loads.size();
    }
    const Index sharedVectors =
        neighbour != nullptr && neighbour->model->basis == model.basis ? neighbour->state.grownCount() : 0;
    numbers += std::abs(sample.state.grownCount() - sharedVectors) * model.system->size();
    if (neighbour == nullptr || neighbour->model->basis != model.basis) {
        numbers += model.basis->vectors.size();
    }
    if (neighbour == nullptr || neighbour->model->system != model.system) {
        numbers += 12 * model.system->stiffness.nonZeros();  // with its assembly and its factor, roughly
    }
    return sizeof(double) * numbers;
}

}  // namespace

void History::begin(const Simulation& simulation, double spacing) {
    spacing_ = spacing;
    lagging_ = false;
    const bool first = !last_.model;
    const CoupledModel& model = simulation.model();
    const State state = simulation.state();

    EnergyBalance energy = last_.energy;
    const double before = energy.kinetic + energy.elastic;
    energy.kinetic = model.kineticEnergy(state);
    energy.elastic = model.elasticEnergy(state);
    const double gain = energy.kinetic + energy.elastic - before;
    if (last_.model.get() == &model && state.breaks() != last_.state.breaks()) {
        energy.broken -= gain;
    } else {
        (first ? energy.work : energy.edits) += gain;
    }
    last_ = {simulation.time(), simulation.dynamics().model, state, energy};
    lastForce_ = loadsAt(simulation, simulation.time());
    if (first) {
        keepLast();
    }
}

bool History::addStep(const Simulation& simulation) {
    const std::optional<StepEnergies> step = simulation.stepEnergies();
    if (!step) {
        return addPart(simulation);
    }
    EnergyBalance& energy = last_.energy;
    energy = {step->kinetic, step->elastic, energy.work + step->work, energy.dissipated + step->dissipated,
              energy.edits,  energy.broken, energy.integrator};
    last_.time = simulation.time();
    lagging_ = true;
    if (!isDue()) {
        return false;
    }
    last_.state = simulation.state();
    keepLast();
    return true;
}

EnergyBalance History::energyNow(const Simulation& simulation) const {
    if (simulation.time() <= last_.time + 1e-9 * simulation.dynamics().step) {
        return last_.energy;
    }
    History part;
    part.samples_ = {samples_.back()};
    part.last_ = last_;
    part.lagging_ = lagging_;
    part.lastForce_ = lastForce_;
    part.spacing_ = HUGE_VAL;
    part.addPart(simulation);
    return part.energy();
}

bool History::addPart(const Simulation& simulation) {
    const double time = simulation.time();
    if (time <= last_.time) {
        return false;
    }
    if (std::exchange(lagging_, false)) {
        last_.state = simulation.lastStepState();
        lastForce_ = loadsAt(simulation, last_.time);
    }
    const State state = simulation.state();
    const CoupledModel& model = simulation.model();
    EnergyBalance& energy = last_.energy;
    energy.work += state.linkage.work - last_.state.linkage.work;
    energy.dissipated += state.linkage.dissipated - last_.state.linkage.dissipated;
    if (state.nonlinear && last_.state.nonlinear) {
        const NonlinearState::Energies& now = state.nonlinear->energies;
        const NonlinearState::Energies& then = last_.state.nonlinear->energies;
        energy.work += now.work - then.work;
        energy.dissipated += now.dissipated - then.dissipated;
        energy.broken += now.broken - then.broken;
        energy.integrator += now.integrator - then.integrator;
    } else {
        addLinearSums(simulation, state);
    }
    energy.kinetic = model.kineticEnergy(state);
    energy.elastic = model.elasticEnergy(state);
    last_.time = time;
    last_.state = state;
    const bool due = isDue();
    if (due) {
        keepLast();
    }
    return due;
}

void History::addLinearSums(const Simulation& simulation, const State& state) {
    const CoupledModel& model = simulation.model();
    const double time = simulation.time();
    Vector force = loadsAt(simulation, time);
    // By the midpoint rule, which for Newmark's method closes the balance to rounding.
    const Vector moved = state.position - last_.state.position;
    const Vector shifted = state.supportMotion - last_.state.supportMotion;
    const double resisted = model.rayleigh.alpha * model.massForm(moved, shifted) +
                            model.rayleigh.beta * model.stiffnessForm(moved, shifted);
    EnergyBalance& energy = last_.energy;
    energy.work += 0.5 * (lastForce_ + force).dot(moved);
    if (const Vector missed = simulation.excitation().missedMean(last_.time, time - last_.time);
        missed.size() > 0) {
        energy.work += appliedForce(model, missed).dot(moved);
    }
    if (shifted.size() > 0) {
        energy.work += model.supportWork(last_.state, state, time - last_.time);
    }
    energy.dissipated += resisted / (time - last_.time);
    lastForce_ = std::move(force);
}

void History::keepLast() {
    bytes_ += ownBytes(last_, samples_.empty() ? nullptr : samples_.back().get());
    samples_.push_back(std::make_shared<Sample>(last_));
    // The model in use takes its memory whether or not there is a history.
    const std::size_t allowed = mostBytes + ownBytes(last_, nullptr);
    while (samples_.size() > mostSamples || bytes_ > allowed) {
        bytes_ -= ownBytes(*samples_[0], samples_[1].get());
        samples_.pop_front();
    }
}

void History::forgetThePast() {
    samples_.clear();
    bytes_ = 0;
    keepLast();
}

void History::rewindTo(const Sample& sample) {
    while (samples_.back().get() != &sample) {
        assertThat(samples_.size() > 1, "the sample is one of the history's own");
        samples_.pop_back();
    }
    last_ = sample;
    bytes_ = 0;
    const Sample* before = nullptr;
    for (const auto& kept : samples_) {
        bytes_ += ownBytes(*kept, before);
        before = kept.get();
    }
}

}  // namespace sway
