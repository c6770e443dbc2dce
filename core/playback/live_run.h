#pragma once

#include <optional>

#include "core/analysis/comparison.h"
#include "core/analysis/reactions.h"
#include "core/dynamics/history.h"
#include "core/model/event_log.h"
#include "core/playback/quick_snapshots.h"
#include "core/playback/recorded_run.h"
#include "core/playback/snapshot.h"

namespace sway {

/// A run that is watched: the simulation with its history, its error estimate, and the ghost that it is
/// compared with. The window and the exporter both play one.
class LiveRun {
public:
    /// The event log may take so much memory for its scenes.
    static constexpr std::size_t mostLogBytes = 64U << 20U;

    /// With `kept`, a ghost of that set-up starts too.
    explicit LiveRun(std::shared_ptr<const Setup> setup, std::shared_ptr<const Setup> kept = {});
    LiveRun(const LiveRun&) = delete;
    LiveRun& operator=(const LiveRun&) = delete;

    /// Goes on with another set-up of the same model; a pull and a kept ghost end if nodes come or go. During
    /// a comparison the reduced run goes on from the reference's state, so that the error shown is that of
    /// the new basis and not a legacy of the old.
    void adopt(std::shared_ptr<const Setup> setup);
    /// The estimator belongs to the present set-up. Until it comes, the last estimate stays.
    void setEstimator(std::shared_ptr<const ErrorEstimator> estimator);
    /// The reference is advanced on another thread meanwhile. Throws BlowUp.
    void advanceTo(double time);
    void addGust(double duration);
    /// Releases the structure from rest in a shape. Returns false if there is no such shape.
    bool release(const ShownResult& shape);
    /// Starts, moves or ends a drag. A node moves only once it is among the basis's static nodes.
    void pull(const std::optional<Pull>& pull);
    /// Breaks the member with this number. Returns false if there is none, or if the geometry is not
    /// nonlinear.
    bool breakMember(std::int64_t number);

    /// A copy of the run goes on as a ghost, which gusts reach and edits do not.
    void keep();
    void forget();
    /// While on, snapshots have the largest force that each bar has met.
    void trackPeaks(bool on);
    /// From now on, the snapshots of a large model may be made in single precision.
    void drawQuickly() { quickSnapshots_.emplace(); }

    /// While on, snapshots have the reactions.
    void trackReactions(bool on) { tracksReactions_ = on; }
    /// Shows the history's sample at or before `time`. The next step or edit goes on from there with the
    /// present set-up, and forgets what came after. A time past the last sample returns to the present.
    void lookBack(double time);

    /// The time and the set-up are those of the instant that is shown.
    [[nodiscard]] double time() const { return past_ ? past_->sample->time : latestTime(); }
    [[nodiscard]] const std::shared_ptr<const Setup>& setup() const {
        return past_ ? past_->setup : main_.setup();
    }
    [[nodiscard]] double latestTime() const { return main_.simulation().time(); }
    /// How far the run and its ghosts can go in about `seconds` of the clock; at least shortestStep().
    [[nodiscard]] double reach(double seconds) const;
    /// The kept ghost has a step of its own, which may be the shorter.
    [[nodiscard]] double shortestStep() const;
    [[nodiscard]] const Simulation& simulation() const { return main_.simulation(); }
    [[nodiscard]] const History& history() const { return main_.history(); }
    /// The run that is kept, or the set-up's linear twin. It is null without either.
    [[nodiscard]] const RecordedRun* kept() const { return kept_.get(); }

    /// The set-up of the former alone, or null.
    [[nodiscard]] std::shared_ptr<const Setup> keptSetup() const {
        return kept_ && !keepsTwin_ ? kept_->setup() : nullptr;
    }
    /// Null once it has outgrown its memory.
    [[nodiscard]] const std::shared_ptr<const EventLog>& events() const { return events_; }
    [[nodiscard]] std::optional<double> estimate() const { return readings_.estimate; }
    /// The estimate covers the run since its last edit.
    [[nodiscard]] ErrorEstimate overallEstimate() const {
        return estimate_ ? estimate_->overall() : ErrorEstimate{};
    }
    /// It also counts this instant in the errors.
    Snapshot snapshot();

private:
    void restartReadings();
    void resume();
    void followLinearTwin();
    void record(Event event);
    void observe(const History::Sample& sample);
    void raisePeaks(const State& state);
    Snapshot withRunData(Snapshot snapshot, const std::shared_ptr<const Setup>& setup, const State& state,
                         const Excitation& excitation);
    Snapshot snapshotOfThePast(const RecordedRun::Checkpoint& checkpoint);
    [[nodiscard]] double memorySince(double& lastTime, double time) const;

    RecordedRun main_;
    std::unique_ptr<RecordedRun> kept_;
    double keptAt_ = -1;  ///< It is negative if the ghost has run from the start.
    bool keepsTwin_ = false;
    double keptSecondsPerStep_ = 0;
    std::optional<Simulation> reference_;
    std::optional<RecordedRun::Checkpoint> past_;
    std::shared_ptr<const EventLog> events_ = std::make_shared<EventLog>();
    std::size_t initialEvents_ = 0;  ///< So many events set the run up.
    std::size_t logBytes_ = 0;
    bool tracksPeaks_ = false;
    bool tracksReactions_ = false;
    ReactionMeter reactionMeter_;
    std::optional<QuickSnapshots> quickSnapshots_;
    std::vector<double> swings_;
    Vector peaks_;
    double peaksSince_ = 0;
    std::shared_ptr<const ErrorEstimator> estimator_;
    std::optional<RunningEstimate> estimate_;
    double estimatedAt_ = 0;
    double comparedAt_ = 0;
    Readings readings_;
};

/// Gives Snapshot::swings: for each group, the larger of `before` and its swing in this snapshot.
std::vector<double> swingsOf(const CoupledModel& model, const Snapshot& snapshot, std::vector<double> before);

/// Adds a ghost to the snapshot, and notes how far the two are apart.
void attachGhost(Snapshot& snapshot, const Vector& shown, const Vector& given);

}  // namespace sway
