#include "core/dynamics/history.h"

namespace sway {
namespace {

/// What `sample` holds that `neighbour` does not.
std::size_t ownBytes(const History::Sample& sample, const History::Sample* neighbour) {
    const ReducedModel& model = *sample.model;
    Index numbers = 2 * model.size();
    if (neighbour == nullptr || neighbour->model != sample.model) {
        numbers += 2 * (model.mass.nonZeros() + model.stiffness.nonZeros() + model.modes.shapes.size()) +
                   model.loads.size();
    }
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
    const bool first = !last_.model;
    const ReducedModel& model = simulation.model();
    const State state = simulation.state();

    EnergyBalance energy = last_.energy;
    const double before = energy.kinetic + energy.elastic;
    energy.kinetic = model.kineticEnergy(state);
    energy.elastic = model.elasticEnergy(state);
    (first ? energy.work : energy.edits) += energy.kinetic + energy.elastic - before;
    last_ = {simulation.time(), simulation.dynamics().model, state, energy};
    lastForce_ = forceAt(model, simulation.excitation(), simulation.time());
    if (first) {
        keepLast();
    }
}

bool History::addStep(const Simulation& simulation, double time, const State& state) {
    if (time <= last_.time) {
        return false;
    }
    const ReducedModel& model = simulation.model();
    Vector force = forceAt(model, simulation.excitation(), time);
    // By the midpoint rule, which for Newmark's method closes the balance to rounding.
    const Vector moved = state.position - last_.state.position;
    const double resisted = model.rayleigh.alpha * moved.dot(model.mass * moved) +
                            model.rayleigh.beta * moved.dot(model.stiffness * moved);
    EnergyBalance& energy = last_.energy;
    energy.work += 0.5 * (lastForce_ + force).dot(moved);
    energy.dissipated += resisted / (time - last_.time);
    energy.kinetic = model.kineticEnergy(state);
    energy.elastic = model.elasticEnergy(state);
    last_.time = time;
    last_.state = state;
    lastForce_ = std::move(force);
    const bool due = time - samples_.back()->time >= spacing_;
    if (due) {
        keepLast();
    }
    return due;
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

void History::rewindTo(const Sample& sample) {
    while (samples_.back().get() != &sample) {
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
