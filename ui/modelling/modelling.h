#pragma once

#include "ui/session/session.h"

class QMenu;
class QWidget;

namespace sway {

/// Opens a small dialog over `window`, whose view shows the template as its parameters change.
void showTemplateDialog(QWidget* window, Session& session);

/// Adds the entries that copy, mirror and repeat the selection, and that take a plane structure into space.
void addCopyActions(QMenu& menu, Session& session);

/// The tables of nodes and members, a tab for each. Only one that is in sight does any work.
QWidget* makeTablesDock(Session& session);

}  // namespace sway
