#pragma once

class QAction;
class QTabWidget;
class QWidget;

namespace sway {

class Session;

struct Plots {
    QWidget* dock = nullptr;
    QTabWidget* tabs = nullptr;  ///< in the order of plotNames()
    QAction* measure = nullptr;  ///< starts the convergence study
};

/// Below the view: the plots, the modes and the matrices, a tab for each. Only the tab in sight does any
/// work.
Plots makePlotsDock(Session& session);

QWidget* makeShapeBrowser(Session& session);
QWidget* makeConvergencePage(Session& session, QAction* measure);
QWidget* makeMatrixPage(Session& session);

}  // namespace sway
