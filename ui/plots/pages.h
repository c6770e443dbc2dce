#pragma once

class QWidget;

namespace sway {

class Session;

/// Below the view: the plots, the modes and the matrices, a tab for each. Only the tab in sight does any
/// work.
QWidget* makePlotsDock(Session& session);

QWidget* makeShapeBrowser(Session& session);
QWidget* makeConvergencePage(Session& session);
QWidget* makeMatrixPage(Session& session);

}  // namespace sway
