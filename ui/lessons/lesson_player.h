#pragma once

#include "ui/session/session.h"

namespace sway {

/// Takes the open scene through its lesson's steps.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    static constexpr int introduction = -1;

    explicit LessonPlayer(Session& session);

    /// Null if the scene has none.
    [[nodiscard]] const Lesson* lesson() const { return start_.lesson.pointer.get(); }
    [[nodiscard]] int step() const { return step_; }
    /// The scene as it was before the first step.
    [[nodiscard]] const Scene& start() const { return start_; }
    /// That of the present step. There must be a lesson.
    [[nodiscard]] const std::string& text() const {
        return step_ < 0 ? lesson()->text : lesson()->steps[step_].text;
    }
    void goTo(int step);
    /// Past the last step, the next of Swaylab's own lessons opens.
    void next();
    void previous();

Q_SIGNALS:
    void lessonChanged();
    void stepChanged();
    /// A plot is given by its place in plotNames().
    void plotWanted(int plot);
    void measureWanted();
    void traceWanted();

private:
    /// Returns whether it could.
    bool showScene(int step);
    void begin(int step);
    void finish(const Lesson::Step& step);
    void showPlot();

    Session* session_;
    Scene start_;
    int step_ = introduction;
};

}  // namespace sway
