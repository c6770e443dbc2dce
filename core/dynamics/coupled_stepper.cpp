#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/constraints/coupling.h"
#include "core/constraints/linkage_step.h"
#include "core/constraints/mouse_spring.h"
#include "core/dynamics/stepper.h"

namespace sway {

namespace {

/// The midpoint rule for the truss, which for it is Newmark's average acceleration,
///
///     (2/h² N + 1/h D + ½ L) Δv = ḡ + 2/h N v̇ − L v + Qᵀf,
///
/// condensed onto the attached nodes, where the linkage finds the joints' forces f.
class CoupledStepper : public Stepper {
public:
    CoupledStepper(const CoupledModel& model, double step)
        : model_(&model),
          coupling_(&model.coupling),
          step_(step),
          solver_(makeSolver(linkage(), coupling_->method, coupling_->rate)) {}

    void setState(const State& state, const Excitation& excitation, double time) override {
        state_ = state;
        constraints_ = constraintStateAt(linkage(), poseOf(*model_, state, excitation.motions(time)));
        closeJoints(excitation, time);
        matchVelocities(excitation.motionRates(time));

        // The loads of an instant are those of a step, so one is tried.
        const State start = state_;
        const ConstraintState here = constraints_;
        std::optional<Loading> midway;
        ConstraintState loaded = here;
        if (Vector residual; tryStep(excitation, time, 0, residual)) {
            midway = state_.midway;
            loaded.loads = constraints_.loads;
            loaded.rows.parts = constraints_.rows.parts;
            loaded.iterations = constraints_.iterations;
        }
        state_ = start;
        state_.midway = midway;
        accept(std::move(loaded), 0, 0);
    }

    void advance(const Excitation& excitation, double time) override { advanceBy(excitation, time, 0); }

    [[nodiscard]] State state() const override { return state_; }

private:
    /// The matrix massFactor · N + dampingFactor · D + stiffnessFactor · L, factored and condensed.
    struct Combination {
        Combination(const CoupledModel& model, double massFactor, double dampingFactor,
                    double stiffnessFactor)
            : factor(model.factorise(massFactor, dampingFactor, stiffnessFactor)),
              condensed(model.coupling.toInterface,
                        [&](const Matrix& forces) { return factor.solve(forces); }),
              unbraced(condensed.stiffness -
                       (stiffnessFactor + dampingFactor * model.rayleigh.beta) * model.coupling.bracing) {}

        Factorisation factor;
        Condensed condensed;
        Matrix unbraced;
    };

    [[nodiscard]] const Linkage& linkage() const { return coupling_->linkage; }

    /// A step so short that only what has no mass can move in it, unless a joint forces it.
    const Combination& instant() {
        const double time = 1e-4 * step_;
        return combinations_.try_emplace(-1, *model_, 1 / (time * time), 1 / time, 1).first->second;
    }

    CondensedSystem withInstantMasses(const Vector& trussForce) {
        CondensedSystem condensed = coupling_->condensedSystem(instant().unbraced, trussForce,
                                                               Vector::Zero(model_->excitation.size()));
        condensed.stiffness += linkage().massMatrix(constraints_.pose.bodies) / std::pow(1e-4 * step_, 2);
        return condensed;
    }

    [[nodiscard]] bool jointsAreOpen() const {
        const Index held = linkage().heldCount;
        Vector gaps = constraints_.rows.values;
        if (solver_->isSoft() && !state_.linkage.joints.empty()) {  // Their loads may account for it.
            const Vector penalties = penaltiesOf(linkage(), coupling_->rate);
            for (Index row = 0; row < held; ++row) {
                const JointState& joint = state_.linkage.joints[linkage().rows[row].connection];
                const double load = norm(linkage().rows[row].coordinate < 3 ? joint.force : joint.moment);
                gaps[row] = std::abs(gaps[row]) > 3 * load / penalties[row] ? gaps[row] : 0;
            }
        }
        return linkage().violation(gaps) > 1e-13 * linkage().extentOf(constraints_.pose);
    }

    /// Also brings what has no mass to equilibrium, about which the midpoint rule would otherwise swing.
    void closeJoints(const Excitation& excitation, double time) {
        const bool massless =
            model_->hasMasslessCoordinate() && (!solver_->isSoft() || state_.linkage.joints.empty());
        if (!massless && !jointsAreOpen()) {
            return;
        }
        const Vector free = instant().factor.solve(forceAt(*model_, excitation, time) -
                                                   model_->internalForce->force(state_.position));
        const Vector start = constraints_.pose.truss;
        const Condensed& truss = instant().condensed;
        constraints_ = assembled(linkage(), constraints_.pose,
                                 withInstantMasses(truss.stiffness * (coupling_->toInterface * free) +
                                                   coupling_->bracing * start));
        state_.position +=
            free + truss.shapes * (constraints_.pose.truss - start - coupling_->toInterface * free);
    }

