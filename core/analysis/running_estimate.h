#pragma once

#include <optional>

#include "core/dynamics/simulation.h"
#include "core/reduction/error_estimator.h"

namespace sway {

/// A run's relative errors in the strain-energy norm, by their cause. Each is empty while it is not known.
struct ErrorEstimate {
    /// A basis that chooses its own size aims at this error.
    static constexpr double goodEnough = 0.02;
    /// From here on, a result comes with a warning.
    static constexpr double worthWarning = 0.1;

    std::optional<double> basis;
    std::optional<double> step;

    /// It is empty if the basis's error is not known, or if that is 0 and the step's is not known.
    [[nodiscard]] std::optional<double> total() const;
    /// Says what is wrong and what to change, unless the total is small.
    [[nodiscard]] std::optional<std::string> warning() const;
};

/// Writes 0.0042 as "0.42%".
std::string formatError(double relative);
/// The same for an estimate, whose size means nothing once it passes the motion itself.
inline std::string formatEstimate(double relative) {
    return relative > 1 ? "over 100%" : formatError(relative);
}

/// Sums the estimated errors over instants of one run of one model.
///
/// A dead load can be a thousand times the vibration on top of it, so errors are also measured against the
/// vibration alone: the motion about the dead load's equilibrium. The larger ratio counts. What a residual
/// has set ringing outside the basis outlasts it, so the vibration's error falls no faster than that would.
///
/// The exact integrator errs only in taking the loads as linear in each step, which their values at the
/// middle of the step show. Any other is compared with a second run: an exact one where that applies, and
/// otherwise Newmark's at twice the step.
///
/// A nonlinear run brings the error of its basis with it. Its second run is nonlinear too, but a large
/// reduced model cannot afford that, and reckons the phase that its modes lose.
class RunningEstimate {
public:
    /// Whether a run of this model has any estimate.
    static bool applies(const CoupledModel& model, const ErrorEstimator* estimator) {
        return estimator != nullptr || model.isComplete() || model.isNonlinear();
    }

    /// `estimator` may be null. A linear run must have no mechanism.
    RunningEstimate(const Simulation& run, std::shared_ptr<const ErrorEstimator> estimator);

    /// Takes in the run's present instant, which ends a step. What came before is faded by `memory` in
    /// recent().
    void addInstant(const Simulation& run, const State& state, double memory = 1);
    /// Call this after the run's loads or its state were changed from outside.
    void restartSecondRun() { second_.reset(); }
    /// From now on, only the error of the basis is estimated.
    void leaveOutStep() { watchesStep_ = knowsStep_ = false; }

    [[nodiscard]] ErrorEstimate recent() const { return estimateFrom(recent_); }
    [[nodiscard]] ErrorEstimate overall() const { return estimateFrom(overall_); }

private:
    struct Sums {
        double instants = 0;  ///< So many instants are summed in `vibration`.
        SquaredError whole;
        SquaredError vibration;
        SquaredError step;
        SquaredError stepInBodies;

        void add(const Sums& other, double memory);
    };

    /// The equilibrium under the dead load.
    struct Equilibrium {
        State state;
        Vector residualFactors;
        double strain = 0;  ///< uᵀKu
    };

    void findEquilibrium(const CoupledModel& model);
    /// Gives uᵀKu of the motion about that equilibrium, but no less than what is too small to matter.
    double vibrationOf(const CoupledModel& model, const State& state, bool aboutEquilibrium);
    double phaseError(const CoupledModel& model, const State& state, const Vector& residualFactors,
                      double elapsed);
    void addNonlinearInstant(const Simulation& run, const State& state, const NonlinearState& extras,
                             Sums& now);
    [[nodiscard]] double phaseLostBy(const Simulation& run, const State& state) const;
    SquaredError compareLoads(const Simulation& run);
    void compareRuns(const Simulation& run, const State& state, double vibration, Sums& now);
    [[nodiscard]] ErrorEstimate estimateFrom(const Sums& sums) const;

    std::shared_ptr<const ErrorEstimator> estimator_;
    bool isNonlinear_;
    bool isComplete_;  ///< The basis leaves nothing out.
    DeadLoad dead_;
    double start_;
    Vector frequencyErrors_;  ///< They are empty if joints change the modes.
    Vector inAcceleration_;   ///< Each mode's energy, summed over the instants.
    Vector inVelocity_;
    std::optional<Equilibrium> equilibrium_;
    double largestVibration_ = 0;
    double decayRate_ = 0;  ///< 1/s
    double lingering_ = 0;  ///< The squared error of the vibration, which decays slowly.
    double lastTime_ = 0;
    Sums recent_;
    Sums overall_;
    SquaredError underSines_;
    std::optional<Simulation> second_;
    double secondStart_ = 0;
    bool watchesStep_ = true;
    bool knowsStep_ = false;
};

/// Whether an estimate looks at step `step` of `steps`. It takes a few thousand, spread without a period that
/// a sine could hide in.
bool isSampled(std::int64_t step, std::int64_t steps);

/// The error of the basis over a run of so many steps; empty if the run fails.
std::optional<double> estimateBasisError(const Dynamics& dynamics, std::int64_t steps,
                                         std::shared_ptr<const ErrorEstimator> estimator,
                                         const Progress& progress);

}  // namespace sway
