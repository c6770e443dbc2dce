#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "core/dynamics/stability.h"
#include "core/dynamics/stepper.h"

namespace sway {

/// A reduced model and how to integrate it.
struct Dynamics {
    std::shared_ptr<const CoupledModel> model;
    double step = 0;  ///< s
    InitialState initial = InitialState::Rest;
    Integrator integrator = Integrator::Exact;
    Stability stability;
    /// A nonlinear model is run as if its motion about the rest state were small.
    bool isLinearised = false;

    [[nodiscard]] bool isNonlinear() const { return model->isNonlinear() && !isLinearised; }

    /// A nonlinear run has a method of its own.
    [[nodiscard]] std::string nameOfMethod() const {
        return isNonlinear() ? "generalised-alpha" : nameOf(integrator);
    }

    /// False if the step would be lost in the rounding of `time`.
    [[nodiscard]] bool canCountFrom(double time) const { return step > 1e-13 * time; }
};

/// A run in time, whose model can be replaced as it goes. Its steps lie on a grid that starts where the state
/// was last set. Asking for a time between two steps does not move that grid, so the motion is the same
/// however often it is looked at.
class Simulation {
public:
    /// Called after each whole step.
    using Observer = std::function<void()>;

    explicit Simulation(Dynamics dynamics);

    /// Takes one whole step. Throws BlowUp, and stays where it was, once an unstable run has grown a
    /// hundredfold, or if a nonlinear step does not converge.
    void step();
    /// Moves on to `time`, which need not fall on a step; the steps themselves stay on their grid.
    void advanceTo(double time);
    /// Goes on with another model of the same truss. The motion carries over by projection.
    void adopt(Dynamics dynamics);
    /// Takes over the time, the signals and the motion of a run of the same truss.
    void follow(const Simulation& other);
    /// Goes on from `state`, at the present time.
    void setState(const State& state);
    /// Goes back to an instant of a run with this model.
    void restore(double time, const State& state, const Excitation& excitation);
    /// Starts a gust that doubles the wind's force at its peak.
    void addGust(double duration);
    /// Starts, moves or ends a drag. A node must be among the attached; until it is, nothing happens.
    void setPull(const std::optional<Pull>& pull);
    /// Breaks a member of a nonlinear model now.
    void breakMember(int member);

    void setObserver(Observer observer) { observer_ = std::move(observer); }

    /// The count starts again when the model is replaced.
    [[nodiscard]] std::int64_t stepsComputed() const { return steps_ + (behind_ ? 1 : 0); }
    [[nodiscard]] double time() const { return time_; }
    /// Between steps it is exact for the exact integrator, and otherwise interpolated.
    [[nodiscard]] State state() const;
    /// The state that another run goes on from. Between the steps of a nonlinear run, it costs a step.
    [[nodiscard]] State stateToGoOn() const;

    [[nodiscard]] State lastStepState() const { return behind_ ? *behind_ : stepper_->state(); }

    /// An observer may ask for these after a step.
    [[nodiscard]] std::optional<StepEnergies> stepEnergies() const { return stepper_->energies(); }

    [[nodiscard]] const Dynamics& dynamics() const { return dynamics_; }
    [[nodiscard]] const CoupledModel& model() const { return *dynamics_.model; }
    [[nodiscard]] const Excitation& excitation() const { return excitation_; }

private:
    /// This one has no state yet.
    Simulation(Dynamics dynamics, Excitation excitation);

    [[nodiscard]] double timeOfStep(std::int64_t step) const {
        return origin_ + static_cast<double>(step) * dynamics_.step;
    }

    void advanceStepper();
    void checkGrowth();
    void chooseStepper();
    [[nodiscard]] bool isExact() const {
        return dynamics_.integrator == Integrator::Exact && !coupled_ && !dynamics_.isNonlinear();
    }
    [[nodiscard]] State withSupportMotion(State state, double time) const;

    Dynamics dynamics_;
    Excitation excitation_;
    std::unique_ptr<Stepper> stepper_;
    Matrix kinkShapes_;  ///< −N⁻¹BᵀMU, once it is needed
    bool coupled_ = false;
    Observer observer_;
    double origin_ = 0;  ///< The time of step 0.
    std::int64_t steps_ = 0;
    double time_ = 0;  ///< It is at or after the last step, and before the next.
    /// The last step's state, while the stepper is one ahead for interpolation.
    std::optional<State> behind_;
    double expectedEnergy_ = 0;  ///< The most that the start or a static load accounts for.
};

}  // namespace sway
