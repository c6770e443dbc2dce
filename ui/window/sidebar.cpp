#include "ui/window/sidebar.h"

#include <QScrollBar>
#include <QTimer>
#include <QToolButton>
#include <utility>

#include "ui/lessons/lesson_panel.h"
#include "ui/panels/panels.h"

namespace sway {
namespace {

QToolButton* headingOf(const QWidget* section) {
    return section->findChild<QToolButton*>(Qt::FindDirectChildrenOnly);
}

}  // namespace

Sidebar::Sidebar(Session& session, LessonPlayer& player, QAction* boxSelect)
    : player_(&player), lesson_(makeLessonPanel(player)) {
    auto* panels = new QWidget;
    QBoxLayout* column = layOut(panels, Qt::Vertical, {}, 0, {lesson_});
    for (const auto& [title, panel] : {std::pair{"Supports", makeSupportsPanel(session, boxSelect)},
                                       {"Basis", makeBasisPanel(session)},
                                       {"Wind", makeWindPanel(session)},
                                       {"Edit the structure", makeStructurePanel(session)},
                                       {"Bodies and joints", makeBodiesPanel(session)},
                                       {"Constraints", makeConstraintsPanel(session)},
                                       {"Model check", makeCheckPanel(session)},
                                       {"Compare", makeComparePanel(session)},
                                       {"Integrator", makeIntegratorPanel(session)},
                                       {"Material and damping", makeMaterialPanel(session)},
                                       {"All loads", makeLoadsPanel(session)}}) {
        const std::size_t place = sections_.size();
        column->addWidget(sections_[controlNames().at(place)] = makeSection(title, panel, place < 3));
    }
    column->addStretch();
    setObjectName("sidebar");
    setWidget(panels);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    arrange();
    connect(&player, &LessonPlayer::lessonChanged, this, &Sidebar::arrange);
    connect(&session, &Session::modelChanged, this, [this, &session] {
        if (const bool alone = session.scene().truss().nodeCount() == 0 && !session.scene().bodies.empty();
            std::exchange(bodiesAlone_, alone) != alone) {
            arrange();
        }
    });
}

void Sidebar::arrange() {
    const Lesson* lesson = player_->lesson();
    // A lesson, or a scene of bodies alone, chooses the panels for as long as it is open.
    const bool chosen = lesson != nullptr || bodiesAlone_;
    const std::vector<std::string> wanted =
        lesson != nullptr ? lesson->controls : std::vector<std::string>{"bodies", "constraints"};
    if (!chosen && usersOwn_) {
        const QStringList names = *usersOwn_;
        usersOwn_.reset();
        setUnfolded(names);
    } else if (chosen) {
        usersOwn_ = unfolded();
    }
    for (const auto& [name, section] : sections_) {
        const bool needed = chosen ? std::ranges::count(wanted, name) > 0 : headingOf(section)->isChecked();
        headingOf(section)->setChecked(needed);
        section->setVisible(needed || !presenting_);
    }
    lesson_->setVisible(lesson != nullptr && !presenting_);
    setFixedWidth(presenting_ ? 390 : 340);
    verticalScrollBar()->setValue(0);
}

void Sidebar::setPresenting(bool presenting) {
    presenting_ = presenting;
    arrange();
}

QWidget* Sidebar::reveal(const std::string& name) {
    QWidget* section = sections_.at(name);
    section->show();
    headingOf(section)->setChecked(true);
    QTimer::singleShot(50, section, [this, section] {
        verticalScrollBar()->setValue(section->y());
    });  // once it has been laid out
    return section;
}

QStringList Sidebar::unfolded() const {
    QStringList names;
    for (const auto& [name, section] : sections_) {
        if (headingOf(section)->isChecked()) {
            names << QString::fromStdString(name);
        }
    }
    return usersOwn_.value_or(names);
}

void Sidebar::setUnfolded(const QStringList& names) {
    for (const auto& [name, section] : sections_) {
        headingOf(section)->setChecked(names.contains(QString::fromStdString(name)));
    }
}

}  // namespace sway
