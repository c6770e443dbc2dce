#include "ui/window/messages.h"

#include <algorithm>
#include <format>

#include "core/model/text.h"
#include "core/study/statics.h"

namespace sway {

using enum Banners::Tone;

Messages::Messages(Session& session, Banners& banners)
    : QObject(&banners), session_(&session), banners_(&banners) {
    const auto forgetMotion = [this] {
        warnedOfSize_ = stoppedDrift_ = false;
        banners_->withdraw("large");
        banners_->withdraw("drift");
    };
    connect(&session, &Session::restarted, this, forgetMotion);
    connect(&session, &Session::modelChanged, this, [this, forgetMotion] {
        forgetMotion();
        told_.clear();
        for (const char* key : {"problem", "qualitative", "warnings", "file"}) {
            banners_->withdraw(key);
        }
    });
    connect(&session, &Session::resultsChanged, this, [this] {
        showProblem();
        showWarnings();
    });
    connect(&session, &Session::frameReady, this, &Messages::watchDisplacement);
    connect(&session, &Session::openFailed, this, [this](const QString& message) {
        banners_->withdraw("file");
        banners_->post("file", Error, "Not opened. " + message);
    });
}

void Messages::showProblem() {
    const std::optional<Session::Problem>& problem = session_->problem();
    if (!problem) {
        banners_->withdraw("problem");
        return;
    }
    QString text = asSentence(problem->message);
    std::vector<Banners::Action> actions;
    if (session_->document().history().canUndo()) {
        actions.push_back({"Undo", [this] { session_->document().history().undo(); }});
    }
    const auto& structure = session_->structure();
    if (problem->kind == Session::Problem::Kind::Cancelled) {
        actions.push_back({"Resume", [this] { session_->rebuild(); }});
    } else if (problem->kind == Session::Problem::Kind::Mechanism && structure &&
               methodOf(session_->scene().basis.type).needsStableTruss) {
        text = QString::fromStdString(
            std::format("The truss has {}{}. Add supports, or:", structure->describeMechanisms(),
                        structure->isDrawing() ? "" : " (shown in red)"));
        actions.push_back({"Animate anyway (qualitative)", [this] {
                               session_->document().edit("animate anyway", [](Scene& scene) {
                                   scene.basis.type = BasisType::Polynomial;
                               });
                           }});
    }
    banners_->post("problem", Error, text, actions);
    banners_->withdraw("qualitative");
}

void Messages::showWarnings() {
    const auto& setup = session_->setup();
    if (!setup || session_->problem()) {
        return;
    }
    const std::string qualitative = setup->isQualitative() ? explainQualitative(*setup->structure) : "";
    if (qualitative.empty()) {
        banners_->withdraw("qualitative");
    } else if (!setup->structure->isDrawing() || std::ranges::count(told_, "drawing") == 0) {
        banners_->post("qualitative", Caution, QString::fromStdString(qualitative));
        told_.emplace_back(setup->structure->isDrawing() ? "drawing" : "");
    }
    Warnings fresh = setup->warnings;
    std::erase_if(fresh, [&](const std::string& warning) {
        return warning == qualitative || std::ranges::count(told_, warning) > 0;
    });
    if (!fresh.empty()) {
        append(told_, fresh);
        banners_->post("warnings", Note, QString::fromStdString(joined(fresh, " ")));
    }
}

void Messages::watchDisplacement(const Runner::Output& output) {
    const double size = output.setup->scene.truss().bounds().size();
    const double displacement = output.frame.largestDisplacement;
    if (!warnedOfSize_ && displacement > largeDisplacement * size) {
        warnedOfSize_ = true;
        banners_->post("large", Caution,
                       "The true displacement has passed 5% of the model's size. The theory is linear, and "
                       "buckling is not checked.");
    }
    const bool drifts = (output.setup->dynamics.model->modes.stiffness.array() == 0).any();
    if (drifts && !stoppedDrift_ && session_->isPlaying() &&
        displacement * session_->display().scale > 0.6 * size) {
        stoppedDrift_ = true;
        session_->setPlaying(false);
        banners_->post("drift", Caution,
                       "Paused: nothing resists the mechanism, so it would drift out of the picture.",
                       {{"Watch again", [this] {
                             session_->reset();
                             session_->setPlaying(true);
                         }}});
    }
}

}  // namespace sway
