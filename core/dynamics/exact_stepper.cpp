#include <vector>

#include "core/dynamics/propagator.h"
#include "core/dynamics/stepper.h"

namespace sway {
namespace {

/// With v = Φ x, the modes Φ uncouple the linear equations into mᵢ ẍᵢ + (α mᵢ + β kᵢ) ẋᵢ + kᵢ xᵢ = φᵢ · g,
/// and each of those has an exact propagator for a load that is linear within the step. A step with
/// breakpoints of the signals in it is taken segment by segment.
class ExactStepper : public Stepper {
public:
    ExactStepper(const ReducedModel& model, double step)
        : model_(&model),
          modes_(&model.modes),
          step_(step),
          loads_(model.modes.shapes.transpose() * model.loads),
          damping_(model.rayleigh.alpha * modes_->mass + model.rayleigh.beta * modes_->stiffness) {
        assertThat(modes_->size() == model.size(), "the exact step has every mode");
        for (Index i = 0; i < modes_->size(); ++i) {
            propagators_.push_back(propagatorOf(i, step));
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
        const std::vector<LoadSegment> segments = excitation.segments(time, step_, &loads_);
        ofSegments_.reset();
        if (!segments.empty()) {
            advanceBy(segments);
            return;
        }
        for (Index i = 0; i < position_.size(); ++i) {
            propagators_[i].advance(position_[i], velocity_[i], forceBefore_[i], force_[i]);
        }
    }

    [[nodiscard]] State state() const override {
        return {modes_->shapes * position_, modes_->shapes * velocity_};
    }

    /// The work and the dissipation follow the midpoint rule, as in History.
    [[nodiscard]] std::optional<StepEnergies> energies() const override {
        if (model_->excitation.supportMotionCount() > 0) {
            return std::nullopt;
        }
        StepEnergies result = ofSegments_ ? *ofSegments_ : exchangedIn(step_, forceBefore_, force_);
        result.kinetic = 0.5 * modes_->mass.dot(velocity_.cwiseAbs2());
        result.elastic = 0.5 * modes_->stiffness.dot(position_.cwiseAbs2());
        return result;
    }

private:
    [[nodiscard]] Propagator propagatorOf(Index mode, double length) const {
        return {modes_->mass[mode], damping_[mode], modes_->stiffness[mode], length};
    }

    /// The work and the dissipation since positionBefore_.
    [[nodiscard]] StepEnergies exchangedIn(double length, const Vector& before, const Vector& after) const {
        const auto moved = position_ - positionBefore_;
        return {.work = 0.5 * (before + after).dot(moved),
                .dissipated = damping_.dot(moved.cwiseAbs2()) / length};
    }

    void advanceBy(const std::vector<LoadSegment>& segments) {
        StepEnergies& sum = ofSegments_.emplace();
        for (const LoadSegment& segment : segments) {
            const Vector& before = segment.start;
            const Vector& after = segment.end;
            const bool isWhole = segment.length > (1 - 1e-9) * step_;
            positionBefore_ = position_;
            for (Index i = 0; i < position_.size(); ++i) {
                (isWhole ? propagators_[i] : propagatorOf(i, segment.length))
                    .advance(position_[i], velocity_[i], before[i], after[i]);
            }
            const StepEnergies part = exchangedIn(segment.length, before, after);
            sum.work += part.work;
            sum.dissipated += part.dissipated;
        }
    }

    void evaluateForce(const Excitation& excitation, double time) {
        excitation.force(loads_, time, amplitudes_, force_);
    }

    const ReducedModel* model_;
    const ModalForm* modes_;
    double step_;
    Matrix loads_;
    Vector damping_;
    std::vector<Propagator> propagators_;
    Vector position_;
    Vector positionBefore_;
    Vector velocity_;
    Vector amplitudes_;
    Vector force_;
    Vector forceBefore_;
    std::optional<StepEnergies> ofSegments_;  ///< if the last step had any
};

}  // namespace

std::unique_ptr<Stepper> makeExactStepper(const ReducedModel& model, double step) {
    return std::make_unique<ExactStepper>(model, step);
}

}  // namespace sway
