#include "ui/window/main_window.h"

#include <QClipboard>
#include <QDialog>
#include <QDragEnterEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

#include "core/model/drawing.h"
#include "ui/lessons/presentation_caption.h"
#include "ui/modelling/modelling.h"
#include "ui/panels/look.h"
#include "ui/panels/panels.h"
#include "ui/panels/traffic_editor.h"
#include "ui/window/drawing_palette.h"
#include "ui/window/file_menu.h"
#include "ui/window/flat_picture_view.h"
#include "ui/window/help.h"
#include "ui/window/menus.h"
#include "ui/window/messages.h"
#include "ui/window/recovery.h"
#include "ui/window/sidebar.h"
#include "ui/window/stability_messages.h"
#include "ui/window/theme.h"
#include "ui/window/viewport.h"

namespace sway {

MainWindow::MainWindow(const GraphicsDriver& driver, const QString& program)
    : viewport_(new Viewport(session_, driver)) {
    auto* banners = new Banners;
    fileMenu_ = new FileMenu({&session_, viewport_, banners, &player_}, program, this);
    new Messages(session_, *banners,
                 {.showCheck = [this] { showCheck(); },
                  .correctImport = [this] { fileMenu_->correctImport(); },
                  .import = [this](const auto& files) { fileMenu_->import(files); }});
    new StabilityMessages(session_, *banners);
    recovery_ = std::make_unique<Recovery>(session_, *banners);
    addMenus(driver);

    viewBar_ = makeViewBar(session_, [this](StandardView view) { viewport_->showStandardView(view); });
    viewBar_->setMinimumWidth(400);  // so that the window fits a small projector
    sidebar_ = new Sidebar(session_, player_, viewport_->findChild<QAction*>("boxSelectAction"));
    QBoxLayout* middle = layOut(nullptr, Qt::Vertical, {}, usualSpacing,
                                {viewBar_, banners, Stretched{makeViewArea()},
                                 makePresentationCaption(session_, player_, presenting_), makeBottomBar()});
    setCentralWidget(new QWidget);
    QBoxLayout* side = layOut(nullptr, Qt::Vertical, {}, 0, {Stretched{sidebar_}});
    layOut(centralWidget(), Qt::Horizontal, {}, 0, {middle, side})->setStretch(0, 1);
    QBoxLayout* onView = layOut(viewport_, Qt::Vertical, {12, 12, 12, 36}, 0, {});  // above the cautions
    addCard(*onView, *side);
    // A message must not shift a drawing or its tools under the mouse, so there it lies on the view.
    connect(&session_.drawing(), &DrawingMode::changed, banners, [=, this] {
        const bool isDrawing = session_.drawing().options().isOpen;
        if (QBoxLayout* home = isDrawing ? onView : middle; home->indexOf(banners) < 0) {
            home->insertWidget(isDrawing ? 0 : 1, banners, 0, isDrawing ? Qt::AlignTop : Qt::Alignment{});
            banners->show();
        }
    });

    connect(&session_.document(), &Document::statusChanged, this, &MainWindow::updateTitle);
    for (const auto change : {&LessonPlayer::lessonChanged, &LessonPlayer::stepChanged}) {
        connect(&player_, change, this, &MainWindow::arrangeForPresenting);
    }
    connect(&session_, &Session::modelOpened, this, &MainWindow::arrangeForPresenting);
    setAcceptDrops(true);
    restoreLayout();
    viewport_->setFocus();
}

MainWindow::~MainWindow() {
    // The widgets refer to the session, which as a member would otherwise go first.
    recovery_.reset();

    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
    qDeleteAll(findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
}

QWidget* MainWindow::makeViewArea() {
    plots_ = makePlotsDock(session_);
    plots_.dock->hide();
    connect(showPlots_, &QAction::toggled, plots_.dock, &QWidget::setVisible);
    connect(&player_, &LessonPlayer::measureWanted, plots_.measure, &QAction::trigger);
    connect(&player_, &LessonPlayer::traceWanted, plots_.trace, &QAction::trigger);
    connect(&player_, &LessonPlayer::plotWanted, this, [this](int plot) {
        showPlots_->setChecked(plot > 0);
        plots_.tabs->setCurrentIndex(std::max(plot - 1, 0));
    });

    splitter_ = new QSplitter(Qt::Vertical);
    splitter_->addWidget(withDrawingPalette(*viewport_, *drawMenu_, session_));
    splitter_->addWidget(plots_.dock);
    QWidget* tables = makeTablesDock(session_);
    splitter_->addWidget(tables);
    tables->hide();
    connect(findChild<QAction*>("showTables"), &QAction::toggled, tables, &QWidget::setVisible);
    splitter_->setChildrenCollapsible(false);
    splitter_->setStretchFactor(0, 5);
    splitter_->setStretchFactor(1, 3);
    splitter_->setStretchFactor(2, 3);
    splitter_->setSizes({80, 80, 80});
    return splitter_;
}

/// The card and the free-body diagram lie on the view, or under the panels if they would hide part of the
/// structure there.
void MainWindow::addCard(QBoxLayout& onView, QBoxLayout& side) {
    auto* freeBody = named("freeBody", new FlatPictureView);
    side.addWidget(freeBody);
    connect(viewport_, &Viewport::drewApart, freeBody, &FlatPictureView::setPicture);
    QWidget* card = makeInspector(
        session_, [this] { showPlots_->setChecked(true); }, [this] { sidebar_->reveal("edit"); },
        [this] {
            plots_.tabs->setCurrentWidget(plots_.influence);
            showPlots_->setChecked(true);
        });
    onView.addWidget(card, 1, Qt::AlignLeft | Qt::AlignBottom);
    const auto place = [this, &onView, &side, card] {
        if (card->isHidden()) {
            return;
        }
        const std::optional<Qt::Alignment> alignment = viewport_->placeCard(
            card->sizeHint(), viewport_->rect() - onView.contentsMargins(), sidebar_->width());
        card->setMaximumWidth(alignment ? QWIDGETSIZE_MAX : sidebar_->width());
        QBoxLayout* home = alignment ? &onView : &side;
        if (home->indexOf(card) < 0) {
            home->addWidget(card, alignment ? 1 : 0);
            card->show();
        }
        home->setAlignment(card, alignment.value_or(Qt::Alignment{}));
        home->activate();  // Where it first appears, it could take the second click of a double click.
    };
    connect(&session_.selection(), &Selection::changed, card, place);
    connect(viewport_, &QOpenGLWidget::resized, card, place, Qt::QueuedConnection);
}

QWidget* MainWindow::makeBottomBar() {
    auto* working = new Activity("working", [this] { session_.cancel(); });
    connect(&session_, &Session::busyChanged, working,
            [this, working] { working->setBusy(session_.isBusy()); });
    connect(&session_, &Session::progressed, working, &Activity::setProgress);

    QWidget* timeline = makeTimeline(session_);
    timeline->setMinimumHeight(working->sizeHint().height());  // The view must not jump when work shows.
    QWidget* pace = makePaceReadout(session_);
    connect(presenting_, &QAction::toggled, pace, &QWidget::setHidden);
    QWidget* geometry = makeGeometryBar(session_, viewport_->findChild<QAction*>("breakAction"));
    QLayout* upper = layOut(nullptr, Qt::Horizontal, {}, 5,
                            {Stretched{timeline}, working, fileMenu_->exportActivity(), pace, geometry});
    QLayout* lower = layOut(nullptr, Qt::Horizontal, {}, 5, {Stretched{makeTransportBar(session_)}});
    for (QAction* action : {showPalette_, findChild<QAction*>("lessons"), showPlots_, showPanels_,
                            presenting_, findChild<QAction*>("exportAction")}) {
        auto* button = new QToolButton;
        button->setObjectName(action->iconText().remove(u'…').toLower() +
                              (action == showPlots_ ? "" : "Button"));
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setFocusPolicy(Qt::TabFocus);
        lower->addWidget(button);
        button->setVisible(action != showPanels_);
        connect(presenting_, &QAction::toggled, button, [this, button, action](bool on) {
            const bool isForWork = action == showPalette_ || action->objectName() == "exportAction";
            button->setVisible(on ? !isForWork : action != showPanels_);
            button->setToolButtonStyle(on ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
        });
    }
    auto* bar = new QWidget;
    QBoxLayout* rows = layOut(bar, Qt::Vertical, {10, 0, 10, 5}, 0, {upper, lower});
    // One row leaves more for the picture, but is too long beside the panels.
    connect(showPanels_, &QAction::changed, rows, [this, rows] {
        const bool isOneRow = presenting_->isChecked() && !showPanels_->isChecked();
        rows->setDirection(isOneRow ? QBoxLayout::RightToLeft : QBoxLayout::TopToBottom);
        rows->setSpacing(isOneRow ? 12 : 0);
        rows->setStretch(0, isOneRow ? 1 : 0);
    });
    bar->setMinimumWidth(400);  // the activities must not widen the window when they appear
    return bar;
}

QAction* MainWindow::addToggle(QMenu& menu, const QString& name, const QString& text,
                               const QKeySequence& key) {
    auto* action = named(name, new QAction(text, this));
    action->setCheckable(true);
    action->setShortcut(key);
    menu.addAction(action);
    return action;
}

void MainWindow::addMenus(const GraphicsDriver& driver) {
    menuBar()->addMenu(fileMenu_);
    QMenu* edit = addEditMenu(*menuBar(), session_, viewport_->actions());
    edit->addAction("Re&move the selected bars, bodies or joint", QKeySequence::Delete, this,
                    &MainWindow::removeSelection);
    edit->addAction("Select &nothing; stop presenting", Qt::Key_Escape, this, [this] {
        if (!session_.selection().markedFinding() && session_.drawing().stepBack()) {
            return;
        }
        if (session_.selection().empty() && !session_.selection().markedFinding()) {
            presenting_->setChecked(false);
        }
        viewport_->findChild<QAction*>("breakAction")->setChecked(false);
        session_.selection().select({});
        session_.selection().setMarkedFinding(nullptr);
    });
    addTrafficActions(*named("addTraffic", edit->addMenu("Add &traffic")), session_,
                      [this] { sidebar_->reveal("loads"); });
    addCopyActions(*edit, session_);
    named("copyPicture", edit->addAction("Copy the p&icture", Qt::CTRL | Qt::SHIFT | Qt::Key_C, this, [this] {
        QGuiApplication::clipboard()->setImage(viewport_->pictureInFull());
        emit session_.remarked("The picture is on the clipboard.");
    }));
    drawMenu_ = menuBar()->addMenu("&Draw");
    showPalette_ = addDrawingActions(*drawMenu_, session_, *viewport_);
    addRunMenu(*menuBar(), session_.playback(), player_);

    QMenu* view = addViewMenu(*menuBar(), session_, *viewport_);
    view->addAction("&Model check", Qt::Key_M, this, &MainWindow::showCheck);
    showPlots_ = addToggle(*view, "showPlots", "&Plots", Qt::Key_P);
    showPlots_->setIcon(themedIcon("plots"));
    showPlots_->setToolTip("Show the plots, the modes and the matrices (P)");
    addToggle(*view, "showTables", "T&ables of nodes and members", Qt::Key_D);
    light_ = addToggle(*view, "lightTheme", "&Light theme", Qt::Key_T);
    fullQuality_ = addToggle(*view, "fullQuality", "Full &quality while playing", Qt::Key_Q);
    fullQuality_->setVisible(driver.software);  // a GPU always has it
    connect(fullQuality_, &QAction::toggled, viewport_, &Viewport::setFullQuality);
    presenting_ = addToggle(*view, "presenting", "P&resent", Qt::Key_F5);
    presenting_->setShortcuts(
        {Qt::Key_F5, Qt::SHIFT | Qt::Key_F5, Qt::Key_F11});  // clickers send the first two
    presenting_->setIcon(themedIcon("present"));
    presenting_->setToolTip("Full screen, with the lesson's text as a caption (F5; Esc ends it)");
    showPanels_ = addToggle(*view, "showPanels", "Panels", Qt::Key_F6);
    showPanels_->setIcon(themedIcon("panels"));
    showPanels_->setToolTip("Show the panels in a presentation (F6)");
    showPanels_->setEnabled(false);
    connect(showPanels_, &QAction::toggled, this,
            [this](bool on) { sidebar_->setVisible(on || !presenting_->isChecked()); });
    connect(light_, &QAction::toggled, this, &MainWindow::applyLook);
    connect(presenting_, &QAction::toggled, this, &MainWindow::present);
    addHelpMenu(*menuBar());
    addActions(shortcutsOf(*menuBar()));  // so that they work while the menus are hidden
}

void MainWindow::removeSelection() {
    const Selection& selection = session_.selection();
    if (!selection.linkage().empty() || !session_.drawing().options().isOpen) {
        sidebar_->findChild<QAbstractButton*>(selection.linkage().empty() ? "removeBars" : "removeLinkage")
            ->click();
        return;
    }
    session_.draw("erase", [&](Scene& scene) {
        scene = selection.bar() ? withMembersErased(scene, selection.barsIn(scene.truss()))
                                : withNodesErased(scene, selection.nodes());
    });
}

/// Also shows its first finding.
void MainWindow::showCheck() {
    for (QAbstractButton* button : sidebar_->reveal("model")->findChildren<QAbstractButton*>()) {
        if (button->objectName().startsWith("show_") && !session_.selection().markedFinding()) {
            button->click();
        }
    }
}

void MainWindow::applyLook() {
    const Theme theme = light_->isChecked() ? Theme::Light : Theme::Dark;
    applyTheme(theme, presenting_->isChecked());
    viewport_->setLook(theme, presenting_->isChecked());
}

void MainWindow::present(bool presenting) {
    if (presenting) {
        workGeometry_ = saveGeometry();
        workSplit_ = splitter_->saveState();
        session_.drawing().set(&DrawingOptions::isOpen, false);
    } else {
        applyLook();  // first, since in large type the bars would not fit the window
    }
    menuBar()->setVisible(!presenting);
    viewBar_->setVisible(!presenting);
    plots_.tabs->cornerWidget()->setVisible(!presenting);
    plots_.tabs->tabBar()->setVisible(!presenting);
    sidebar_->setPresenting(presenting);
    showPanels_->setEnabled(presenting);
    if (presenting) {
        applyLook();
        arrangeForPresenting();
    } else {
        sidebar_->show();
        splitter_->restoreState(workSplit_);
    }
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
    viewport_->setFocus();
}

void MainWindow::arrangeForPresenting() {
    if (!presenting_->isChecked() || !session_.scene().model) {
        return;
    }
    const Lesson* lesson = player_.lesson();
    showPanels_->setChecked(lesson != nullptr && !lesson->sliders && !lesson->controls.empty());
    sidebar_->setVisible(showPanels_->isChecked());
    const PictureSpace space = spaceToFrame(session_.scene());
    splitter_->setOrientation(space.halfExtent()[2] > 0.6 * space.radius() ? Qt::Horizontal : Qt::Vertical);
    splitter_->setSizes({1100, 1000, 1000});
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    if (!restoreGeometry(settings.value("geometry").toByteArray())) {
        resize(QSize(1280, 720).boundedTo(screen()->availableSize()));
    }
    if (settings.contains("panels")) {
        sidebar_->setUnfolded(settings.value("panels").toStringList());
    }
    splitter_->restoreState(settings.value("splitter").toByteArray());
    showPlots_->setChecked(settings.value("plots").toBool());
    light_->setChecked(settings.value("light").toBool());
    fullQuality_->setChecked(settings.value("fullQuality").toBool());
}

void MainWindow::saveLayout() const {
    QSettings settings;
    settings.setValue("geometry", presenting_->isChecked() ? workGeometry_ : saveGeometry());
    settings.setValue("panels", sidebar_->unfolded());
    settings.setValue("splitter", presenting_->isChecked() ? workSplit_ : splitter_->saveState());
    settings.setValue("plots", showPlots_->isChecked() && player_.lesson() == nullptr);
    settings.setValue("light", light_->isChecked());
    settings.setValue("fullQuality", fullQuality_->isChecked());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    saveLayout();
    session_.document().dropPreview();
    event->setAccepted(fileMenu_->mayClose());
}

void MainWindow::updateTitle() {
    const std::filesystem::path& path = session_.document().path();
    const std::string name = path.empty() ? session_.scene().model->name : path.filename().string();
    setWindowTitle(QString::fromStdString(name) + "[*] – Swaylab");
    setWindowModified(session_.document().isModified());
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
    session_.loader().open(input);
}

}  // namespace sway
