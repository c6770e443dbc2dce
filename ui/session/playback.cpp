#include "ui/session/playback.h"

#include <utility>

#include "core/analysis/influence.h"
#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/model/paths.h"
#include "ui/picture/camera.h"
#include "ui/session/background_task.h"

namespace sway {
namespace {

/// A hinge, an undone weld or a step of drawing can leave a mechanism. The old curves and forces would then
/// pass for its own.
bool isOutdatedFrame(const Snapshot& snapshot, const Scene& scene, const std::optional<Problem>& problem) {
    return problem && (scene.view.grid || (problem->kind == Problem::Kind::Mechanism &&
                                           (snapshot.hasBeams() || hasBeams(scene))));
}

}  // namespace

Playback::Playback(const Document& document, const AnalysisQueue& analyses)
    : document_(&document),
      analyses_(&analyses),
      worker_([this] { post(this, [this] { deliverFrame(); }); }) {
    stall_.setSingleShot(true);
    connect(&stall_, &QTimer::timeout, this, [this] {
        if (playing_ && frame_.setup && shows(ShownResult::Kind::Run) && !problem() && frameIsDrawn_) {
            frame_.pace = 0;
            emit frameReady(frame_);
        }
    });
    connect(analyses_, &AnalysisQueue::answered, this, &Playback::adoptSetup);
    connect(analyses_, &AnalysisQueue::estimatorReady, this,
            [this](const auto& result) { worker_.setEstimator(result.setup, result.estimator); });
    connect(analyses_, &AnalysisQueue::provisionalReady, this, [this](const auto& provisional) {
        if (!needsRestart_ && shows(ShownResult::Kind::Run)) {
            worker_.adopt(provisional, false);
            playsProvisional_ = true;
        }
    });
    connect(analyses_, &AnalysisQueue::cancelled, this, [this] {
        if (std::exchange(playsProvisional_, false)) {
            worker_.adopt(analyses_->setup(), false);
        }
    });
}

/// Scales that were set for the scene's loads would not suit a placed one, but those set since then do.
Display Playback::displayIn(const Setup* setup) const {
    ViewSettings view = document_->scene().view;
    if (placedLoad() == nullptr) {
        Display display = displayFor(view, analyses_->fit(), setup);
        display.scale = shownResult_.isShape() ? display.shapeScale.value_or(display.scale) : display.scale;
        // A linear run that falls behind says so only under the view, since its steps are the user's choice.
        const bool isSlow =
            playing_ && frame_.pace < 0.9 && setup != nullptr && setup->dynamics.isNonlinear();
        display.pace = isSlow ? frame_.pace : 1;
        return display;
    }
    for (const auto scale : {&ViewSettings::scale, &ViewSettings::colourLimit}) {
        view.*scale = view.*scale == placement_.scene.view.*scale ? std::nullopt : view.*scale;
    }
    return displayFor(view, placement_.fit, setup);
}

void Playback::followEdit(const Scene& before, const Scene& after) {
    if (shows(ShownResult::Kind::OnPath) && !sameButForView(before, after)) {
        returnToRun();
    }
    if (!before.hasNodesOf(after)) {
        takeLoadAway();
        frame_ = {};
        failure_.reset();
    }
    // A drawing is shown in equilibrium for as long as nothing would move it.
    if (!before.isEditOf(after)) {
        show(after.view.grid && !after.lesson && hasSteadyLoads(after) ? ShownResult::Kind::Static
                                                                       : ShownResult::Kind::Run);
        setPlaying(true);
    } else if (after.view.grid && hasSteadyLoads(before) && !hasSteadyLoads(after)) {
        returnToRun();
        setPlaying(true);
    }
    // A click on a small model shows a free-body diagram at once, and that needs the reactions.
    worker_.track(after.view.colour == ResultField::PeakForce,
                  after.view.reactions || after.view.freeBody || isSmall(after.truss()));
    if (startsComparison(before, after)) {
        const bool isStatic = after.compare.result && after.compare.result->isStatic();
        show(isStatic ? ShownResult::Kind::Static : ShownResult::Kind::Run);
    }
    updateRate();
}

void Playback::adoptSetup(bool restart) {
    failure_.reset();
    if (isOutdatedFrame(frame_.snapshot, document_->scene(), problem())) {
        frame_ = {};
    }
    if (canRun()) {
        if (const Setup& setup = *analyses_->setup();
            placedLoad() != nullptr &&
            (!setup.scene.hasNodesOf(placement_.scene) || !reasonAgainstInfluence(setup).empty() ||
             faultOfPath(setup.scene.truss(), placedLoad()->path))) {
            takeLoadAway();
        }
        if (shownResult_.isShape() && !shows(ShownResult::Kind::Buckling) &&
            shownResult_.index >= shapeCount(*analyses_->setup(), shownResult_.kind)) {
            show(ShownResult::Kind::Run);
        }
        // A run that has not begun starts from the drawing as it now is, and not from its first state.
        const bool awaitsStart = document_->scene().view.grid && !hasRun_ && !isPulled_;
        restart = std::exchange(needsRestart_, false) || restart || awaitsStart;
        hasRun_ = hasRun_ && !restart;
        worker_.adopt(analyses_->setup(), restart);
        awaitsFrame_ = true;
        playsProvisional_ = false;
        if (restart) {
            emit restarted();
        }
    }
    updateRate();
}

void Playback::deliverFrame() {
    std::optional<PlaybackFrame> frame = worker_.take();
    const std::shared_ptr<const Setup> setup = analyses_->setup();
    if (!frame || !setup || !frame->setup || !frame->setup->scene.hasNodesOf(setup->scene) ||
        isOutdatedFrame(frame->snapshot, document_->scene(), problem())) {
        return;
    }
    awaitsFrame_ = awaitsFrame_ && frame->setup != setup && frame->snapshot.time >= frame->latestTime;
    if (!frame->error.empty()) {
        if (frame->setup != setup) {
            return;
        }
        setFailure(Problem{frame->blewUp ? Problem::Kind::BlowUp : Problem::Kind::Other, frame->error});
    }
    if (isCatchingUp() && !frameIsDrawn_ && playing_ && !problem() && frame->setup == frame_.setup) {
        return;  // The view is waiting for the edit, and each panel's update would repaint the whole window.
    }
    if (!frame->snapshot.displacements.empty() || !frame->snapshot.linkage.bodies.empty()) {
        frameIsDrawn_ = false;
        hasRun_ = frame->latestTime > 0;
        frame_ = std::move(*frame);
        frame_.setup->dynamics.isNonlinear() ? stall_.start(std::chrono::seconds(1)) : stall_.stop();
        emit frameReady(frame_);
    }
}

void Playback::noteDrawn() {
    frameIsDrawn_ = true;
    emit frameDrawn();
}

void Playback::setFailure(std::optional<Problem> failure) {
    failure_ = std::move(failure);
    needsRestart_ = failure_.has_value();
    emit failureChanged();
}

void Playback::updateRate() {
    worker_.setRate(playing_ && canRun() ? display().speed : 0);
}

void Playback::setPlaying(bool playing) {
    playing_ = playing;
    updateRate();
    emit playingChanged();
}

void Playback::togglePlaying() {
    const bool isStatic = showsEquilibrium();
    if (isStatic) {
        show(ShownResult::Kind::Run);
    }
    setPlaying(isStatic || !playing_);
}

void Playback::step() {
    setPlaying(false);
    if (!problem()) {
        worker_.step();
    }
}

void Playback::reset() {
    worker_.reset();
    if (hasBlownUp()) {
        setFailure(std::nullopt);
        updateRate();
    }
    emit restarted();
}

void Playback::gust() {
    if (const auto& setup = analyses_->setup()) {
        show(ShownResult::Kind::Run);
        // A gust of about one period sways a structure most.
        worker_.postToRun([duration = setup->period](LiveRun& run) { run.addGust(duration); });
        setPlaying(true);
    }
}

void Playback::breakMember(std::int64_t number) {
    if (canRun()) {
        returnToRun();
        worker_.postToRun([number](LiveRun& run) { run.breakMember(number); });
        hasRun_ = true;
        setPlaying(true);
    }
}

void Playback::lookBack(double time) {
    returnToRun();
    setPlaying(false);
    worker_.postToRun([time](LiveRun& run) { run.lookBack(time); });
    if (hasBlownUp() && time < frame_.latestTime) {
        setFailure(std::nullopt);  // It can go on from before that.
    }
}

void Playback::pull(std::optional<Pull> pull) {
    isPulled_ = pull.has_value();
    if (pull) {
        assertThat(canRun(), "only a run is pulled");
        pull->period = analyses_->setup()->period;
        returnToRun();
    }
    if (pull && !playing_) {
        setPlaying(true);
    }
    worker_.postToRun([pull](LiveRun& run) { run.pull(pull); });
}

void Playback::returnToRun() {
    if (!shows(ShownResult::Kind::Run)) {
        show(ShownResult::Kind::Run);
    }
}

void Playback::show(ShownResult::Kind kind, Index index) {
    shownResult_ = {.kind = kind, .index = index};
    if (shownResult_.isShape()) {
        const Fit& fit = analyses_->fit();
        shownResult_.amplitude =
            amplitudeToShow(document_->scene().truss(), fit.peaks.displacement, fit.scale);
        setPlaying(true);
    }
    worker_.show(shownResult_);
    emit shownResultChanged();
}

void Playback::placeLoad(const MovingLoad& load, const Fit& fit) {
    if (!canRun() || !analyses_->setup()->scene.hasNodesOf(document_->scene())) {
        return;
    }
    if (placedLoad() == nullptr) {
        placement_.scene = document_->scene();
        placement_.shownBefore =
            shows(ShownResult::Kind::Static) ? shownResult_.kind : ShownResult::Kind::Run;
    }
    placement_.fit = fit;
    shownResult_ = {.kind = ShownResult::Kind::Static, .loads = share(Loads{{load}})};
    worker_.show(shownResult_);
    emit shownResultChanged();
}

void Playback::slideLoad(double distance) {
    if (placedLoad() != nullptr) {
        MovingLoad load = *placedLoad();
        load.at = distance;
        placeLoad(load, placement_.fit);
    }
}

void Playback::takeLoadAway() {
    if (placedLoad() != nullptr) {
        show(placement_.shownBefore);
    }
}

void Playback::showOnPath(const Shared<PathPoint>& point) {
    shownResult_ = {.kind = ShownResult::Kind::OnPath, .point = point};
    worker_.show(shownResult_);
    emit shownResultChanged();
}

void Playback::startFromShownResult() {
    worker_.startFromShownResult();
    show(ShownResult::Kind::Run);
    setPlaying(true);
}

}  // namespace sway
