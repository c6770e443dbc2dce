#include "ui/lessons/lesson_player.h"

#include <algorithm>

#include "ui/lessons/catalogue.h"

namespace sway {

LessonPlayer::LessonPlayer(Session& session) : session_(&session) {
    connect(&session.document(), &Document::changed, this, [this] {
        if (session_->scene().lesson.pointer != start_.lesson.pointer) {
            start_ = session_->scene();
            step_ = introduction;
            emit lessonChanged();
            showPlot();
        }
    });
}

void LessonPlayer::showPlot() {
    if (lesson() != nullptr) {
        const std::string name =
            step_ == introduction ? lesson()->plot : lesson()->steps[step_].plot.value_or(lesson()->plot);
        emit plotWanted(static_cast<int>(std::ranges::find(plotNames(), name) - plotNames().begin()));
    }
}

bool LessonPlayer::showScene(int step) {
    try {
        Scene scene = step == introduction ? start_ : sceneOfStep(start_, step);
        scene.lesson = start_.lesson;
        Document& document = session_->document();
        document.withoutModifying([&] { document.edit("lesson step", [&](Scene& open) { open = scene; }); });
        session_->analyses().setPulledNode(std::nullopt);  // A step shows the basis that it names.
        return true;
    } catch (const InputError& error) {
        emit session_->remarked(QString("This step cannot be taken: ") + error.what());
        return false;
    }
}

void LessonPlayer::goTo(int step) {
    if (lesson() == nullptr || step < introduction || step >= std::ssize(lesson()->steps)) {
        return;
    }
    const bool inOrder = step == step_ + 1;
    step_ = step;
    emit stepChanged();
    showPlot();
    if (!inOrder) {
        session_->playback().keep(false);
    }
    if (step == introduction) {
        showScene(step);
        session_->analyses().whenAnswered([this] { finish({.actions = {Lesson::Action::Reset}}); });
    } else if (!inOrder && lesson()->steps[step].does(Lesson::Action::Keep) && showScene(step - 1)) {
        session_->analyses().whenAnswered([this, step] { begin(step); });  // The ghost is the step before.
    } else {
        begin(step);
    }
}

void LessonPlayer::begin(int step) {
    const Lesson::Step taken = lesson()->steps.at(step);
    if (taken.does(Lesson::Action::Keep) || taken.does(Lesson::Action::Forget)) {
        session_->playback().keep(taken.does(Lesson::Action::Keep));
    }
    if (showScene(step)) {
        if (taken.does(Lesson::Action::Fit)) {
            session_->document().withoutModifying(
                [&] { session_->refitFor({.isStatic = taken.does(Lesson::Action::Static)}); });
        }
        session_->analyses().whenAnswered([this, taken] { finish(taken); });
    }
}

void LessonPlayer::finish(const Lesson::Step& step) {
    using enum Lesson::Action;
    if (step.does(Reset)) {
        session_->playback().reset();
    }
    const ShownResult::Kind other = step.does(Static) ? ShownResult::Kind::Static : ShownResult::Kind::Run;
    if (step.buckling) {
        session_->playback().show(ShownResult::Kind::Buckling, *step.buckling - 1);
    } else if (step.mode ||
               session_->playback().placedLoad() == nullptr) {  // An influence line keeps its load.
        session_->playback().show(step.mode ? ShownResult::Kind::Mode : other, step.mode.value_or(1) - 1);
    }
    session_->playback().setPlaying(true);
    if (step.does(Release)) {
        session_->playback().startFromShownResult();
    }
    if (step.does(Gust)) {
        session_->playback().gust();
    }
    for (const std::int64_t number : step.breaks) {
        session_->playback().breakMember(number);
    }
    if (step.does(Trace)) {
        emit traceWanted();
    }
    if (step.does(Measure)) {
        emit measureWanted();
    }
}

void LessonPlayer::next() {
    if (lesson() == nullptr || step_ + 1 < std::ssize(lesson()->steps)) {
        goTo(step_ + 1);
        return;
    }
    const std::vector<CatalogueEntry> entries = readCatalogue();
    const auto open = std::ranges::find(entries, lesson()->title, &CatalogueEntry::title);
    if (entries.end() - open > 1 && open[1].isLesson) {
        session_->loader().open({.names = {open[1].input}}, /*asCopy=*/true);
    }
}

void LessonPlayer::previous() {
    goTo(step_ - 1);
}

}  // namespace sway
