#include "ui/lessons/presentation_caption.h"

#include "ui/lessons/lesson_sliders.h"

namespace sway {
namespace {

class PresentationCaption : public QFrame {
public:
    PresentationCaption(Session& session, LessonPlayer& player, QAction* presenting)
        : player_(&player), presenting_(presenting), sliders_(new LessonSliders(session)) {
        setObjectName("caption");
        text_->setWordWrap(true);
        text_->setAlignment(Qt::AlignTop);
        heading_->setMinimumWidth(100);
        sliders_->setFixedWidth(400);
        layOut(words_, Qt::Vertical, {}, 2, {makeRow({back_, next_, 6, Stretched{heading_}}), text_});
        layOut(this, Qt::Horizontal, {16, 8, 14, 4}, 24, {Stretched{words_}, sliders_})
            ->setAlignment(sliders_, Qt::AlignVCenter);
        connect(&player, &LessonPlayer::lessonChanged, this, &PresentationCaption::refresh);
        connect(&player, &LessonPlayer::stepChanged, this, &PresentationCaption::refresh);
        connect(presenting, &QAction::toggled, this, &PresentationCaption::refresh);
        refresh();
    }

private:
    void refresh() {
        const Lesson* lesson = player_->lesson();
        const std::vector<std::string> names = lesson != nullptr
                                                   ? lesson->sliders.value_or(std::vector<std::string>{})
                                                   : std::vector<std::string>{"wind", "basis"};
        setVisible(presenting_->isChecked());
        sliders_->setNames(presenting_->isChecked() ? names : std::vector<std::string>{});
        words_->setVisible(lesson != nullptr);
        if (lesson != nullptr) {
            const int step = player_->step();
            heading_->setText(step < 0 ? QString::fromStdString(lesson->title)
                                       : qFormatted("{} of {}:  {}", step + 1, lesson->steps.size(),
                                                    lesson->steps[step].label));
            text_->setText(QString::fromStdString(player_->text()));
            back_->setEnabled(step >= 0);
        }
    }

    LessonPlayer* player_;
    QAction* presenting_;
    LessonSliders* sliders_;
    QWidget* words_ = new QWidget;
    QLabel* heading_ = makeLabel("captionHeading");
    QLabel* text_ = makeLabel("captionText");
    QAbstractButton* back_ =
        makeButton("captionBack", "‹", "The step before (Page Up)", [this] { player_->previous(); });
    QAbstractButton* next_ =
        makeButton("captionNext", "›", "The next step (Page Down)", [this] { player_->next(); });
};

}  // namespace

QWidget* makePresentationCaption(Session& session, LessonPlayer& player, QAction* presenting) {
    return new PresentationCaption(session, player, presenting);
}

}  // namespace sway
