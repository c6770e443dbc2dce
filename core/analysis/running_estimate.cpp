#include "core/analysis/running_estimate.h"

#include <algorithm>
#include <limits>
#include <numbers>
#include <utility>

#include "core/base/text.h"
#include "core/constraints/coupling.h"

namespace sway {
namespace {

/// Empty once the sums have overflowed.
std::optional<double> largestRatio(std::initializer_list<SquaredError> all) {
    double largest = 0;
    for (const SquaredError& sums : all) {
        if (!std::isfinite(sums.error + sums.reference)) {
            return std::nullopt;
        }
        largest = std::max(largest, sums.relative());
    }
    return largest;
}

/// The rate at which the energy of the first modes outside the basis dies away, in 1/s. About half of a
/// basis's frequencies are the structure's lowest, so those modes lie near its median one.
double decayRateBeyond(const CoupledModel& model) {
    const Vector frequencies = model.modes.frequencies();
    if (frequencies.size() == 0) {
        return std::numeric_limits<double>::max();
    }
    return model.rayleigh.alpha +
           model.rayleigh.beta * std::pow(2 * pi * frequencies[frequencies.size() / 2], 2);
}

/// The squared distance of the bodies from `others`, and from their start, weighted by mass. A turn counts as
/// the arc at a body's radius of gyration.
SquaredError compareBodies(const Linkage& linkage, const LinkageState& state, const LinkageState& others) {
    SquaredError sums;
    for (std::size_t i = 0; i < state.bodies.size(); ++i) {
        const Body& body = linkage.bodies[i];
        const auto squared = [&](const Vec3& shift, const Rotation& turn) {
            return body.mass * dot(shift, shift) +
                   norm(body.inertia.value_or(Vec3{})) * dot(turn.vector(), turn.vector());
        };
        const BodyState& own = state.bodies[i];
        const BodyState& other = others.bodies[i];
        const double rounding = body.mass * std::pow(1e-6 * linkage.length, 2);
        sums.add({squared(own.displacement - other.displacement, own.rotation * other.rotation.inverse()),
                  squared(own.displacement, own.rotation) + rounding});
    }
    return sums;
}

}  // namespace

std::string formatError(double relative) {
    if (relative >= 9.95) {
        return "over 999%";
    }
    return relative < 1e-11 ? "0%" : formatNumber(100 * relative, 2) + "%";
}

std::optional<double> ErrorEstimate::total() const {
    if (!basis || (*basis == 0 && !step)) {
        return std::nullopt;
    }
    return std::hypot(*basis, step.value_or(0));
}

std::optional<std::string> ErrorEstimate::warning() const {
    const double error = std::hypot(basis.value_or(0), step.value_or(0));
    if (error < worthWarning) {
        return std::nullopt;
    }
    return formatted("The error is estimated at {}, since {}.", formatError(error),
                     step.value_or(0) > basis.value_or(0)
                         ? "the time step is too long for this motion. Make time.step shorter"
                         : "the basis misses part of the motion. Make basis.size larger");
}

RunningEstimate::RunningEstimate(const Simulation& run, std::shared_ptr<const ErrorEstimator> estimator)
    : estimator_(std::move(estimator)),
      isNonlinear_(run.dynamics().isNonlinear()),
      isComplete_(run.model().isComplete()),
      dead_(run.excitation().deadLoad()),
      start_(run.time()) {
    const CoupledModel& model = run.model();
    findEquilibrium(model);
    if (estimator_) {
        decayRate_ = decayRateBeyond(model);
    }
    if (estimator_ && !model.isCoupled() && !isComplete_) {
        underSines_ = estimator_->underSines(model);
        frequencyErrors_ = estimator_->frequencyErrors(model);
        inAcceleration_ = inVelocity_ = Vector::Zero(model.size());
    }
}

void RunningEstimate::findEquilibrium(const CoupledModel& model) {
    if (isNonlinear_ || (dead_.amplitudes.isZero(0) && dead_.motions.isZero(0))) {
        return;
    }
    try {
        const StaticState rest = staticStateOf(model, dead_.amplitudes, dead_.motions);
        equilibrium_ = {
            rest.state,
            estimator_ ? ErrorEstimator::residualFactors(model, rest.state, rest.amplitudes) : Vector(),
            model.stiffnessForm(rest.state.position, rest.state.supportMotion)};
    } catch (const SolveError&) {
        equilibrium_.reset();  // The bodies have none, so the whole motion counts.
    }
}

double RunningEstimate::vibrationOf(const CoupledModel& model, const State& state, bool aboutEquilibrium) {
    double strain = 0;
    double rounding = 1e-12 * model.stiffnessForm(state.position, {});
    if (equilibrium_ && aboutEquilibrium) {
        const State& still = equilibrium_->state;
        strain =
            model.stiffnessForm(state.position - still.position, state.supportMotion - still.supportMotion);
        rounding = std::max(rounding, 1e-12 * equilibrium_->strain);
        largestVibration_ = std::max(largestVibration_, strain);
    } else {
        strain = model.stiffnessForm(state.position, state.supportMotion);
        largestVibration_ = equilibrium_ ? 0 : std::max(largestVibration_, strain);
    }
    // Ringing that has died down to a hundredth no longer matters.
    return std::max({strain, rounding, 1e-4 * largestVibration_});
}

/// A mode whose frequency is too high by δ runs ahead by the phase δ·ωt, for as long as it remembers, which
/// is ωt = 1/ζ. Two unrelated phases differ by twice the energy. A mode that merely follows a slower load at
/// Ω has no phase of its own, so it counts by (Ω/ω)², the ratio of the energies in its acceleration and its
/// velocity.
double RunningEstimate::phaseError(const CoupledModel& model, const State& state,
                                   const Vector& residualFactors, double elapsed) {
    if (frequencyErrors_.size() == 0) {
        return 0;
    }
    const ModalForm& modes = model.modes;
    const Vector acceleration = modes.inverse * residualFactors.tail(model.size());
    const Vector velocity = modes.inverse * state.velocity;
    double sum = 0;
    for (Index i = 0; i < modes.size(); ++i) {
        if (frequencyErrors_[i] > 0) {
            const double omega = std::sqrt(modes.stiffness[i] / modes.mass[i]);
            const double phase =
                frequencyErrors_[i] / (1 / (omega * elapsed) + model.rayleigh.ratioAt(omega / (2 * pi)));
            const double energy = modes.mass[i] * std::pow(acceleration[i] / omega, 2);
            inAcceleration_[i] += energy;
            inVelocity_[i] += modes.mass[i] * velocity[i] * velocity[i];
            const double ringing =
                inAcceleration_[i] < inVelocity_[i] ? inAcceleration_[i] / inVelocity_[i] : 1;
            sum += std::min(2.0, phase * phase) * ringing * energy;
        }
    }
    return sum;
}

void RunningEstimate::addInstant(const Simulation& run, const State& state, double memory) {
    const CoupledModel& model = run.model();
    Sums now;
    if (state.nonlinear) {
        addNonlinearInstant(run, state, *state.nonlinear, now);
        recent_.add(now, memory);
        overall_.add(now, 1);
        return;
    }
    const bool isSettled = run.time() >= dead_.since;
    const double vibration = vibrationOf(model, state, isSettled);
    if (estimator_ && run.time() > 0) {  // A start from rest is exact, whatever its residual.
        const Vector factors =
            ErrorEstimator::residualFactors(model, state, run.excitation().amplitudes(run.time()));
        const double error = estimator_->squaredResidual(model, factors);
        now.whole.add({error, equilibrium_ ? std::max(vibration, model.stiffnessForm(state.position,
                                                                                     state.supportMotion))
                                           : vibration});
        if (isSettled) {
            now.instants = 1;
            const double present =
                equilibrium_ ? estimator_->squaredResidual(model, factors - equilibrium_->residualFactors)
                             : error;
            const double elapsed = run.time() - std::exchange(lastTime_, run.time());
            lingering_ = std::max(present, lingering_ * std::exp(-decayRate_ * elapsed));
            now.vibration = {lingering_ + phaseError(model, state, factors, run.time() - start_), vibration};
        }
    }
    if (run.excitation().pull || !watchesStep_) {
        second_.reset();  // The mouse's spring is no part of the answer.
    } else if (run.dynamics().integrator == Integrator::Exact) {
        now.step = compareLoads(run);
    } else {
        try {
            compareRuns(run, state, vibration, now);
        } catch (const SolveError&) {
            leaveOutStep();  // The second run's joints do not converge.
        }
    }
    recent_.add(now, memory);
    overall_.add(now, 1);
}

void RunningEstimate::addNonlinearInstant(const Simulation& run, const State& state,
                                          const NonlinearState& extras, Sums& now) {
    constexpr Index largestWithSecondRun = 5000;
    now.whole = {extras.indicator.residual, extras.indicator.reference};
    if (run.excitation().pull || !watchesStep_) {
        second_.reset();
    } else if (!isComplete_ && run.model().system->size() > largestWithSecondRun) {
        now.step = {phaseLostBy(run, state), extras.indicator.reference};
        knowsStep_ = true;
    } else {
        try {
            compareRuns(run, state, 0, now);
        } catch (const SolveError&) {
            leaveOutStep();  // The second run does not converge.
        }
    }
}

/// The method makes a frequency too low by about (ωh)²/11. See phaseError() for what that comes to.
double RunningEstimate::phaseLostBy(const Simulation& run, const State& state) const {
    const ModalForm& modes = run.model().modes;
    const Vector velocity = modes.inverse * state.velocity;
    double sum = 0;
    for (Index i = 0; i < modes.size(); ++i) {
        if (const double omega = std::sqrt(modes.stiffness[i] / modes.mass[i]);
            std::isfinite(omega) && omega > 0) {
            const double phase =
                std::pow(omega * run.dynamics().step, 2) / 11 /
                (1 / (omega * (run.time() - start_)) + run.model().rayleigh.ratioAt(omega / (2 * pi)));
            sum += std::min(2.0, phase * phase) * modes.mass[i] * velocity[i] * velocity[i];
        }
    }
    return sum;
}

void RunningEstimate::Sums::add(const Sums& other, double memory) {
    instants = memory * instants + other.instants;
    for (const auto sum : {&Sums::whole, &Sums::vibration, &Sums::step, &Sums::stepInBodies}) {
        (this->*sum).add(other.*sum, memory);
    }
}

/// A parabola's mean lies two thirds of the way from its chord to its middle.
SquaredError RunningEstimate::compareLoads(const Simulation& run) {
    const double step = run.dynamics().step;
    const double start = run.time() - step;
    if (start < -step / 2) {
        return {};
    }
    knowsStep_ = true;
    const auto at = [&](double time) { return run.excitation().amplitudes(time); };
    const auto strainUnder = [&](const Vector& amplitudes) {
        const Vector force = run.model().loads * amplitudes;
        return force.dot(run.model().solveStatic(force));
    };
    const Vector middle = at(start + step / 2);
    const Vector varying = start >= dead_.since ? Vector(middle - dead_.amplitudes) : middle;
    const double reference = strainUnder(varying);
    if (reference <= 0 || !run.excitation().segments(start, step).empty()) {
        return {0, reference};
    }
    return {strainUnder(2.0 / 3 * (middle - 0.5 * (at(start) + at(start + step)))), reference};
}

void RunningEstimate::compareRuns(const Simulation& run, const State& state, double vibration, Sums& now) {
    const CoupledModel& model = run.model();
    const bool isExact = model.defaultIntegrator() == Integrator::Exact && !isNonlinear_;
    const double step = run.dynamics().step;
    if (!second_) {
        second_.emplace(Dynamics{.model = run.dynamics().model,
                                 .step = isExact ? step : 2 * step,
                                 .integrator = model.defaultIntegrator()});
        second_->restore(run.time(), state, run.excitation());
        secondStart_ = run.time();
        return;
    }
    if (!isExact && std::llround((run.time() - secondStart_) / step) % 2 != 0) {
        return;
    }
    second_->advanceTo(run.time());
    const State other = second_->state();
    // Doubling the step of a second-order method changes the result by three times its error, but by less
    // once the two runs are out of phase. Half of the change allows for both.
    const double weight = isExact ? 1 : 0.25;
    if (isNonlinear_) {  // The stiffness of the rest state is no measure of a large motion.
        const Vector own = model.displacements(state);
        now.step = {weight * (own - model.displacements(other)).squaredNorm(),
                    (own - model.system->rest).squaredNorm() + 1e-6 * model.system->rest.squaredNorm() +
                        std::pow(1e-12 * model.system->truss().bounds().size(), 2)};
    } else {
        now.step = {weight * model.stiffnessForm(state.position - other.position, {}), vibration};
    }
    const SquaredError bodies = compareBodies(model.linkage(), state.linkage, other.linkage);
    now.stepInBodies = {weight * bodies.error, bodies.reference};
    knowsStep_ = true;
}

ErrorEstimate RunningEstimate::estimateFrom(const Sums& sums) const {
    ErrorEstimate result;
    if (isComplete_) {
        result.basis = 0;
    } else if (estimator_ || isNonlinear_) {
        const double meanVibration = sums.instants > 0 ? sums.vibration.reference / sums.instants : 0;
        result.basis = largestRatio({sums.whole,
                                     sums.vibration,
                                     {underSines_.error, std::max(underSines_.reference, meanVibration)}});
    }
    if (knowsStep_) {
        result.step = largestRatio({sums.step, sums.stepInBodies});
    }
    return result;
}

bool isSampled(std::int64_t step, std::int64_t steps) {
    constexpr double mostInstants = 4000;
    const double spread = std::numbers::phi * static_cast<double>(step);
    return (spread - std::floor(spread)) * static_cast<double>(steps) <= mostInstants;
}

std::optional<double> estimateBasisError(const Dynamics& dynamics, std::int64_t steps,
                                         std::shared_ptr<const ErrorEstimator> estimator,
                                         const Progress& progress) {
    try {
        Simulation run(dynamics);
        RunningEstimate running(run, std::move(estimator));
        running.leaveOutStep();
        for (std::int64_t step = 1; step <= steps; ++step) {
            if (step % 200 == 0) {
                progress.report("Checking the basis", static_cast<double>(step) / static_cast<double>(steps));
            }
            run.step();
            if (isSampled(step, steps)) {
                running.addInstant(run, run.state());
            }
        }
        return running.overall().basis;
    } catch (const SolveError&) {
        return std::nullopt;  // The run itself will say why.
    }
}

}  // namespace sway
