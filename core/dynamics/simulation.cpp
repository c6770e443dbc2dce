#include "core/dynamics/simulation.h"

#include <algorithm>
#include <utility>

#include "core/model/text.h"

namespace sway {
namespace {

/// Times closer than this part of a step count as equal.
constexpr double timeTolerance = 1e-9;

}  // namespace

Simulation::Simulation(Dynamics dynamics)
    : dynamics_(std::move(dynamics)),
      excitation_(model().excitation),
      stepper_(makeStepper(dynamics_.integrator, model(), dynamics_.step)) {
    State start{Vector::Zero(model().size()), Vector::Zero(model().size())};
    if (dynamics_.initial == InitialState::Static) {
        start.position = model().solveStatic(forceAt(model(), excitation_, 0));
    }
    setState(start);
}

void Simulation::setState(const State& state) {
    origin_ = time_;
    steps_ = 0;
    stepper_->setState(state, excitation_, time_);
    saneEnergy_ = model().energy(state);
    behind_.reset();
}

void Simulation::checkGrowth() {
    constexpr double tooMuch = 100;  // in amplitude
    const Stability& stability = dynamics_.stability;
    const Vector force = forceAt(model(), excitation_, timeOfStep(steps_));
    saneEnergy_ = std::max(saneEnergy_, 0.5 * force.dot(model().solveStatic(force)));
    // A resonance can grow as much, so the method must be able to account for the growth too.
    const bool explicable =
        static_cast<double>(steps_) * std::log(stability.growth(dynamics_.step)) > std::log(tooMuch);
    if (explicable && model().energy(lastStepState()) > tooMuch * tooMuch * saneEnergy_) {
        throw BlowUp(formatted("the run blew up at t = {}: the step of {} is too long for {}. {}",
                               formatNumber(time_, 3), formatNumber(dynamics_.step, 3),
                               nameOf(dynamics_.integrator), stability.advice(time_)));
    }
}

void Simulation::step() {
    if (dynamics_.step > dynamics_.stability.limit()) {
        checkGrowth();
    }
    if (!std::exchange(behind_, std::nullopt)) {
        stepper_->advance(excitation_, timeOfStep(steps_));
    }
    time_ = timeOfStep(++steps_);
    if (observer_) {
        observer_(time_, stepper_->state());
    }
}

void Simulation::advanceTo(double time) {
    const double tolerance = timeTolerance * dynamics_.step;
    while (timeOfStep(steps_ + 1) <= time + tolerance) {
        step();
    }
    time_ = std::max(time_, time);
    if (dynamics_.integrator != Integrator::Exact && !behind_ && time_ > timeOfStep(steps_) + tolerance) {
        behind_ = stepper_->state();
        stepper_->advance(excitation_, timeOfStep(steps_));
    }
}

State Simulation::state() const {
    const double lastStep = timeOfStep(steps_);
    const double part = (time_ - lastStep) / dynamics_.step;
    if (behind_) {
        const State ahead = stepper_->state();
        return {behind_->position + part * (ahead.position - behind_->position),
                behind_->velocity + part * (ahead.velocity - behind_->velocity)};
    }
    if (part <= timeTolerance || dynamics_.integrator != Integrator::Exact) {
        return stepper_->state();
    }
    const auto partial = makeExactStepper(model(), time_ - lastStep);
    partial->setState(stepper_->state(), excitation_, lastStep);
    partial->advance(excitation_, lastStep);
    return partial->state();
}

void Simulation::adopt(Dynamics dynamics) {
    dynamics.initial = InitialState::Rest;
    Simulation next(std::move(dynamics));
    next.follow(*this);
    next.observer_ = std::move(observer_);
    *this = std::move(next);
}

void Simulation::follow(const Simulation& other) {
    State carried = other.state();
    if (model().basis != other.model().basis || model().size() != other.model().size()) {
        carried =
            model().project(other.model().toNodes(carried.position), other.model().toNodes(carried.velocity));
    }
    time_ = other.time_;
    excitation_ = model().excitation;
    excitation_.continueFrom(other.excitation_, time_);
    setState(carried);
}

void Simulation::addGust(double duration) {
    excitation_.addGust(time_, duration);
}

void Simulation::restore(double time, const State& state, const Excitation& excitation) {
    time_ = time;
    excitation_ = excitation;
    setState(state);
}

}  // namespace sway
