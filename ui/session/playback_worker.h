#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "core/playback/shown_results.h"

namespace sway {

/// What the run shows at one instant, with all that the plots and an export need of its past.
struct PlaybackFrame {
    Snapshot snapshot;
    std::shared_ptr<const Setup> setup;      ///< The snapshot belongs to it.
    History::Samples history;                ///< It ends at the snapshot's time.
    History::Samples keptHistory;            ///< It is empty unless a run is kept as a ghost.
    std::shared_ptr<const Setup> keptSetup;  ///< It is that run's, or null.
    std::shared_ptr<const EventLog> events;  ///< It is null once it is too long to replay.
    double latestTime = 0;                   ///< The run has got this far.
    double pace = 1;             ///< It has lately reached this part of the speed that was asked for.
    std::uint64_t commands = 0;  ///< This many commands came before it.
    std::string error;           ///< If it is not empty, the run has stopped.
    bool blewUp = false;         ///< After any other error there is no snapshot and no history.

    [[nodiscard]] bool isInThePast() const { return snapshot.title.empty() && snapshot.time < latestTime; }
};

/// The thread behind the Playback. It owns the run, keeps it in step with the clock, and publishes a frame
/// whenever the last one has been taken. Every call returns at once.
class PlaybackWorker {
public:
    /// `notify` is called on the worker thread when there is something to take.
    explicit PlaybackWorker(std::function<void()> notify);

    /// Goes on with another set-up. The motion carries over, unless `restart` is set or the new step is too
    /// short to count from the present time.
    void adopt(std::shared_ptr<const Setup> setup, bool restart);
    /// Has no effect if the run has moved on from `setup`.
    void setEstimator(std::shared_ptr<const Setup> setup, std::shared_ptr<const ErrorEstimator> estimator);
    /// In simulated seconds per second; 0 pauses.
    void setRate(double rate);
    /// The run waits while something else is shown.
    void show(const ShownResult& shownResult);
    /// Lets the run go on from the shape that is shown.
    void startFromShownResult();
    void step();
    void reset();
    /// Calls `command` on the worker's thread, unless there is no run.
    void postToRun(std::function<void(LiveRun&)> command);
    /// Sets what frames have beside the displacements and forces.
    void track(bool peaks, bool reactions);

    std::optional<PlaybackFrame> take();
    [[nodiscard]] std::uint64_t commandsGiven() const { return commandsGiven_; }

private:
    void post(std::function<void()> command);
    void work(const std::stop_token& quit);
    /// False if it failed, which stops the run and is published.
    bool attempt(const std::function<void()>& command);
    /// Gives up `work` if it has kept a command waiting for long. It must be safe to call again.
    void interruptibly(const std::function<void()>& work) const;
    void restart();
    void updateShape();
    void advance(double seconds);
    PlaybackFrame makeFrame();
    void publish(PlaybackFrame frame);

    std::function<void()> notify_;

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::vector<std::function<void()>> commands_;
    std::optional<PlaybackFrame> frame_;
    bool taken_ = false;
    std::atomic<std::uint64_t> commandsGiven_ = 0;

    // Only the worker's thread uses these.
    std::shared_ptr<const Setup> setup_;
    std::shared_ptr<const ErrorEstimator> estimator_;
    std::unique_ptr<LiveRun> run_;
    bool tracksPeaks_ = false;
    bool tracksReactions_ = false;
    ShownResult shownResult_;
    std::optional<Shape> shape_;
    bool shapeIsStale_ = false;
    double cycles_ = 0;  ///< The shape that is shown has vibrated this often.
    double rate_ = 0;
    struct Pace {
        double asked = 0;  ///< The simulated time that was due since `share` was last found.
        double reached = 0;
        double share = 1;
    } pace_;
    std::uint64_t commandsDone_ = 0;
    bool unpublished_ = false;
    bool urgent_ = false;  ///< An edit does not wait for the next tick.

    std::jthread thread_;  ///< It comes last, so that it ends before the rest goes.
};

}  // namespace sway
