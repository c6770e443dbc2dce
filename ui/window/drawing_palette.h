#pragma once

#include "ui/session/session.h"

class QAction;
class QMenu;
class QWidget;

namespace sway {

/// Fills the menu with the drawing tools and the keys of the work plane. Returns the checkable action that
/// opens and closes the palette.
QAction* addDrawingActions(QMenu& menu, Session& session, QWidget& view);

/// Puts a button for each of the menu's tools beside `view`, and the tool's options above it. They show while
/// the palette is open.
QWidget* withDrawingPalette(QWidget& view, const QMenu& menu, Session& session);

}  // namespace sway
