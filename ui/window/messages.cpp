#include "ui/window/messages.h"

#include <algorithm>
#include <utility>

#include "core/analysis/statics.h"
#include "core/base/text.h"
#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/model/welding.h"
#include "ui/panels/widgets.h"
#include "ui/window/stability_messages.h"

namespace sway {

using enum Banners::Tone;

Messages::Messages(Session& session, Banners& banners, Remedies remedies)
    : QObject(&banners), session_(&session), banners_(&banners), remedies_(std::move(remedies)) {
    const auto forgetMotion = [this] {
        stoppedDrift_ = offeredFit_ = false;
        banners_->withdraw("drift");
    };
    connect(&session.playback(), &Playback::restarted, this, forgetMotion);
    connect(&session, &Session::modelOpened, this, [this, forgetMotion] {
        forgetMotion();
        told_.clear();
        toldOfUnderbracing_ = false;
        for (const char* key : {"problem", "qualitative", "warnings", "file", "remark", "fit", "findings"}) {
            banners_->withdraw(key);
        }
    });
    const auto showResults = [this, forgetMotion] {
        if (!session_->playback().frame().setup) {
            forgetMotion();
        }
        if (!session_->welder().isBusy()) {
            showProblem();
            showWarnings();
        }
    };
    connect(&session.welder().trial(), &BackgroundTask::busyChanged, this, [this, showResults] {
        if (!session_->analyses().isBusy()) {
            showResults();
        }
    });
    connect(&session.welder(), &Welder::welded, this, [this](const QString& note) {
        weldNote_ = note;
        toldOfUnderbracing_ = false;
    });
    connect(&session.document(), &Document::changed, this, [this] {
        weldNote_.reset();
        offeredFit_ = offeredFit_ && !isDrawing_;
        banners_->withdraw("welded");  // Its button would undo something else.
    });
    connect(&session.analyses(), &AnalysisQueue::resultsChanged, this, showResults);
    connect(&session.playback(), &Playback::failureChanged, this, showResults);
    connect(&session.drawing(), &DrawingMode::changed, this, [this] {
        const bool isOpen = session_->drawing().options().isOpen;
        if (std::exchange(isDrawing_, isOpen) != isOpen && !session_->isBusy()) {
            showProblem();
            showFindings();
        }
    });
    connect(&session.analyses(), &AnalysisQueue::fitted, this, [this] {
        offeredFit_ = offeredFit_ && isDrawing_;
        banners_->withdraw("fit");
    });
    connect(&session.playback(), &Playback::frameReady, this, &Messages::watchDisplacement);
    connect(&session, &Session::remarked, this, [this](const QString& message) {
        banners_->withdraw("remark");
        banners_->post("remark", Reply, message);
    });
    connect(&session.document().history(), &QUndoStack::canRedoChanged, this, [this](bool undone) {
        if (undone) {
            banners_->withdraw("remark");  // it may be about what was undone
        }
    });
    connect(&session.loader(), &FileLoader::failed, this,
            [this](const QString& message) { showOpenFailure(message, {}); });
    connect(&session.loader(), &FileLoader::needsImportChoices, this, &Messages::showOpenFailure);
    connect(&session.analyses(), &AnalysisQueue::diagnosisChanged, this, &Messages::showFindings);
}

void Messages::showOpenFailure(const QString& message, const std::vector<std::filesystem::path>& files) {
    std::vector<Banners::Action> actions;
    if (!files.empty()) {
        actions.push_back({"Import by hand…", [this, files] { remedies_.import(files); }});
    }
    banners_->withdraw("file");
    banners_->post("file", Error, "Not opened. " + message, actions);
}

void Messages::showFindings() {
    if (!session_->analyses().diagnosis()) {
        return;
    }
    // Frames that stand side by side, each on its own supports, are no fault.
    const bool isStandingFrame = hasBeams(session_->scene()) && session_->analyses().structure()->factor;
    std::vector<std::string> faults;
    for (const Finding& finding : session_->analyses().diagnosis()->findings) {
        const bool isHarmless = isStandingFrame && finding.kind == Finding::Kind::Pieces;
        if (finding.repair && !isHarmless && !session_->analyses().isUnderbraced()) {
            faults.push_back(lowercase(titleOf(finding.kind)));
        }
    }
    if (faults.empty() || isDrawing_) {
        banners_->withdraw("findings");
    } else {
        banners_->post("findings", Caution, qFormatted("The model has {}.", joined(faults)),
                       {{"Show and repair", [this] {
                             remedies_.showCheck();
                             banners_->withdraw("findings");
                         }}});
    }
}

std::vector<Banners::Action> Messages::welding() const {
    if (!canBeWelded(session_->scene())) {
        return {};
    }
    return {{"Make the joints rigid", [this] { session_->welder().weld(); }}};
}

Banners::Action Messages::undoing() const {
    return {"Undo", [this] { session_->document().history().undo(); }};
}

void Messages::showProblem() {
    const std::optional<Problem>& problem = session_->playback().problem();
    // A structure that is still being drawn is no error, and the palette says what is loose.
    if (!problem || (isDrawing_ && (problem->kind == Problem::Kind::Mechanism ||
                                    session_->scene().truss().barCount() == 0))) {
        banners_->withdraw("problem");
        return;
    }
    QString text = asSentence(QString::fromStdString(problem->message));
    std::vector<Banners::Action> actions =
        problem->kind == Problem::Kind::Mechanism ? welding() : std::vector<Banners::Action>{};
    if (session_->document().history().canUndo()) {
        actions.push_back(undoing());
    }
    const auto& structure = session_->analyses().structure();
    if (problem->kind == Problem::Kind::Buckled) {
        actions.push_back(goingNonlinear(*session_));
    } else if (problem->kind == Problem::Kind::BlowUp) {
        banners_->withdraw("warnings");
        actions.push_back({"Watch again", [this] { session_->playback().reset(); }});
    } else if (problem->kind == Problem::Kind::Cancelled) {
        actions.push_back({"Resume", [this] { session_->analyses().submit(); }});
    } else if (problem->kind == Problem::Kind::Mechanism && structure &&
               methodOf(session_->scene().basis.type).needsStableTruss) {
        if (!structure->isUnderbraced()) {
            text = qFormatted("The {} has {} (ringed in amber). Add supports, or:", structure->noun(),
                              structure->describeMechanisms());
            actions.push_back({"See it move", remedies_.showCheck});
            actions.push_back(lettingFall(*session_));
        }
        actions.push_back({"Animate anyway (qualitative)", [this] {
                               session_->edit("animate anyway",
                                              [](Scene& scene) { scene.basis.type = BasisType::Polynomial; });
                           }});
    }
    banners_->post("problem", Error, text, actions);
    banners_->withdraw("qualitative");
}

void Messages::showWarnings() {
    const auto& setup = session_->analyses().setup();
    if (!setup || session_->playback().problem()) {
        return;
    }
    const std::string qualitative =
        setup->isQualitative() ? explainQualitative(*setup->structure, setup->dynamics.model->basis->type)
                               : "";
    if (qualitative.empty()) {
        banners_->withdraw("qualitative");
    } else if (!setup->structure->isUnderbraced() || !std::exchange(toldOfUnderbracing_, true)) {
        banners_->post("qualitative", Caution, QString::fromStdString(qualitative), welding());
    }
    const CoupledModel& model = *setup->dynamics.model;
    if (!model.hasMechanism() && std::exchange(stoppedDrift_, false)) {
        banners_->withdraw("drift");
        session_->playback().reset();  // it had drifted far away
        session_->playback().setPlaying(true);
    }
    if (std::ranges::any_of(showing_, [&](const std::string& warning) {
            return std::ranges::count(setup->warnings, warning) == 0;
        })) {
        banners_->withdraw("warnings");  // it no longer holds
        showing_.clear();
    }
    Warnings fresh = setup->warnings;
    // The basis panel tells of a split pair of modes, without a banner at every other size.
    std::erase(fresh, explainSplit(model.ownSize()));
    std::erase_if(fresh, [&](const std::string& warning) {
        return warning == qualitative || std::ranges::count(told_, warning) > 0;
    });
    const std::optional<QString> weldNote = std::exchange(weldNote_, std::nullopt);
    if (weldNote || !fresh.empty()) {
        std::vector<Banners::Action> actions;
        if (weldNote) {
            actions.push_back(undoing());
            banners_->withdraw("warnings");
        }
        if (!setup->scene.source.files.empty() && setup->scene.modelId() != toldOf_) {
            actions.push_back({"Correct the import…", remedies_.correctImport});
        }
        toldOf_ = setup->scene.modelId();
        append(told_, fresh);
        // A note on guessed loads stays true after an edit has written them into the scene.
        Warnings aboutLoads;
        loadsOf(session_->analyses().sceneOfSetup(), &aboutLoads);
        showing_ = fresh;
        std::erase_if(showing_,
                      [&](const auto& warning) { return std::ranges::count(aboutLoads, warning) > 0; });
        const QString text = weldNote.value_or("") + " " + QString::fromStdString(joined(fresh, " "));
        banners_->post(weldNote ? "welded" : "warnings", weldNote ? Reply : Note, text.trimmed(), actions);
    }
}

void Messages::watchDisplacement(const PlaybackFrame& frame) {
    const double size = frame.setup->scene.truss().bounds().size();
    const double displacement = frame.snapshot.largestDisplacement;
    if (frame.setup->dynamics.isNonlinear()) {
        return;  // It is drawn as it is, and may fall as far as it likes.
    }
    const bool drifts = frame.setup->dynamics.model->hasMechanism();
    const std::optional<double>& scale = session_->scene().view.scale;
    const double fitted = session_->analyses().fit().peaks.displacement;

    if (!drifts && !offeredFit_ && !session_->analyses().isBusy() && !isShape(frame.snapshot) &&
        (scale ? displacement * *scale > 0.4 * size : displacement > 3 * fitted) &&
        frame.setup->dynamics.step <= frame.setup->dynamics.stability.limit()) {
        offeredFit_ = true;
        if (isDrawing_ && !scale) {
            session_->analyses().submit(/*fit=*/true);
            return;
        }
        banners_->post("fit", Note, "The motion has outgrown the deformation scale and the colour bar.",
                       {{"Fit them", [this] {
                             session_->refit();
                             banners_->withdraw("fit");
                         }}});
    }
    if (drifts && !stoppedDrift_ && session_->playback().isPlaying() &&
        displacement * session_->playback().display().scale > 0.6 * size) {
        stoppedDrift_ = true;
        session_->playback().setPlaying(false);
        banners_->post("drift", Caution,
                       "Paused: nothing resists the mechanism, so it would drift out of the picture.",
                       {{"Watch again", [this] {
                             session_->playback().reset();
                             session_->playback().setPlaying(true);
                         }}});
    }
}

}  // namespace sway
