#include "core/dynamics/simulation.h"

#include <algorithm>
#include <utility>

namespace sway {
namespace {

/// Times closer than this part of a step count as equal.
constexpr double timeTolerance = 1e-9;

}  // namespace

Simulation::Simulation(Dynamics dynamics) : dynamics_(std::move(dynamics)), excitation_(model().excitation) {
    State start{Vector::Zero(model().size()), Vector::Zero(model().size())};
    if (dynamics_.initial == InitialState::Static) {
        Vector amplitudes;
        excitation_.amplitudes(0, amplitudes);
        start.position = model().modes.solveStatic(model().loads * amplitudes);
    }
    restart(start);
}

void Simulation::restart(const State& state) {
    origin_ = time_;
    steps_ = 0;
    stepper_ = makeExactStepper(model(), dynamics_.step);
    stepper_->setState(state, excitation_, time_);
}

void Simulation::step() {
    stepper_->advance(excitation_, timeOfStep(steps_));
    time_ = timeOfStep(++steps_);
}

void Simulation::advanceTo(double time) {
    while (timeOfStep(steps_ + 1) <= time + timeTolerance * dynamics_.step) {
        step();
    }
    time_ = std::max(time_, time);
}

State Simulation::state() const {
    const double lastStep = timeOfStep(steps_);
    if (time_ - lastStep <= timeTolerance * dynamics_.step) {
        return stepper_->state();
    }
    const auto partial = makeExactStepper(model(), time_ - lastStep);
    partial->setState(stepper_->state(), excitation_, lastStep);
    partial->advance(excitation_, lastStep);
    return partial->state();
}

void Simulation::adopt(Dynamics dynamics) {
    State carried = state();
    const ReducedModel& next = *dynamics.model;
    if (next.basis != model().basis || next.size() != model().size()) {
        carried = next.project(model().toNodes(carried.position), model().toNodes(carried.velocity));
    }
    Excitation continued = next.excitation;
    continued.continueFrom(excitation_, time_);
    excitation_ = std::move(continued);
    dynamics_ = std::move(dynamics);
    restart(carried);
}

void Simulation::addGust(double duration) {
    excitation_.addGust(time_, duration);
}

}  // namespace sway
