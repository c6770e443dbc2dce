#include <algorithm>

#include "core/base/text.h"
#include "core/dynamics/stability.h"
#include "core/dynamics/stepper.h"
#include "core/nonlinear/generalised_alpha.h"
#include "core/nonlinear/load_steps.h"

namespace sway {

namespace {

/// Decides about the steps of GeneralisedAlpha. It halves one that fails or is too coarse, breaks the members
/// that have passed their strength, and adds to a reduced basis the response z = K₀⁻¹r to its residual r,
/// whenever √(r·z / E) passes 1%. Here E is the recent peak of Σ (N − N_rest)²/k.
class NonlinearStepper : public Stepper {
public:
    NonlinearStepper(const CoupledModel& model, double step)
        : model_(&model), step_(step), canBreak_(model.system->assembly->elements.canBreak()) {}

    void setState(const State& state, const Excitation& excitation, double time) override {
        GeneralisedAlpha& method =
            method_.emplace(*model_, state.nonlinear ? state.nonlinear->grown : Subspace::Vectors{});
        now_ = {method.start(state, excitation, time)};
        now_.startEnergy = now_.instant.extras.energies.elastic;
        before_ = now_;
        state_ = method.stateOf(now_.instant, excitation);
    }

    void advance(const Excitation& excitation, double time) override {
        Progression next = now_;
        next.instant.time = time;
        // A step that was interrupted may have added to the basis.
        method().fitToSpace(next.instant);
        const int level = std::max(0, std::exchange(next.level, 0) - 1);
        for (int part = 0; part < (1 << level); ++part) {
            advanceBy(next, excitation, std::ldexp(step_, -level), level);
        }
        before_ = std::exchange(now_, std::move(next));
        state_ = method().stateOf(now_.instant, excitation);
    }

    [[nodiscard]] State state() const override { return state_; }

    std::optional<State> stateWithin(const Excitation& excitation, double time) override {
        // It has a method of its own, so that to ask does not change the run.
        NonlinearStepper other(*model_, time - before_.instant.time);
        other.method_.emplace(
            *model_,
            method().stateOf(before_.instant, excitation).nonlinear.value_or(NonlinearState{}).grown);
        other.now_ = before_;
        other.now_.stepsToCheck = 2;
        other.advance(excitation, before_.instant.time);
        return other.state_;
    }

private:
    /// An instant, with what the decisions remember.
    struct Progression {
        Instant instant;
        int level = 0;  ///< The last step was halved so often.
        double startEnergy = 0;
        double energyScale = 0;  ///< The most that has been in motion.
        int stepsToCheck = 0;    ///< The residual is next found after so many steps.
    };

    GeneralisedAlpha& method() { return method_ ? *method_ : method_.emplace(*model_, Subspace::Vectors{}); }
    [[nodiscard]] const System& system() const { return *model_->system; }
    [[nodiscard]] const NonlinearForce& law() const { return *system().nonlinearForce; }

    void advanceBy(Progression& run, const Excitation& excitation, double h, int level) {
        constexpr int mostHalvings = 12;
        std::optional<Instant> next;
        if (level >= mostHalvings || !excitation.missesMotion(run.instant.time, h)) {
            next = stepInGrowingBasis(run, excitation, h);
        }
        if (!next && level >= mostHalvings) {
            throw BlowUp(formatted("the run did not converge at t = {}, even in a step of {}: {}.",
                                   formatNumber(run.instant.time, 4), formatNumber(h, 2),
                                   method().trouble()));
        }
        const Overload overload =
            next && canBreak_ ? overloadOf(system(), next->members->deformation.strains, next->extras.breaks)
                              : Overload{};
        if (!next || (level < 6 && overload.ratio > 1.01) || (level < 3 && isTooCoarse(run, *next))) {
            advanceBy(run, excitation, h / 2, level + 1);
            advanceBy(run, excitation, h / 2, level + 1);
            return;
        }
        run.instant = std::move(*next);
        run.level = std::max(run.level, level);
        run.energyScale = std::max(run.energyScale, energyInMotion(run, run.instant));
        if (overload.ratio >= 1) {
            breakMembers(run, excitation, overload.members);
        }
    }

    [[nodiscard]] static double energyInMotion(const Progression& run, const Instant& at) {
        const NonlinearState::Energies& energies = at.extras.energies;
        return energies.kinetic + at.linkage.kinetic + std::abs(energies.elastic - run.startEnergy);
    }

