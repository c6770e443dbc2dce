#include "ui/window/stability_messages.h"

#include "core/analysis/statics.h"
#include "core/model/defaults.h"
#include "ui/panels/widgets.h"

namespace sway {

namespace {

/// A stiff structure is played slowly for its vibration, and would then take minutes to fall. It is empty if
/// the present speed will do.
std::optional<double> speedForFall(Session& session) {
    const Scene& scene = session.scene();
    const double fall =
        std::sqrt(2 * scene.truss().bounds().size() / usual<GravityLoad>(unitsOf(scene)).acceleration);
    const double speed = fall > 0 ? std::min(1.0, roundDown125(fall / 3)) : 0;
    return session.playback().display().speed < 0.3 * speed ? std::optional(speed) : std::nullopt;
}

}  // namespace

Banners::Action goingNonlinear(Session& session) {
    return {"Use nonlinear geometry", [&session] { session.setGeometry(Geometry::Nonlinear); }};
}

Banners::Action lettingFall(Session& session) {
    return {"Let it fall", [&session] {
                session.edit("let it fall", [speed = speedForFall(session)](Scene& scene) {
                    scene.view.speed = speed ? speed : scene.view.speed;
                    scene.geometry = Geometry::Nonlinear;
                    scene.initial = InitialState::Rest;
                    scene.view.scale.reset();
                });
                session.analyses().whenAnswered([&playback = session.playback()] {
                    playback.show(ShownResult::Kind::Run);
                    playback.reset();
                    playback.setPlaying(true);
                });
            }};
}

StabilityMessages::StabilityMessages(Session& session, Banners& banners)
    : QObject(&banners), session_(&session), banners_(&banners) {
    connect(&session.playback(), &Playback::restarted, this, [this] { banners_->withdraw("large"); });
    connect(&session, &Session::modelChanged, this, [this] {
        for (const char* key : {"large", "small", "buckled", "notes", "fall", "fallen"}) {
            banners_->withdraw(key);
        }
    });
    connect(&session.analyses(), &AnalysisQueue::safetyFound, this, &StabilityMessages::showSafety);
    connect(&session.analyses(), &AnalysisQueue::resultsChanged, this, &StabilityMessages::showSafety);
    connect(&session.playback(), &Playback::frameReady, this, [this](const PlaybackFrame& frame) {
        watchSize(frame);
        watchNotes(frame);
        watchStart(frame);
        watchCollapse(frame);
    });
}

/// The picture has the factor itself, so the message need not change with every move of a slider.
void StabilityMessages::showSafety() {
    const AnalysisQueue& analyses = session_->analyses();
    const Buckling* safety = analyses.safety();
    const bool isNonlinear = analyses.setup() && analyses.setup()->dynamics.isNonlinear();
    const bool isOfBar = safety != nullptr && safety->weakestBar && safety->weakestBar->factor < 1;
    if (analyses.problem() || (safety != nullptr && safety->safetyFactor() >= 1) ||
        (isNonlinear && !isOfBar)) {
        banners_->withdraw("buckled");
    } else if (isOfBar) {
        banners_->post("buckled", Banners::Tone::Caution,
                       "A bar is past its Euler load. A pin-jointed bar cannot bend, so the run does not "
                       "show that it buckles; a beam would.",
                       {{"Show which", [this] {
                             session_->edit("colour", [](Scene& scene) {
                                 scene.view.colour = ResultField::EulerShare;
                                 scene.view.colourLimit.reset();
                             });
                         }}});
    } else if (safety != nullptr && safety->snaps()) {
        banners_->post("buckled", Banners::Tone::Caution,
                       "These loads would make the structure snap through, which this run does not show.",
                       {goingNonlinear(*session_)});
    } else if (safety != nullptr) {
        banners_->post("buckled", Banners::Tone::Caution,
                       "These loads would buckle the structure, which this run does not show.",
                       {{"Show how", [this] { session_->playback().show(ShownResult::Kind::Buckling); }},
                        goingNonlinear(*session_)});
    }
}

void StabilityMessages::watchSize(const PlaybackFrame& frame) {
    const Scene& scene = session_->scene();
    const double size = frame.setup->scene.truss().bounds().size();
    const bool isNonlinear = frame.setup->dynamics.isNonlinear();
    if (isNonlinear) {
        banners_->withdraw("large");
    } else if (!isShape(frame.snapshot) && frame.snapshot.largestDisplacement > largeDisplacement * size &&
               !session_->analyses().hasLoadsOfOwnSize()) {
        const QString text =
            "The true displacement has passed 5% of the model's size, which is too far for linear theory.";
        if (frame.setup->structure->isUnderbraced()) {
            banners_->post("large", Banners::Tone::Caution,
                           text + " Nor can an underbraced model be checked for buckling.");
        } else {
            banners_->post("large", Banners::Tone::Caution, text, {goingNonlinear(*session_)});
        }
    }
    const Fit& fit = session_->analyses().fit();
    const bool isUnseen =
        std::max(fit.peaks.displacement, frame.snapshot.largestDisplacement) < 3e-3 * size && fit.scale > 1;
    if (!isNonlinear || scene.view.scale || scene.lesson || !isUnseen) {
        banners_->withdraw("small");
    } else if (!scene.view.grid) {
        banners_->post("small", Banners::Tone::Note,
                       "Nonlinear geometry is drawn at true scale, at which this motion is hard to see.",
                       {{"Magnify it", [this, scale = fit.scale] {
                             session_->edit("deformation scale",
                                            [&](Scene& edited) { edited.view.scale = scale; });
                         }}});
    }
}

void StabilityMessages::watchNotes(const PlaybackFrame& frame) {
    const std::optional<State>& state = frame.snapshot.state;
    const Warnings ofBasis = state && state->nonlinear ? warningsAbout(*state->nonlinear) : Warnings{};
    if (!ofBasis.empty()) {
        banners_->post("notes", Banners::Tone::Caution, QString::fromStdString(joined(ofBasis, " ")),
                       {{"Use the full model", [this] {
                             session_->edit("basis type",
                                            [](Scene& scene) { scene.basis.type = BasisType::Full; });
                         }}});
    } else if (!frame.snapshot.notes.empty()) {
        banners_->post("notes", Banners::Tone::Caution,
                       QString::fromStdString(joined(frame.snapshot.notes, " ")));
    } else if (!state || frame.setup->dynamics.model->basis->isIdentity() || !state->nonlinear ||
               frame.snapshot.time == 0) {
        banners_->withdraw("notes");
    }
}

/// A run that starts in equilibrium has already fallen as far as it will.
void StabilityMessages::watchStart(const PlaybackFrame& frame) {
    const auto wasSoAtStart = [&] {
        const History::Sample& first = *frame.history.front();
        if (std::exchange(start_, frame.history.front()).lock() != frame.history.front()) {
            startedFallen_ = first.time == 0 && first.state.nonlinear &&
                             hasLostItsShape(makeSnapshot(*first.model, first.state,
                                                          first.model->displacements(first.state)));
        }
        return startedFallen_;
    };
    if (!session_->scene().lesson && hasLostItsShape(frame.snapshot) &&
        (session_->playback().shows(ShownResult::Kind::Static) ||
         (frame.snapshot.title.empty() && !frame.history.empty() && wasSoAtStart()))) {
        banners_->post("fallen", Banners::Tone::Note,
                       "This is where its loads take it, far from the shape that was drawn.",
                       {lettingFall(*session_)});
    } else {
        banners_->withdraw("fallen");
    }
}

void StabilityMessages::watchCollapse(const PlaybackFrame& frame) {
    const std::optional<double> speed =
        frame.snapshot.law.breaks && frame.snapshot.title.empty() ? speedForFall(*session_) : std::nullopt;
    if (!speed) {
        banners_->withdraw("fall");
    } else {
        banners_->post("fall", Banners::Tone::Note, "At this speed, a fall takes a long time.",
                       {{"Speed it up", [this, speed] {
                             session_->edit("speed", [&](Scene& edited) { edited.view.speed = speed; });
                         }}});
    }
}

}  // namespace sway