    void matchVelocities(const Vector& rates) {
        const Vector speeds = constraintVelocities(linkage(), constraints_, rates);
        if (largestOf(speeds) > 0) {
            const Index z = linkage().trussSize();
            const Vector change = velocityProjection(linkage(), constraints_,
                                                     withInstantMasses(Vector::Zero(z)).stiffness, speeds);
            linkage().setVelocities(constraints_.pose, linkage().velocities(constraints_.pose) + change);
            state_.velocity += instant().condensed.shapes * change.head(z);
        }
    }

    /// Takes the step halved `level` times. Returns false, with nothing changed, if the joints do not
    /// converge.
    bool tryStep(const Excitation& excitation, double time, int level, Vector& residual) {
        const double h = std::ldexp(step_, -level);
        const Index z = linkage().trussSize();
        const Combination& truss =
            combinations_.try_emplace(level, *model_, 2 / (h * h), 1 / h, 0.5).first->second;
        Vector amplitudes = 0.5 * (excitation.amplitudes(time) + excitation.amplitudes(time + h));
        if (const Vector missed = excitation.missedMean(time, h); missed.size() > 0) {
            amplitudes += missed;
        }
        const Vector free =
            truss.factor.solve(model_->loads * amplitudes + 2 / h * (model_->mass * state_.velocity) -
                               model_->internalForce->force(state_.position));
        const Vector start = constraints_.pose.truss;
        const Vector predicted = coupling_->toInterface * free;
        CondensedSystem condensed = coupling_->condensedSystem(
            truss.unbraced, truss.condensed.stiffness * predicted + coupling_->bracing * start, amplitudes);
        const Vector weights = condensed.force.tail(linkage().size() - z);
        CondensedSystem mouse;
        if (excitation.pull) {
            mouse = mouse_.condensed(
                *excitation.pull, constraints_.pose,
                {.position = state_.position,
                 .supportMotion = excitation.motions(time).head(model_->excitation.supportMotionCount())},
                h);
            condensed.stiffness += mouse.stiffness;
            condensed.force += mouse.force;
        }
        std::optional<LinkageStep> result =
            takeStep(linkage(), *solver_, constraints_, condensed, h, excitation.motions(time + h),
                     excitation.motionRates(time + h), residual);
        if (!result) {
            return false;
        }
        const Vector interfaceMove = result->move.head(z);
        const Vector change = free + truss.condensed.shapes * (interfaceMove - predicted);
        const double lag = 0.5 + model_->rayleigh.beta / h;
        Loading midway{amplitudes, state_.position + lag * change};
        state_.position += change;
        state_.velocity =
            2 / h * change - state_.velocity + truss.condensed.shapes * result->velocityJump.head(z);
        const Vector pulling = mouse.force.size() > 0 ? Vector(mouse.force - mouse.stiffness * result->move)
                                                      : Vector::Zero(linkage().size());
        accept(std::move(result->end),
               result->work + weights.dot(result->move.tail(weights.size())) + pulling.dot(result->move),
               result->dissipated -
                   model_->rayleigh.beta / h * interfaceMove.dot(coupling_->bracing * interfaceMove));
        midway.ofJoints = coupling_->forcesOnTruss(*model_, state_.linkage, start + lag * interfaceMove) +
                          coupling_->fromInterface * pulling.head(z);
        state_.midway = std::move(midway);
        return true;
    }

    void accept(ConstraintState constraints, double work, double dissipated) {
        constraints_ = std::move(constraints);
        LinkageState now = coupling_->describe(constraints_, solver_->storedEnergy(constraints_.rows.values));
        now.work = state_.linkage.work + work;
        now.dissipated = state_.linkage.dissipated + dissipated;
        state_.linkage = std::move(now);
    }

    void advanceBy(const Excitation& excitation, double time, int level) {
        constexpr int mostHalvings = 10;
        Vector residual;
        const bool isTooLong =
            level < mostHalvings && excitation.missesMotion(time, std::ldexp(step_, -level));
        if (!isTooLong && tryStep(excitation, time, level, residual)) {
            return;
        }
        if (level == mostHalvings) {
            const std::string when = " at t = " + formatNumber(time, 4);
            if (residual.allFinite()) {
                requireHeld(linkage(), residual, 1e-7 * linkage().extentOf(constraints_.pose), when);
            }
            throw SolveError(formatted(
                "the joints did not converge{}, even in a thousandth of the step. Set a shorter time.step, "
                "or look for joints that lock or contradict each other.",
                when));
        }
        advanceBy(excitation, time, level + 1);
        advanceBy(excitation, time + std::ldexp(step_, -level - 1), level + 1);
    }

    const CoupledModel* model_;
    const Coupling* coupling_;
    double step_;
    std::unique_ptr<Solver> solver_;
    std::map<int, Combination> combinations_;  ///< The key is the number of halvings.
    MouseSpring mouse_{*model_};
    State state_;
    ConstraintState constraints_;
};

}  // namespace

std::unique_ptr<Stepper> makeCoupledStepper(const CoupledModel& model, double step) {
    return std::make_unique<CoupledStepper>(model, step);
}

}  // namespace sway
