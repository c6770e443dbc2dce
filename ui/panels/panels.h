#pragma once

#include <functional>

#include "ui/view/stage.h"

class QAction;
class QString;
class QWidget;

namespace sway {

class Session;

/// `boxSelect` is the checkable action that makes a drag in the view select.
QWidget* makeSupportsPanel(Session& session, QAction* boxSelect);
QWidget* makeBasisPanel(Session& session);
QWidget* makeWindPanel(Session& session);
QWidget* makeMaterialPanel(Session& session);
QWidget* makeLoadsPanel(Session& session);

/// Above the view: colour, deformation scale and camera.
QWidget* makeViewBar(Session& session, const std::function<void(StandardView)>& showView);
/// Below the view: play, step, reset and speed.
QWidget* makeTransportBar(Session& session);

/// `content` under a heading that folds it away.
QWidget* makeSection(const QString& title, QWidget* content, bool open);

}  // namespace sway
