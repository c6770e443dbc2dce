#pragma once

#include "ui/panels/panel.h"
#include "ui/picture/camera.h"

namespace sway {

/// `boxSelect` is the checkable action that makes a drag in the view select.
QWidget* makeSupportsPanel(Session& session, QAction* boxSelect);
QWidget* makeBasisPanel(Session& session);
QWidget* makeWindPanel(Session& session);
QWidget* makeComparePanel(Session& session);
QWidget* makeIntegratorPanel(Session& session);
QWidget* makeMaterialPanel(Session& session);
QWidget* makeLoadsPanel(Session& session);
QWidget* makeCheckPanel(Session& session);
QWidget* makeStructurePanel(Session& session);
QWidget* makeBodiesPanel(Session& session);
QWidget* makeConstraintsPanel(Session& session);

// Parts of those, for the selection: the nodes' displacement, roller and springs; members; a body; a joint.
QWidget* makeSupportKinds(Session& session);
QWidget* makeMemberEditor(Session& session);
QWidget* makeBodyEditor(Session& session);
QWidget* makeJointEditor(Session& session);

/// Over the view, while one node, bar or body is selected: its numbers, and buttons to pin it, to edit it and
/// to plot its influence line.
QWidget* makeInspector(Session& session, const std::function<void()>& onPinned,
                       const std::function<void()>& onEdit, const std::function<void()>& onInfluence);
/// Above the view: colour, deformation scale and camera.
QWidget* makeViewBar(Session& session, const std::function<void(StandardView)>& showView);
/// Above the view while the user draws: the tool's options, and under them a hint and whether the model
/// stands.
QWidget* makeDrawingBar(Session& session, QWidget& view);
QWidget* makeDrawingStatus(Session& session);
/// Below the view: play, step, reset and speed.
QWidget* makeTransportBar(Session& session);
/// Below the view: linear, stiffened or nonlinear. `breaking` is the checkable action that makes a click
/// break a member.
QWidget* makeGeometryBar(Session& session, QAction* breaking);
/// Below the view: the part of the run that can be gone back to.
QWidget* makeTimeline(Session& session);
/// Below the view: frames a second and the real-time factor.
QWidget* makePaceReadout(Session& session);

/// `content` under a heading that folds it away.
QWidget* makeSection(const QString& title, QWidget* content, bool open);

}  // namespace sway
