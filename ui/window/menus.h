#pragma once

#include "ui/lessons/lesson_player.h"

class QAction;
class QMenu;
class QMenuBar;

namespace sway {

class Viewport;

// The menus that act on the session alone. The window adds its own entries to them.

QMenu* addEditMenu(QMenuBar& bar, Session& session, const QList<QAction*>& tools);
void addRunMenu(QMenuBar& bar, Playback& playback, LessonPlayer& player);
QMenu* addViewMenu(QMenuBar& bar, Session& session, Viewport& viewport);
/// The entries of the bar's menus that have a shortcut.
QList<QAction*> shortcutsOf(const QMenuBar& bar);

}  // namespace sway
