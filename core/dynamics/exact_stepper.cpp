#include <vector>

#include "core/dynamics/propagator.h"
#include "core/dynamics/stepper.h"

namespace sway {
namespace {

/// In modal coordinates the equations uncouple, and each has an exact propagator for a piecewise-linear load.
class ExactStepper : public Stepper {
public:
    ExactStepper(const ReducedModel& model, double step)
        : model_(&model),
          modes_(&model.modes),
          step_(step),
          loads_(model.modes.shapes.transpose() * model.loads) {
        for (Index i = 0; i < modes_->size(); ++i) {
            const double mass = modes_->mass[i];
            const double stiffness = modes_->stiffness[i];
            propagators_.emplace_back(mass, model.rayleigh.alpha * mass + model.rayleigh.beta * stiffness,
                                      stiffness, step);
        }
    }

    void setState(const State& state, const Excitation& excitation, double time) override {
        position_ = modes_->inverse * state.position;
        velocity_ = modes_->inverse * state.velocity;
        evaluateForce(excitation, time);
    }

    void advance(const Excitation& excitation, double time) override {
        forceBefore_.swap(force_);
        positionBefore_ = position_;
        evaluateForce(excitation, time + step_);
        for (Index i = 0; i < position_.size(); ++i) {
            propagators_[i].advance(position_[i], velocity_[i], forceBefore_[i], force_[i]);
        }
    }

    [[nodiscard]] State state() const override {
        return {modes_->shapes * position_, modes_->shapes * velocity_};
    }

    /// By the midpoint rule, as in History.
    [[nodiscard]] std::optional<StepEnergies> energies() const override {
        if (model_->shiftMass.size() > 0) {
            return std::nullopt;
        }
        const auto moved = position_ - positionBefore_;
        const auto damping =
            model_->rayleigh.alpha * modes_->mass + model_->rayleigh.beta * modes_->stiffness;
        return StepEnergies{.kinetic = 0.5 * modes_->mass.dot(velocity_.cwiseAbs2()),
                            .elastic = 0.5 * modes_->stiffness.dot(position_.cwiseAbs2()),
                            .work = 0.5 * (forceBefore_ + force_).dot(moved),
                            .dissipated = damping.dot(moved.cwiseAbs2()) / step_};
    }

private:
    void evaluateForce(const Excitation& excitation, double time) {
        excitation.amplitudes(time, amplitudes_);
        force_.noalias() = loads_ * amplitudes_;
    }

    const ReducedModel* model_;
    const ModalForm* modes_;
    double step_;
    Matrix loads_;
    std::vector<Propagator> propagators_;
    Vector position_;
    Vector positionBefore_;
    Vector velocity_;
    Vector amplitudes_;
    Vector force_;
    Vector forceBefore_;
};

}  // namespace

std::unique_ptr<Stepper> makeExactStepper(const ReducedModel& model, double step) {
    return std::make_unique<ExactStepper>(model, step);
}

}  // namespace sway
