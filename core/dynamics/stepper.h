#pragma once

#include <memory>

#include "core/constraints/coupling.h"

namespace sway {

/// The energies after a step, and what the loads did and the damping took during it.
struct StepEnergies {
    double kinetic = 0;
    double elastic = 0;
    double work = 0;
    double dissipated = 0;
};

/// Holds a state of a ReducedModel and advances it by a fixed step h. The model must outlive it. The explicit
/// steppers need only the internal force. Newmark's solves once with the tangent and the exact one uses the
/// modes, so those two assume that the force is linear.
class Stepper {
public:
    virtual ~Stepper() = default;

    virtual void setState(const State& state, const Excitation& excitation, double time) = 0;
    /// Goes from `time` to one step later.
    virtual void advance(const Excitation& excitation, double time) = 0;
    [[nodiscard]] virtual State state() const = 0;

    /// A stepper whose states cannot be interpolated gives the state at a time within its last step.
    virtual std::optional<State> stateWithin(const Excitation& /*excitation*/, double /*time*/) {
        return std::nullopt;
    }

    /// A stepper gives the energies of its last step if they cost less than its state does.
    [[nodiscard]] virtual std::optional<StepEnergies> energies() const { return std::nullopt; }
};

/// Throws SolveError if the integrator does not apply to the model.
std::unique_ptr<Stepper> makeStepper(Integrator integrator, const ReducedModel& model, double step);

std::unique_ptr<Stepper> makeExactStepper(const ReducedModel& model, double step);
std::unique_ptr<Stepper> makeNewmarkStepper(const ReducedModel& model, double step);
std::unique_ptr<Stepper> makeVerletStepper(const ReducedModel& model, double step);
std::unique_ptr<Stepper> makeRk4Stepper(const ReducedModel& model, double step);
std::unique_ptr<Stepper> makeEulerStepper(const ReducedModel& model, double step);

/// This one is for a truss with bodies, joints or a pull. Without them it would be Newmark's.
std::unique_ptr<Stepper> makeCoupledStepper(const CoupledModel& model, double step);

/// This one is for nonlinear geometry, with or without those. It throws BlowUp, and stays where it was, if a
/// step does not converge however often it is halved.
std::unique_ptr<Stepper> makeNonlinearStepper(const CoupledModel& model, double step);

/// The load g(t) on the coordinates.
Vector forceAt(const ReducedModel& model, const Excitation& excitation, double time);

/// The mean of g over the step from `time`, less the mean of its values at the step's ends. An integrator
/// adds it, so that a pulse between two steps keeps its impulse. Empty if the signals have no breakpoint
/// there.
Vector missedForce(const ReducedModel& model, const Excitation& excitation, double time, double step);

}  // namespace sway
