#include "ui/window/main_window.h"

#include <QDragEnterEvent>
#include <QHBoxLayout>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>
#include <QTimer>
#include <QToolButton>

#include "ui/panels/panels.h"
#include "ui/plots/pages.h"
#include "ui/window/file_menu.h"
#include "ui/window/messages.h"

namespace sway {
namespace {

constexpr const char* mouseHelp =
    "<table cellspacing=5>"
    "<tr><td><b>Drag</b></td><td>turn the model (pan, in a flat 2D view)</td></tr>"
    "<tr><td><b>Right drag</b></td><td>pan</td></tr>"
    "<tr><td><b>Wheel</b></td><td>zoom</td></tr>"
    "<tr><td><b>Click</b></td><td>read a node or a bar (Alt: a bar); with Ctrl, add or remove a "
    "node</td></tr>"
    "<tr><td><b>Double click</b></td><td>select a whole foot</td></tr>"
    "<tr><td><b>Shift + drag</b></td><td>select the nodes in a box</td></tr>"
    "</table><p>To free a leg: double-click its foot, then press Free.</p>";

}  // namespace

MainWindow::MainWindow(const GraphicsDriver& driver, const QString& program)
    : viewport_(new Viewport(session_, driver)), showPlots_(new QAction("Plots", this)) {
    auto* banners = new Banners;

    auto* fileMenu = new FileMenu({&session_, viewport_, banners}, program, this);
    new Messages(session_, *banners,
                 {.showCheck = [this] { showCheck(); },
                  .correctImport = [fileMenu] { fileMenu->correctImport(); },
                  .import = [fileMenu](const auto& files) { fileMenu->import(files); }});
    menuBar()->addMenu(fileMenu);
    addMenus();

    auto* stage = new QVBoxLayout;
    stage->addWidget(
        makeViewBar(session_, [this](StandardView view) { viewport_->setCamera(standardCamera(view)); }));
    stage->addWidget(banners);
    stage->addWidget(makeStage(), 1);
    stage->addWidget(makeBottomBar(fileMenu->exportActivity()));
    setCentralWidget(new QWidget);
    auto* columns = new QHBoxLayout(centralWidget());
    columns->setContentsMargins({});
    columns->setSpacing(0);
    columns->addLayout(stage, 1);
    columns->addWidget(makeSidebar());

    connect(&session_.document(), &Document::changed, this, &MainWindow::updateTitle);
    connect(&session_.document().history(), &QUndoStack::cleanChanged, this, &MainWindow::updateTitle);
    setAcceptDrops(true);
    resize(QSize(1280, 720).boundedTo(screen()->availableSize()));
    viewport_->setFocus();
}

MainWindow::~MainWindow() {
    // The widgets refer to the session, which as a member would otherwise go first.
    session_.document().history().disconnect(this);
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
    qDeleteAll(findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
}

QWidget* MainWindow::makeStage() {
    QWidget* plots = makePlotsDock(session_);
    plots->hide();
    showPlots_->setCheckable(true);
    showPlots_->setShortcut(Qt::Key_P);
    showPlots_->setToolTip("Show the plots, the modes and the matrices (P)");
    connect(showPlots_, &QAction::toggled, plots, &QWidget::setVisible);
    auto* corner = new QVBoxLayout(viewport_);
    corner->addWidget(makeInspector(session_, [this] { showPlots_->setChecked(true); }), 0,
                      Qt::AlignLeft | Qt::AlignBottom);
    corner->setContentsMargins(12, 12, 12, 36);  // above the captions' cautions
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(viewport_);
    splitter->addWidget(plots);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(0, 1);
    splitter->setSizes({400, 235});
    return splitter;
}

QWidget* MainWindow::makeSidebar() {
    auto* panels = new QWidget;
    auto* column = new QVBoxLayout(panels);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(
        makeSection("Supports", makeSupportsPanel(session_, viewport_->boxSelectAction()), true));
    column->addWidget(makeSection("Basis", makeBasisPanel(session_), true));
    column->addWidget(makeSection("Wind", makeWindPanel(session_), true));
    column->addWidget(makeSection("Model check", makeCheckPanel(session_), false));
    column->addWidget(makeSection("Compare", makeComparePanel(session_), false));
    column->addWidget(makeSection("Integrator", makeIntegratorPanel(session_), false));
    column->addWidget(makeSection("Material and damping", makeMaterialPanel(session_), false));
    column->addWidget(makeSection("All loads", makeLoadsPanel(session_), false));
    column->addStretch();
    auto* sidebar = new QScrollArea;
    sidebar->setObjectName("sidebar");
    sidebar->setWidget(panels);
    sidebar->setWidgetResizable(true);
    sidebar->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    sidebar->setFixedWidth(340);
    return sidebar;
}

QWidget* MainWindow::makeBottomBar(QWidget* exportActivity) {
    auto* working = new Activity("working", [this] { session_.cancel(); });
    connect(&session_, &Session::busyChanged, working,
            [this, working] { working->setBusy(session_.isBusy()); });
    connect(&session_, &Session::progressed, working, &Activity::setProgress);
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(10, 5, 10, 5);
    row->addWidget(makeTransportBar(session_));
    row->addStretch();
    row->addWidget(working);
    row->addWidget(exportActivity);
    auto* plots = new QToolButton;
    plots->setObjectName("plots");
    plots->setDefaultAction(showPlots_);
    plots->setFocusPolicy(Qt::TabFocus);
    row->addWidget(plots);
    bar->setMinimumWidth(400);  // the activities must not widen the window when they appear
    return bar;
}

void MainWindow::addMenus() {
    QMenu* edit = menuBar()->addMenu("&Edit");
    QAction* undo = session_.document().history().createUndoAction(edit, "&Undo");
    QAction* redo = session_.document().history().createRedoAction(edit, "&Redo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    viewport_->boxSelectAction()->setShortcut(Qt::Key_B);
    edit->addActions({undo, redo});
    edit->addSeparator();
    edit->addAction(viewport_->boxSelectAction());
    edit->addAction("Select &nothing", Qt::Key_Escape, this, [this] {
        session_.select({});
        session_.setSpotlight(nullptr);
    });

    QMenu* run = menuBar()->addMenu("&Run");
    run->addAction("&Play or pause", Qt::Key_Space, this,
                   [this] { session_.setPlaying(!session_.isPlaying()); });
    run->addAction("&Step", Qt::Key_Period, &session_, &Session::step);
    run->addAction("&Reset", Qt::Key_R, &session_, &Session::reset);
    run->addAction("&Gust now", Qt::Key_G, &session_, &Session::gust);

    QMenu* view = menuBar()->addMenu("&View");
    view->addAction("F&it the scales", Qt::Key_F, &session_, &Session::refit);
    view->addAction(showPlots_);
    view->addAction("&Model check", Qt::Key_M, this, &MainWindow::showCheck);
    view->addSeparator();
    int index = 0;
    for (const char* name : {"&3D", "&Front", "&Side", "&Top"}) {
        const Camera camera = standardCamera(static_cast<StandardView>(index));
        view->addAction(name, QKeySequence(Qt::Key_1 + index++), this,
                        [this, camera] { viewport_->setCamera(camera); });
    }

    menuBar()->addMenu("&Help")->addAction(
        "&Mouse", Qt::Key_F1, this, [this] { QMessageBox::about(this, "The mouse in the view", mouseHelp); });
}

/// Unfolds the model check, scrolls to it, and shows its first finding.
void MainWindow::showCheck() {
    auto* heading = findChild<QToolButton*>("Model check");
    heading->setChecked(true);
    QTimer::singleShot(50, heading, [this, heading] {  // once it has been laid out
        findChild<QScrollArea*>("sidebar")->verticalScrollBar()->setValue(heading->parentWidget()->y());
    });
    for (QAbstractButton* button : heading->parentWidget()->findChildren<QAbstractButton*>()) {
        if (button->objectName().startsWith("show_") && !session_.spotlight()) {
            button->click();
        }
    }
}

void MainWindow::updateTitle() {
    const std::filesystem::path& path = session_.document().path();
    const std::string name = path.empty() ? session_.scene().model->name : path.filename().string();
    setWindowTitle(QString::fromStdString(name) + "[*] – Swaylab");
    setWindowModified(!session_.document().history().isClean());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasUrls() &&
                       std::ranges::all_of(event->mimeData()->urls(), &QUrl::isLocalFile));
}

void MainWindow::dropEvent(QDropEvent* event) {
    Input input;
    for (const QUrl& url : event->mimeData()->urls()) {
        input.names.push_back(url.toLocalFile().toStdString());
    }
    session_.open(input);
}

}  // namespace sway
