#include "core/dynamics/simulation.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/constraints/coupling.h"
#include "core/dynamics/carry_over.h"
#include "core/nonlinear/load_steps.h"

namespace sway {
namespace {

/// Times closer than this part of a step count as equal.
constexpr double timeTolerance = 1e-9;

State loadedStart(const CoupledModel& model) {
    const StaticPoint point =
        loadedStateOf(model, model.excitation.amplitudes(0), model.excitation.motions(0), {.breaking = false})
            .point;
    State state = model.stateWith(point.deformation.unknowns, Vector::Zero(model.system->size()));
    state.linkage = point.linkage;
    return state;
}

/// `to` is the step after `from`, and may have more vectors.
NonlinearState blend(const NonlinearState& from, NonlinearState to, double part, State nearest) {
    for (const auto coordinates : {&NonlinearState::grownPosition, &NonlinearState::grownVelocity}) {
        to.*coordinates *= part;
        (to.*coordinates).head((from.*coordinates).size()) += (1 - part) * (from.*coordinates);
    }
    using Energies = NonlinearState::Energies;
    for (const auto energy : {&Energies::kinetic, &Energies::elastic, &Energies::work, &Energies::dissipated,
                              &Energies::broken, &Energies::integrator}) {
        to.energies.*energy = std::lerp(from.energies.*energy, to.energies.*energy, part);
    }
    to.breaks = nearest.breaks();
    to.nearestStep = std::make_shared<State>(std::move(nearest));
    return to;
}

}  // namespace

Simulation::Simulation(Dynamics dynamics, Excitation excitation)
    : dynamics_(std::move(dynamics)), excitation_(std::move(excitation)) {}

Simulation::Simulation(Dynamics dynamics) : dynamics_(std::move(dynamics)), excitation_(model().excitation) {
    State start{Vector::Zero(model().size()), Vector::Zero(model().size())};
    if (dynamics_.initial == InitialState::Static) {
        start = dynamics_.isNonlinear()
                    ? loadedStart(model())
                    : staticStateOf(model(), excitation_.amplitudes(0), excitation_.motions(0)).state;
    }
    setState(start);
}

void Simulation::chooseStepper() {
    if (dynamics_.isNonlinear()) {
        stepper_ = makeNonlinearStepper(model(), dynamics_.step);
        return;
    }
    const bool coupled = model().isCoupled() || (excitation_.pull && !model().attached.empty());
    if (std::exchange(coupled_, coupled) != coupled || !stepper_) {
        stepper_ = coupled ? makeCoupledStepper(model(), dynamics_.step)
                           : makeStepper(dynamics_.integrator, model(), dynamics_.step);
    }
}

State Simulation::withSupportMotion(State state, double time) const {
    if (const Index count = model().excitation.supportMotionCount(); count > 0) {
        state.supportMotion = excitation_.motions(time).head(count);
        state.supportRates = excitation_.motionRates(time).head(count);
    }
    return state;
}

void Simulation::setState(const State& state) {
    assertThat(state.position.size() == model().size() && state.velocity.size() == model().size(),
               "a state has the size of its model");
    chooseStepper();
    origin_ = time_;
    steps_ = 0;
    stepper_->setState(state, excitation_, time_);
    expectedEnergy_ = model().energy(state);
    behind_.reset();
}

/// A consistent mass ties the truss to the supports' acceleration, which at a kink is an impulse: N Δv̇ =
/// −BᵀMU Δṡ.
void Simulation::advanceStepper() {
    const double time = timeOfStep(steps_);
    stepper_->advance(excitation_, time);
    const auto inertia = model().loads.rightCols(model().excitation.supportMotionCount());
    if (inertia.isZero(0)) {
        return;
    }
    if (const Matrix kinks = excitation_.supportKinks(time, dynamics_.step); !kinks.isZero(0)) {
        if (kinkShapes_.size() == 0) {  // A trace of L holds what has no mass.
            kinkShapes_ = model().factorise(1, 0, std::pow(1e-5 * dynamics_.step, 2)).solve(inertia);
        }
        State after = stepper_->state();
        after.position += kinkShapes_ * kinks.col(0);
        after.velocity += kinkShapes_ * kinks.col(1);
        stepper_->setState(after, excitation_, time + dynamics_.step);
    }
}

void Simulation::checkGrowth() {
    constexpr double tooMuch = 100;  // in amplitude
    const Stability& stability = dynamics_.stability;
    const Vector force = forceAt(model(), excitation_, timeOfStep(steps_));
    expectedEnergy_ = std::max(expectedEnergy_, 0.5 * force.dot(model().solveStatic(force)));
    // A resonance can grow as much, so the method must be able to account for the growth too.
    const bool explicable =
        static_cast<double>(steps_) * std::log(stability.growth(dynamics_.step)) > std::log(tooMuch);
    if (explicable && model().energy(lastStepState()) > tooMuch * tooMuch * expectedEnergy_) {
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
        advanceStepper();
    }
    time_ = timeOfStep(++steps_);
    if (observer_) {
        observer_();
    }
}

void Simulation::advanceTo(double time) {
    const double tolerance = timeTolerance * dynamics_.step;
    while (timeOfStep(steps_ + 1) <= time + tolerance) {
        step();
    }
    if (!isExact() && !behind_ && std::max(time_, time) > timeOfStep(steps_) + tolerance) {
        State last = stepper_->state();
        advanceStepper();
        behind_ = std::move(last);
    }
    time_ = std::max(time_, time);
}

State Simulation::state() const {
    const double lastStep = timeOfStep(steps_);
    const double part = (time_ - lastStep) / dynamics_.step;
    if (behind_) {
        State between = stepper_->state();
        if (between.nonlinear && behind_->nonlinear) {
            between.nonlinear =
                blend(*behind_->nonlinear, *between.nonlinear, part, part < 0.5 ? *behind_ : between);
        }
        between.position = behind_->position + part * (between.position - behind_->position);
        between.velocity = behind_->velocity + part * (between.velocity - behind_->velocity);
        between.linkage = blend(behind_->linkage, std::move(between.linkage), part);
        return withSupportMotion(std::move(between), time_);
    }
    if (part <= timeTolerance || !isExact()) {
        return withSupportMotion(stepper_->state(), time_);
    }
    const auto partial = makeExactStepper(model(), time_ - lastStep);
    partial->setState(stepper_->state(), excitation_, lastStep);
    partial->advance(excitation_, lastStep);
    return withSupportMotion(partial->state(), time_);
}

State Simulation::stateToGoOn() const {
    std::optional<State> within = behind_ ? stepper_->stateWithin(excitation_, time_) : std::nullopt;
    return within ? std::move(*within) : state();
}

void Simulation::breakMember(int member) {
    State now = stateToGoOn();
    assertThat(now.nonlinear.has_value(), "only a nonlinear run breaks");
    if (now.nonlinear) {
        now.nonlinear->breaks = withBreak(now.breaks(), model().system->truss().barCount(), {member, time_});
    }
    setState(now);
}

void Simulation::adopt(Dynamics dynamics) {
    Simulation next(std::move(dynamics), {});
    next.follow(*this);
    next.observer_ = std::move(observer_);
    *this = std::move(next);
}

void Simulation::follow(const Simulation& other) {
    if (!dynamics_.canCountFrom(other.time_)) {
        throw InputError(formatted("a step of {} is too short to add to t = {}. Set a longer time.step.",
                                   formatNumber(dynamics_.step, 3), formatNumber(other.time_, 3)));
    }
    time_ = other.time_;
    excitation_ = model().excitation;
    excitation_.continueFrom(other.excitation_, time_);
    setState(carriedOver({&other.model(), &other.excitation_, time_}, other.stateToGoOn(),
                         {&model(), &excitation_, time_}, dynamics_.initial == InitialState::Static));
}

void Simulation::addGust(double duration) {
    excitation_.addGust(time_, duration);
}

void Simulation::setPull(const std::optional<Pull>& pull) {
    const bool toggles = pull.has_value() != excitation_.pull.has_value();
    if (!toggles) {
        excitation_.pull = pull;
        return;
    }
    const State now = stateToGoOn();
    excitation_.pull = pull;
    setState(now);
}

void Simulation::restore(double time, const State& state, const Excitation& excitation) {
    time_ = time;
    excitation_ = excitation;
    excitation_.pull.reset();
    setState(state);
}

}  // namespace sway
