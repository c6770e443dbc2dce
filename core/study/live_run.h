#pragma once

#include <optional>

#include "core/dynamics/frame.h"
#include "core/dynamics/history.h"
#include "core/study/comparison.h"

namespace sway {

/// What a run knows of its own accuracy and cost. Errors are root-mean-square over about the last two
/// periods.
struct Readings {
    std::optional<double> estimate;
    /// Of the reduced run against the reference, or of the user's result against this run.
    std::optional<Errors> errors;
    double largestError = 0;  ///< of any node's displacement, since the last change
    double secondsPerStep = 0;
    double referenceSecondsPerStep = 0;
};

/// A frame, with what goes with it.
struct Picture {
    Frame frame;
    Readings readings;
    std::string exhibit;       ///< what is shown, if it is not the run
    bool isFullOrder = false;  ///< whatever the basis
};

/// A run that is watched: the simulation with its history, its error estimate, and the ghost that it is
/// compared with. The window and the exporter both play one.
class LiveRun {
public:
    explicit LiveRun(std::shared_ptr<const Setup> setup);
    LiveRun(const LiveRun&) = delete;
    LiveRun& operator=(const LiveRun&) = delete;

    /// Goes on with another set-up of the same truss. During a comparison the reduced run goes on from the
    /// reference's state, so that the error shown is that of the new basis and not a legacy of the old.
    void adopt(std::shared_ptr<const Setup> setup);
    /// For the present set-up; until it comes, the last estimate stays.
    void setEstimator(std::shared_ptr<const ErrorEstimator> estimator);
    /// The reference is advanced on another thread meanwhile. Throws BlowUp.
    void advanceTo(double time);
    void addGust(double duration);
    /// Lets go from rest at a displacement with dN rows.
    void release(const Vector& nodal);

    [[nodiscard]] double time() const { return simulation_.time(); }
    /// How far the run can go in about `seconds` of the clock; at least one step.
    [[nodiscard]] double reach(double seconds) const;
    [[nodiscard]] const std::shared_ptr<const Setup>& setup() const { return setup_; }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] std::optional<double> estimate() const { return readings_.estimate; }
    /// Also takes this instant into the errors.
    Picture picture();

private:
    void beginStretch();
    void observe(double time, const State& state);
    [[nodiscard]] double memorySince(double& lastTime, double time) const;

    std::shared_ptr<const Setup> setup_;
    Simulation simulation_;
    std::optional<Simulation> reference_;
    History history_;
    std::shared_ptr<const ErrorEstimator> estimator_;
    SquaredError estimate_;
    double estimatedAt_ = 0;
    double comparedAt_ = 0;
    Readings readings_;
};

/// Draws `ghost` with the picture, and notes how far the two are apart.
void attachGhost(Picture& picture, const Vector& shown, const Vector& ghost, int dimension);

}  // namespace sway
