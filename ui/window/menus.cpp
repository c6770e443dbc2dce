#include "ui/window/menus.h"

#include <QActionGroup>
#include <QDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenuBar>
#include <QRegularExpression>

#include "core/model/defaults.h"
#include "ui/window/viewport.h"

namespace sway {
namespace {

/// A submenu of choices for one of the view's settings, whose state it reads from the scene when it opens.
template <class T>
void addChoices(QMenu& parent, const QString& title, Session& session, T& (*setting)(ViewSettings&),
                const std::vector<std::pair<QString, T>>& choices, bool (*applies)(const Scene&)) {
    QMenu* menu = parent.addMenu(title);
    auto* group = new QActionGroup(menu);
    for (const auto& [name, value] : choices) {
        QAction* action = group->addAction(menu->addAction(name, &session, [&session, setting, value] {
            session.edit("view", [&](Scene& scene) { setting(scene.view) = value; });
        }));
        action->setCheckable(true);
        QObject::connect(menu, &QMenu::aboutToShow, action, [&session, action, setting, value] {
            ViewSettings view = session.scene().view;
            action->setChecked(setting(view) == value);
        });
    }
    QObject::connect(&parent, &QMenu::aboutToShow, menu,
                     [&session, menu, applies] { menu->setEnabled(applies(session.scene())); });
}

template <std::optional<Unit> DisplayUnits::* Member>
void addUnitChoices(QMenu& parent, const QString& title, Session& session, const std::vector<Unit>& units) {
    std::vector<std::pair<QString, std::optional<Unit>>> choices{{"The model's", std::nullopt}};
    for (const Unit& unit : units) {
        choices.emplace_back(QString::fromStdString(unit.name), unit);
    }
    addChoices(
        parent, title, session, +[](ViewSettings& view) -> auto& { return view.units.*Member; }, choices,
        [](const Scene& scene) { return presetOf(scene) == Preset::Physical; });
}

void showHelpSheet(QMenuBar& bar) {
    const auto row = [](const QString& input, const QString& effect) {
        return QString("<tr><td><b>%1</b></td><td>%2</td></tr>")
            .arg(input.toHtmlEscaped(), effect.toHtmlEscaped());
    };
    QStringList rows{row("Drag", "Turn the model; pan a flat view"),
                     row("Drag a node or body", "Pull it; let go to pluck (N moves it)"),
                     row("Right drag", "Pan"),
                     row("Wheel", "Zoom"),
                     row("Click", "Read a node, bar, body or joint"),
                     row("Alt + click", "Pick a bar"),
                     row("Ctrl + click", "Add or remove a node or body"),
                     row("Double click", "Select a whole foot"),
                     row("Shift + drag", "Select the nodes in a box")};
    for (const QAction* action : shortcutsOf(bar)) {
        rows << row(
            action->shortcut().toString(QKeySequence::NativeText),
            action->text().remove('&').remove(u'…').replace(QRegularExpression("^(Undo|Redo).*"), "\\1"));
    }
    auto* sheet = new QDialog(bar.window());
    sheet->setObjectName("helpSheet");
    sheet->setWindowTitle("Mouse and keys");
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    auto* columns = new QHBoxLayout(sheet);
    const qsizetype half = (rows.size() + 1) / 2;
    for (const qsizetype first : {qsizetype{0}, half}) {
        columns->addWidget(new QLabel("<table cellspacing=7>" + rows.mid(first, half).join("") + "</table>"),
                           0, Qt::AlignTop);
    }
    sheet->show();
}

}  // namespace

QList<QAction*> shortcutsOf(const QMenuBar& bar) {
    QList<QAction*> all;
    for (const QAction* menu : bar.actions()) {
        all << menu->menu()->actions();
    }
    all.removeIf([](const QAction* action) { return action->shortcut().isEmpty() || !action->isVisible(); });
    return all;
}

QMenu* addEditMenu(QMenuBar& bar, Session& session, const QList<QAction*>& tools) {
    QMenu* edit = bar.addMenu("&Edit");
    QAction* undo = session.document().history().createUndoAction(edit, "&Undo");
    QAction* redo = session.document().history().createRedoAction(edit, "&Redo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    edit->addActions({undo, redo});
    edit->addSeparator();
    edit->addActions(tools);
    return edit;
}

void addRunMenu(QMenuBar& bar, Playback& playback, LessonPlayer& player) {
    QMenu* run = bar.addMenu("&Run");
    run->addAction("&Play or pause", Qt::Key_Space, &playback, &Playback::togglePlaying);
    run->addAction("&Step", Qt::Key_Period, &playback, &Playback::step);
    run->addAction("&Reset", Qt::Key_R, &playback, &Playback::reset);
    run->addAction("&Gust now", Qt::Key_G, &playback, &Playback::gust);
    run->addAction("&Keep or drop the ghost", Qt::Key_K, &playback,
                   [&playback] { playback.keep(playback.frame().keptHistory.empty()); });
    run->addSeparator();
    QAction* next = run->addAction("&Next in the lesson", &player, &LessonPlayer::next);
    QAction* previous = run->addAction("&Back in the lesson", &player, &LessonPlayer::previous);
    next->setShortcuts({Qt::Key_PageDown, Qt::Key_Right});
    previous->setShortcuts({Qt::Key_PageUp, Qt::Key_Left});
    for (QAction* action : {next, previous}) {
        action->setEnabled(false);
        QObject::connect(&player, &LessonPlayer::lessonChanged, action,
                         [action, &player] { action->setEnabled(player.lesson() != nullptr); });
    }
}

QMenu* addViewMenu(QMenuBar& bar, Session& session, Viewport& viewport) {
    QMenu* view = bar.addMenu("&View");
    int index = 0;
    for (const char* name : {"&3D view", "&Front view", "&Side view", "&Top view"}) {
        const auto standard = static_cast<StandardView>(index);
        view->addAction(name, QKeySequence(Qt::Key_1 + index++), &viewport,
                        [&viewport, standard] { viewport.showStandardView(standard); });
    }
    view->addAction("F&it the scales", Qt::Key_F, &session, &Session::refit);
    view->addSeparator();
    addChoices<Labels>(
        *view, "&Numbers, on small models", session, [](ViewSettings& v) -> Labels& { return v.labels; },
        {{"None", Labels::None},
         {"Of nodes", Labels::Nodes},
         {"Of bars", Labels::Bars},
         {"Of both", Labels::Both}},
        [](const Scene& scene) { return scene.truss().barCount() <= mostBarsWithLabels; });
    addUnitChoices<&DisplayUnits::length>(*view, "Displacements in", session, lengthUnits());
    addUnitChoices<&DisplayUnits::force>(*view, "Forces in", session, forceUnits());
    addUnitChoices<&DisplayUnits::stress>(*view, "Stresses in", session, stressUnits());
    view->addSeparator();
    return view;
}

void addHelpMenu(QMenuBar& bar) {
    bar.addMenu("&Help")->addAction("&Mouse and keys", Qt::Key_F1, &bar, [&bar] { showHelpSheet(bar); });
}

}  // namespace sway
