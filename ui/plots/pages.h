#pragma once

#include "ui/panels/panel.h"

class QTabWidget;

namespace sway {

struct Plots {
    QWidget* dock = nullptr;
    QTabWidget* tabs = nullptr;    ///< They are in the order of plotNames().
    QAction* measure = nullptr;    ///< It starts the convergence study.
    QAction* trace = nullptr;      ///< It starts to trace the load–deflection path.
    QWidget* influence = nullptr;  ///< The tab of influence lines.
};

/// Below the view: the plots, the modes and the matrices, a tab for each. Only the tab in sight does any
/// work.
Plots makePlotsDock(Session& session);

QWidget* makeShapeBrowser(Session& session);
QWidget* makeConvergencePage(Session& session, QAction* measure);
QWidget* makeMatrixPage(Session& session);
QWidget* makeInfluencePage(Session& session);
QWidget* makeStabilityPage(Session& session, QAction* trace);

}  // namespace sway