    /// A step is too coarse for a sudden event, such as a cable that snaps taut, if the integrator changes
    /// the energy much.
    [[nodiscard]] static bool isTooCoarse(const Progression& run, const Instant& next) {
        const double taken = next.extras.energies.integrator - run.instant.extras.energies.integrator;
        return std::abs(taken) >
               0.03 * std::max({run.energyScale, energyInMotion(run, next), 1e-3 * run.startEnergy});
    }

    void breakMembers(Progression& run, const Excitation& excitation, const std::vector<int>& members) {
        Instant& instant = run.instant;
        const double before = instant.extras.energies.elastic;
        for (const int member : members) {
            instant.extras.breaks =
                withBreak(instant.extras.breaks, system().truss().barCount(), {member, instant.time});
        }
        instant = method().start(method().stateOf(instant, excitation), excitation, instant.time);
        instant.extras.energies.broken += before - instant.extras.energies.elastic;
        run.stepsToCheck = 0;
    }

    std::optional<Instant> stepInGrowingBasis(Progression& run, const Excitation& excitation, double h) {
        constexpr double threshold = 0.01;
        constexpr double decayPerStep = 0.99;
        while (true) {
            std::optional<Instant> next = method().step(run.instant, excitation, h);
            if (!next || model_->isComplete()) {
                return next;
            }
            NonlinearState::Indicator& indicator = next->extras.indicator;
            indicator.reference *= std::pow(decayPerStep, h / step_);
            if (--run.stepsToCheck > 0) {
                return next;
            }
            const Vector response = measureResidual(*next, excitation);
            const double error =
                indicator.reference > 0 ? std::sqrt(indicator.residual / indicator.reference) : 0;
            const bool wantsMore = error > threshold && model_->enrichment == Enrichment::Growing;
            if (!wantsMore || !method().grow(response, run.instant)) {
                indicator.isAtLimit = wantsMore;
                // The residual costs as much as two steps, and changes smoothly unless a cable goes slack.
                run.stepsToCheck = system().assembly->elements.hasCables() || system().size() < 5000
                                       ? 1
                                       : (error < 0.75 * threshold || wantsMore ? 16 : 8);
                lookForBuckling(*next);
                return next;
            }
        }
    }

    /// Fills in the indicator, and returns z.
    Vector measureResidual(Instant& at, const Excitation& excitation) {
        const Subspace& space = method().space();
        if (restStresses_.size() == 0) {
            restStresses_ = law().stresses(law().strains(system().rest));
            // A run from rest must not grow its basis for the first small part of its load.
            const Vector live = space.load(excitation.peakAmplitudes() - excitation.weightAmplitudes(at.time))
                                    .head(model_->size());
            leastReference_ =
                0.01 * live.dot(model_->solveStatic(live)) + 1e-8 * law().squaresOf(restStresses_).first;
        }
        Vector residual =
            model_->loadOnUnknowns(withoutSupportLoads(excitation.amplitudes(at.time), system())) +
            jointForces(*model_, at.linkage) -
            system().dofs.toUnknowns(law().force(at.members->deformation.nodal, at.members->stresses));
        residual -= system().mass * space.expand(space.acceleration(space.project(residual)));
        if (excitation.pull) {
            residual(model_->attached).setZero();  // The basis has the static shapes of the mouse's force.
        }
        Vector response = model_->solveInFull(residual);
        NonlinearState::Indicator& indicator = at.extras.indicator;
        indicator.residual = residual.dot(response);
        indicator.reference = std::max(
            {indicator.reference, leastReference_,
             law()
                 .squaresOf(law().stresses(at.members->deformation.strains, at.extras.breaks) - restStresses_)
                 .first});
        return response;
    }

    /// Local buckling lies outside the basis, and so does not show in the reduced tangent.
    void lookForBuckling(Instant& at) {
        NonlinearState::Indicator& indicator = at.extras.indicator;
        if (indicator.hidesBuckling ||
            indicator.reference <= 1.5 * std::max(indicator.checked, leastReference_)) {
            return;
        }
        indicator.checked = indicator.reference;
        const SparseMatrix tangent = law().tangentAtRest(at.members->deformation.nodal, at.extras.breaks);
        indicator.hidesBuckling = !RepeatedFactor().factor(plusDiagonal(
            system().dofs.eliminate(tangent) + system().bracing, 1e-13, system().stiffnessScale));
    }

    const CoupledModel* model_;
    double step_;
    bool canBreak_;
    std::optional<GeneralisedAlpha> method_;
    Progression before_;
    Progression now_;
    State state_;
    Vector restStresses_;
    double leastReference_ = 0;
};

}  // namespace

std::unique_ptr<Stepper> makeNonlinearStepper(const CoupledModel& model, double step) {
    return std::make_unique<NonlinearStepper>(model, step);
}

}  // namespace sway
