#include "ui/lessons/lesson_panel.h"

#include "ui/panels/widgets.h"

namespace sway {
namespace {

class LessonPanel : public QWidget {
public:
    explicit LessonPanel(LessonPlayer& player) : player_(&player) {
        setObjectName("lesson");
        title_->setWordWrap(true);
        text_->setWordWrap(true);
        text_->setContentsMargins(0, 4, 0, 0);
        hide();
        connect(&player, &LessonPlayer::lessonChanged, this, &LessonPanel::showLesson);
        connect(&player, &LessonPlayer::stepChanged, this, &LessonPanel::showStep);
    }

private:
    void showLesson() {
        qDeleteAll(std::exchange(buttons_, {}));
        const Lesson* lesson = player_->lesson();
        setVisible(lesson != nullptr);
        if (lesson == nullptr) {
            return;
        }
        title_->setText(QString::fromStdString(lesson->title));
        // Above the text, so that they stay under the mouse when it changes.
        for (int step = LessonPlayer::introduction; step < std::ssize(lesson->steps); ++step) {
            const QString label =
                step < 0 ? "Start"
                         : QString("%1.  %2").arg(step + 1).arg(
                               QString::fromStdString(lesson->steps[step].label).replace("&", "&&"));
            QAbstractButton* button = makeButton(QString("lessonStep%1").arg(step + 1), label,
                                                 "Page Down and Page Up, or a clicker, go through the steps",
                                                 [this, step] { player_->goTo(step); });
            button->setCheckable(true);
            button->setProperty("step", true);
            button->setMinimumWidth(50);
            column_->insertWidget(column_->count() - 1, button);
            buttons_.push_back(button);
        }
        showStep();
    }

    void showStep() {
        const int step = player_->step();
        text_->setText(QString::fromStdString(player_->text()));
        for (int index = 0; index < buttons_.size(); ++index) {
            buttons_[index]->setChecked(index == step + 1);
        }
    }

    LessonPlayer* player_;
    QLabel* title_ = makeLabel("lessonTitle");
    QLabel* text_ = makeLabel("lessonText");
    QBoxLayout* column_ = layOut(this, Qt::Vertical, {10, 8, 10, 10}, 4, {title_, text_});
    QList<QAbstractButton*> buttons_;
};

}  // namespace

QWidget* makeLessonPanel(LessonPlayer& player) {
    return new LessonPanel(player);
}

}  // namespace sway
