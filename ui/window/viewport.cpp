#include "ui/window/viewport.h"

#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkRenderWindowInteractor.h>

#include <QGuiApplication>
#include <QStyle>
#include <algorithm>

namespace sway {

namespace {

void showSelection(PictureBuilder& builder, Session& session) {
    const std::optional<int> bar = session.selection().bar();
    builder.setSelection(session.selection().nodes(),
                         bar ? std::optional(session.scene().truss().bars()[*bar]) : std::nullopt,
                         session.selection().linkage());
}

}  // namespace

Viewport::Viewport(Session& session, const GraphicsDriver& driver)
    : session_(&session),
      renderer_(*renderWindow()),
      tools_({&session, &builder_, this, [this](const Camera& camera) { setCamera(camera); }}),
      software_(driver.software),
      governor_(software_, 0) {
    setObjectName("viewport");
    setAccessibleName("The structure");
    setMinimumSize(320, 200);
    sinceStart_.start();

    interactor()->SetInteractorStyle(nullptr);
    // A timer rather than a direct call, so that input is handled between any two frames.
    renderTimer_.setSingleShot(true);
    connect(&renderTimer_, &QTimer::timeout, this, &Viewport::renderNow);
    renderTimer_.setTimerType(Qt::PreciseTimer);
    refineTimer_.setSingleShot(true);
    connect(&refineTimer_, &QTimer::timeout, this, &Viewport::requestRender);
    connect(this, &QOpenGLWidget::resized, this, [this] {
        constexpr double forReactions = 70;  // pixels
        const bool wasWhole = framed_.view.grid && showsWhole(framed_.truss());
        builder_.setSize(renderer_.size());
        if (wasWhole && session_->drawing().uses(DrawingTool::Select) &&
            !showsWhole(framed_.truss(), forReactions)) {
            frameDrawing(camera());
        }
    });
    connect(&session, &Session::refitted, this, [this] { frameDrawing(camera()); });
    connect(this, &QOpenGLWidget::frameSwapped, this, &Viewport::noteDrawn);
    connect(&session.playback(), &Playback::playingChanged, this, &Viewport::requestRender);
    connect(&session.selection(), &Selection::markedFindingChanged, this, &Viewport::requestRender);
    connect(&session.drawing(), &DrawingMode::changed, this, &Viewport::requestRender);
    connect(&session.drawing(), &DrawingMode::previewChanged, this, &Viewport::requestRender);
    connect(&session, &Session::modelChanged, this, &Viewport::showModel);
    const auto beforePreview = std::make_shared<Camera>();
    connect(&session.document(), &Document::previewBegins, this, [=, this] { *beforePreview = camera(); });
    connect(&session.document(), &Document::previewDropped, this, [=, this] { setCamera(*beforePreview); });
    connect(&session.analyses(), &AnalysisQueue::resultsChanged, this, &Viewport::showResults);
    connect(&session.analyses(), &AnalysisQueue::safetyFound, this, &Viewport::requestRender);
    connect(&session.playback(), &Playback::failureChanged, this, &Viewport::showResults);
    connect(&session.document(), &Document::changed, this, &Viewport::showResults);
    connect(&session.document(), &Document::changed, this, [this] { sinceEdit_.start(); });
    connect(&session.selection(), &Selection::changed, this, [this] {
        showSelection(builder_, *session_);
        requestRender();
    });
    connect(&session.playback(), &Playback::frameReady, this, [this](const PlaybackFrame& frame) {
        showStructure(frame);
        builder_.setDisplay(session_->playback().displayIn(frame.setup.get()));
        builder_.setSetup(frame.setup);
        builder_.setSnapshot(frame.snapshot);
        showTrails(frame);
        if (std::exchange(shownSetup_, frame.setup).lock() != frame.setup) {
            showsEdit_ = true;
            renderTimer_.stop();
        }
        requestRender();
    });
}

Viewport::~Viewport() {
    makeCurrent();  // for VTK to free its buffers
}

void Viewport::showModel() {
    const Scene& scene = session_->scene();
    tools_.cancelDrag();
    if (scene.isEditOf(framed_)) {
        followNodes();
        builder_.setModel(scene);
        return;
    }
    framed_ = scene;
    governor_ = {software_, scene.truss().barCount()};
    builder_.setModel(scene);
    setCamera(scene.view.camera.value_or(defaultCamera(scene)));
}

bool Viewport::showsWhole(const Truss& truss, double margin) const {
    const Projection projection = builder_.projection();
    const double edge = margin * devicePixelRatioF();
    const QRectF inside =
        QRectF(0, 0, projection.width, projection.height).adjusted(edge, edge, -edge, -edge);
    return std::ranges::all_of(truss.usedNodes(), [&](int node) {
        const std::optional<ScreenPoint> at =
            projection.onScreen(builder_.space().point(truss.nodes()[node]));
        return at && inside.contains(at->x, at->y);
    });
}

void Viewport::frameDrawing(const Camera& angles) {
    if (const Truss& truss = framed_.truss(); framed_.view.grid && truss.barCount() > 0) {
        const Projection view = builder_.projection();
        setCamera(
            withViewKept({.azimuth = angles.azimuth, .elevation = angles.elevation, .flat = angles.flat},
                         PictureSpace::ofSheet(truss.dimension(), truss.bounds()), builder_.space(),
                         {view.width, view.height}));
    }
}

/// The picture stays as it is, unless the edit has put part of a model that was all in it outside.
void Viewport::followNodes() {
    const Scene& scene = session_->scene();
    const Scene before = std::exchange(framed_, scene);
    if (before.truss().nodes() == scene.truss().nodes() && before.view.grid == scene.view.grid) {
        return;
    }
    builder_.setFrame(scene);
    const bool hasOtherUnits = before.units != scene.units && scene.truss().nodeCount() == 0;
    const bool isLost = camera().zoom < 0.1 || camera().zoom > 200;  // as when a huge step is undone
    if (hasOtherUnits || isLost ||
        (!session_->analyses().isDragging() && showsWhole(before.truss()) && !showsWhole(scene.truss()))) {
        setCamera({.azimuth = camera().azimuth, .elevation = camera().elevation, .flat = camera().flat});
    }
}

/// While a node is dragged, the last place that has results stays in view until the next has.
void Viewport::showStructure(const PlaybackFrame& frame) {
    const Scene& scene = session_->scene();
    const bool ofFrame =
        frame.setup && (frame.isInThePast() || (session_->playback().isCatchingUp() &&
                                                frame.setup->scene.truss().nodes() != scene.truss().nodes() &&
                                                !session_->playback().problem()));
    builder_.setBars(ofFrame ? frame.setup->scene.model : scene.model);
    if (const auto& structure = ofFrame ? frame.setup->structure : session_->analyses().structure()) {
        builder_.setStructure(*structure);
    }
}

void Viewport::showTrails(const PlaybackFrame& frame) {
    if (const ViewSettings& view = session_->scene().view; view.trail && frame.setup) {
        const NodeList nodes =
            view.probedNodes.empty() ? NodeList{session_->analyses().fit().peaks.node} : view.probedNodes;
        builder_.setTrails(trailsOf(*frame.setup, frame.history, nodes));
    }
}

void Viewport::showStandardView(StandardView view) {
    const Scene& scene = session_->scene();
    const Truss& truss = scene.truss();
    const bool fromCorner = scene.view.grid && truss.dimension() == 3 && view == StandardView::Perspective;
    setCamera(fromCorner ? defaultCamera(scene) : standardCamera(view));
    if (session_->drawing().uses(DrawingTool::Select)) {
        frameDrawing(camera());
    }
}

void Viewport::setLook(Theme theme, bool isLarge) {
    builder_.setStyle({.theme = theme, .isLarge = isLarge});
    requestRender();
}

void Viewport::setFullQuality(bool always) {
    fullQuality_ = always;
    requestRender();
}

void Viewport::showResults() {
    const Scene& scene = session_->scene();
    if (std::exchange(sceneCamera_, scene.view.camera) != scene.view.camera && scene.view.camera) {
        scene.lesson ? glideTo(*scene.view.camera) : builder_.setCamera(*scene.view.camera);
    }
    if (!session_->playback().frame().setup && session_->playback().problem() &&
        std::exchange(shownSetup_, {}).lock()) {
        builder_.setModel(scene);  // The playback has dropped the results that were shown.
        showSelection(builder_, *session_);
    }
    if (session_->analyses().isDragging() && framed_.model != scene.model) {
        waiting_.start();
    }
    followNodes();
    builder_.setScene(scene);
    showStructure(session_->playback().frame());
    builder_.setDisplay(session_->playback().display());
    builder_.setProbes(scene);
    showTrails(session_->playback().frame());
    requestRender();
}

void Viewport::glideTo(const Camera& camera) {
    glide_.stop();
    glide_.disconnect(this);
    if (camera == builder_.camera()) {
        return;
    }
    glide_.setKeyValues({{0, 0.0}, {1, 1.0}});
    glide_.setDuration(900);
    glide_.setEasingCurve(QEasingCurve::InOutCubic);
    connect(&glide_, &QVariantAnimation::valueChanged, this,
            [this, from = builder_.camera(), camera](const QVariant& part) {
                builder_.setCamera(cameraBetween(from, camera, part.toDouble()));
                requestRender();
            });
    glide_.start();
}

QImage Viewport::pictureInFull() {
    const bool before = std::exchange(fullQuality_, true);
    waiting_.invalidate();
    renderNow();
    const QImage picture = grabFramebuffer().convertToFormat(QImage::Format_RGB32);
    setFullQuality(before);
    return picture;
}

void Viewport::setCamera(const Camera& camera) {
    glide_.stop();
    Camera valid = camera;
    valid.zoom = std::clamp(camera.zoom, 0.01, 1e4);  // A scene file holds no other.
    builder_.setCamera(valid);
    requestRender();
}

std::optional<Qt::Alignment> Viewport::placeCard(const QSize& card, const QRect& within, int widthApart) {
    const double ratio = devicePixelRatioF();
    std::vector<Qt::Alignment> alignments;
    std::vector<TextBox> places;
    for (const Qt::Alignment level : {Qt::AlignBottom, Qt::AlignTop, Qt::AlignVCenter}) {
        for (const Qt::Alignment side : {Qt::AlignLeft, Qt::AlignRight, Qt::AlignHCenter}) {
            alignments.push_back(level | side);
            const QPointF centre =
                QRectF(QStyle::alignedRect(Qt::LeftToRight, level | side, card, within)).center();
            places.push_back({{ratio * centre.x(), ratio * (height() - centre.y())},
                              ratio * card.width() / 2,
                              ratio * card.height() / 2});
        }
    }
    const std::optional<std::size_t> best = builder_.placeCard(places, qRound(ratio * widthApart));
    requestRender();
    return best ? std::optional(alignments[*best]) : std::nullopt;
}

void Viewport::requestRender() {
    if (!renderTimer_.isActive()) {
        renderTimer_.start(0);
    }
}

/// While an edit is being worked in, a frame waits for it, for up to three times as long as the last one
/// took. A quick edit then shows in the very next frame, and a slow one has the cores for most of the time.
qint64 Viewport::waitForEdit() const {
    constexpr qint64 longest = 180;
    return waiting_.isValid() && !showsEdit_ && session_->playback().isCatchingUp()
               ? std::min(3 * frameMilliseconds_, longest) - waiting_.elapsed()
               : 0;
}

/// Any repaint blends the whole window anew, which takes a software renderer a third of a frame. So while the
/// results of a quick edit or of a dragged node are on their way, the window is next repainted with them.
bool Viewport::eventFilter(QObject* /*watched*/, QEvent* event) {
    constexpr qint64 quick = 60;  // ms
    const bool holds =
        event->type() == QEvent::UpdateRequest && !mustShowRender_ &&
        (session_->analyses().isDragging() || (sinceEdit_.isValid() && sinceEdit_.elapsed() < quick)) &&
        (showsEdit_ || waitForEdit() > 0);
    if (holds) {
        holdsRepaint_ = true;
        requestRender();
    }
    return holds;
}

void Viewport::chooseDetail() {
    constexpr int restMilliseconds = 300;
    const bool playing = session_->playback().isPlaying() && !session_->playback().problem();
    // A paused model that is too large to draw whole in time gets its detail once the user has let go.
    const bool handled = governor_.detail().share < 1 &&
                         (QGuiApplication::mouseButtons() != Qt::NoButton ||
                          (sinceDrawn_.isValid() && sinceDrawn_.elapsed() < restMilliseconds / 2));
    detail_ = !fullQuality_ && (playing || handled) ? governor_.detail() : Detail{};
    if (!playing && detail_ != Detail{}) {
        refineTimer_.start(restMilliseconds + static_cast<int>(frameMilliseconds_));
    }
    renderWindow()->SetMultiSamples(detail_.smooth ? (software_ ? 4 : 8) : 0);
    builder_.setShareOfBars(detail_.share);
    builder_.setHasShadow(detail_.smooth);
}

void Viewport::noteDrawn() {
    if (!rendering_.isValid()) {
        return;
    }
    frameMilliseconds_ = rendering_.elapsed();
    rendering_.invalidate();
    mustShowRender_ = false;
    sinceDrawn_.start();
    waiting_.start();
    if (detail_ == governor_.detail() && !session_->isBusy() && !session_->analyses().isDragging()) {
        governor_.noteFrame(1e-3 * static_cast<double>(frameMilliseconds_));
    }
    session_->playback().noteDrawn();
}

void Viewport::renderNow() {
    if (const qint64 wait = waitForEdit(); wait > 0) {
        renderTimer_.start(static_cast<int>(wait));
        return;
    }
    mustShowRender_ = std::exchange(showsEdit_, false) || rendering_.isValid();
    if (std::exchange(holdsRepaint_, false)) {
        QCoreApplication::postEvent(window(), new QEvent(QEvent::UpdateRequest), Qt::LowEventPriority);
    }
    emit session_->playback().aboutToDraw();
    rendering_.start();
    chooseDetail();
    constexpr double swingMilliseconds = 1600;
    const auto& marked = session_->selection().markedFinding();
    builder_.setMarkedFinding(
        marked, std::sin(2 * pi * static_cast<double>(sinceStart_.elapsed()) / swingMilliseconds));
    if (isValid()) {
        builder_.setSize(renderer_.size());
        builder_.setSketch(tools_.sketch());
        renderer_.render(software_ && !detail_.smooth ? withoutHiddenLines_(builder_.build())
                                                      : builder_.build());
        emit drewApart(builder_.freeBodyApart());
    }
    if (marked && marked->motion.size() > 0) {
        renderTimer_.start(16);
    }
}

bool Viewport::event(QEvent* event) {
    if (tools_.handle(*event)) {
        return true;
    }
    if (event->type() == QEvent::Show) {
        window()->installEventFilter(this);
    }
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show) {
        requestRender();
    }
    // Past VTK's handler, which would take drops and keys for itself.
    return QOpenGLWidget::event(event);  // NOLINT(bugprone-parent-virtual-call)
}

}  // namespace sway
