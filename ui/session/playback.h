#pragma once

#include <QTimer>

#include "ui/session/analysis_queue.h"
#include "ui/session/playback_worker.h"

namespace sway {

/// Plays the newest set-up of the analysis queue, and hands its frames to the view. It only reads the
/// document and the queue.
class Playback : public QObject {
    Q_OBJECT

public:
    Playback(const Document& document, const AnalysisQueue& analyses);

    /// The newest frame of the open model. It is empty until there is one.
    [[nodiscard]] const PlaybackFrame& frame() const { return frame_; }
    [[nodiscard]] const ShownResult& shownResult() const { return shownResult_; }
    [[nodiscard]] bool shows(ShownResult::Kind kind) const { return shownResult_.kind == kind; }
    [[nodiscard]] Display display() const { return displayIn(analyses_->setup().get()); }
    [[nodiscard]] Display displayIn(const Setup* setup) const;
    /// The load of an influence line, or null unless the static response to that is shown.
    [[nodiscard]] const MovingLoad* placedLoad() const {
        return shownResult_.loads ? shownResult_.loads->front().moving() : nullptr;
    }
    /// Whether an equilibrium stands still in place of the run.
    [[nodiscard]] bool showsEquilibrium() const {
        return shows(ShownResult::Kind::Static) || shows(ShownResult::Kind::OnPath);
    }
    [[nodiscard]] PresentMotion presentMotion() const {
        return {shows(ShownResult::Kind::Static),
                frame_.snapshot.state ? frame_.setup->dynamics.model : nullptr,
                frame_.snapshot.state.value_or(State{})};
    }
    [[nodiscard]] bool isPlaying() const { return playing_; }
    /// Why nothing moves: the run has failed, or the scene has no set-up.
    [[nodiscard]] const std::optional<Problem>& problem() const {
        return failure_ ? failure_ : analyses_->problem();
    }
    [[nodiscard]] bool canRun() const { return analyses_->setup() && !problem(); }
    [[nodiscard]] bool hasBlownUp() const { return failure_ && failure_->kind == Problem::Kind::BlowUp; }
    /// Whether an edit has yet to reach the frames.
    [[nodiscard]] bool isCatchingUp() const { return analyses_->isBusy() || awaitsFrame_; }
    /// Whether frame() follows all that the run has been told, such as a pause.
    [[nodiscard]] bool showsLastCommand() const { return frame_.commands == worker_.commandsGiven(); }

    void setPlaying(bool playing);
    /// From the static response, it goes back to the run.
    void togglePlaying();
    void step();
    void reset();
    void gust();
    /// Breaks the member with this number, if the run is nonlinear, and plays on.
    void breakMember(std::int64_t number);
    /// Pauses, and shows the run as it was. It goes on from there, under the present scene.
    void lookBack(double time);
    /// Keeps this run as a ghost, or drops the one that is kept.
    void keep(bool kept) { worker_.postToRun(kept ? &LiveRun::keep : &LiveRun::forget); }
    /// Starts, moves or ends a drag, and sets its period. Only ending one is allowed unless canRun().
    void pull(std::optional<Pull> pull);
    /// Shows the run, the static response, or a mode or basis vector by its index.
    void show(ShownResult::Kind kind, Index index = 0);
    /// Shows the static response to this load alone, at the scales of `fit`. It must suit the newest set-up.
    void placeLoad(const MovingLoad& load, const Fit& fit);
    /// Moves any such load to a distance along its path.
    void slideLoad(double distance);
    /// Goes back from any such load to what was shown before.
    void takeLoadAway();
    /// Shows an equilibrium of a path that was traced for the newest set-up's structure.
    void showOnPath(const Shared<PathPoint>& point);
    void startFromShownResult();
    /// Starts afresh for another model, and follows the scene's view settings.
    void followEdit(const Scene& before, const Scene& after);
    /// The view calls it once a frame is on the screen.
    void noteDrawn();

Q_SIGNALS:
    void frameReady(const sway::PlaybackFrame& frame);
    /// The view is about to draw the newest frame. What changes now reaches the screen together with it.
    void aboutToDraw();
    void frameDrawn();
    void playingChanged();
    void restarted();
    void shownResultChanged();
    /// The run has failed, or can go on again.
    void failureChanged();

private:
    void adoptSetup(bool restart);
    void deliverFrame();
    void setFailure(std::optional<Problem> failure);
    void returnToRun();
    void updateRate();

    const Document* document_;
    const AnalysisQueue* analyses_;
    PlaybackFrame frame_;
    ShownResult shownResult_;
    struct Placement {
        Fit fit;
        Scene scene;  ///< As it was when the load was first placed.
        ShownResult::Kind shownBefore = ShownResult::Kind::Run;
    } placement_;
    std::optional<Problem> failure_;
    bool playing_ = true;
    bool needsRestart_ = false;  ///< The run has failed, so the next set-up cannot go on from it.
    bool hasRun_ = false;        ///< Its time has left 0.
    bool isPulled_ = false;
    bool awaitsFrame_ = false;
    bool frameIsDrawn_ = true;
    bool playsProvisional_ = false;
    QTimer stall_;           ///< It runs out if a nonlinear run gives no frame for a while.
    PlaybackWorker worker_;  ///< It comes last, so that its thread ends before the rest goes.
};

}  // namespace sway
