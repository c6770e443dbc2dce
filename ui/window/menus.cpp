#include "ui/window/menus.h"

#include <QActionGroup>
#include <QMenuBar>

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

/// A switch for one of the view's settings, which follows the scene.
void addSwitch(QMenu& menu, const QString& name, const QString& text, const QKeySequence& key,
               Session& session, bool& (*setting)(ViewSettings&)) {
    QAction* action = menu.addAction(text, key, &session, [&session, setting](bool on) {
        session.edit("view", [&](Scene& scene) { setting(scene.view) = on; });
    });
    action->setObjectName(name);
    action->setCheckable(true);
    QObject::connect(&session.document(), &Document::changed, action, [&session, action, setting] {
        ViewSettings view = session.scene().view;
        action->setChecked(setting(view));
    });
}

template <bool ShownCaptions::* Member>
bool& captionIn(ViewSettings& view) {
    return view.captions.*Member;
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
    addSwitch(*view, "showTitle", "Title", {}, session, captionIn<&ShownCaptions::title>);
    addSwitch(*view, "showColourBar", "&Colour bar", {}, session, captionIn<&ShownCaptions::colourBar>);
    addSwitch(*view, "showNotes", "N&otes", {}, session, captionIn<&ShownCaptions::notes>);
    addSwitch(*view, "showDiagnostics", "&Diagnostics in the notes", Qt::Key_I, session,
              captionIn<&ShownCaptions::diagnostics>);
    addSwitch(*view, "showTrail", "Trail of the pro&be", {}, session,
              [](ViewSettings& v) -> bool& { return v.trail; });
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

}  // namespace sway
