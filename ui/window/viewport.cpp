#include "ui/window/viewport.h"

#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkRenderWindowInteractor.h>

#include <QAction>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QRubberBand>
#include <algorithm>
#include <iterator>

#include "core/model/node_sets.h"

namespace sway {
namespace {

constexpr double clickSlack = 4;   // pixels that the mouse may move in a click
constexpr double pickRadius = 14;  // pixels

}  // namespace

Viewport::Viewport(Session& session, const GraphicsDriver& driver)
    : session_(&session),
      view_(std::make_unique<TrussView>(*renderWindow())),
      boxSelect_(new QAction("Box", this)),
      band_(new QRubberBand(QRubberBand::Rectangle, this)),
      software_(driver.software),
      governor_(software_, 0) {
    setObjectName("viewport");
    setAccessibleName("The truss");
    setMinimumSize(320, 200);
    sinceStart_.start();

    interactor()->SetInteractorStyle(nullptr);
    boxSelect_->setCheckable(true);
    boxSelect_->setToolTip("Drag a box in the view to select the nodes in it (B, or hold Shift)");
    connect(boxSelect_, &QAction::toggled, this,
            [this](bool on) { setCursor(on ? Qt::CrossCursor : Qt::ArrowCursor); });

    // A timer rather than a direct call, so that input is handled between any two frames.
    renderTimer_.setSingleShot(true);
    connect(&renderTimer_, &QTimer::timeout, this, &Viewport::renderNow);
    renderTimer_.setTimerType(Qt::PreciseTimer);
    refineTimer_.setSingleShot(true);
    connect(&refineTimer_, &QTimer::timeout, this, &Viewport::requestRender);
    connect(this, &QOpenGLWidget::frameSwapped, this, &Viewport::noteDrawn);
    connect(&session, &Session::playingChanged, this, &Viewport::requestRender);
    connect(&session, &Session::spotlightChanged, this, &Viewport::requestRender);
    connect(&session, &Session::modelChanged, this, &Viewport::showModel);
    connect(&session, &Session::resultsChanged, this, &Viewport::showResults);
    connect(&session.document(), &Document::changed, this, &Viewport::showResults);
    connect(&session, &Session::selectionChanged, this, [this] {
        const std::optional<int> bar = session_->selectedBar();
        view_->setSelection(session_->selection(),
                            bar ? std::optional(session_->scene().truss().bars()[*bar]) : std::nullopt,
                            session_->selectedLinkage());
        requestRender();
    });
    connect(&session, &Session::frameReady, this, [this](const Runner::Output& output) {
        const bool lookingBack =
            output.picture.exhibit.empty() && output.picture.frame.time < output.latestTime;
        view_->setBars(lookingBack ? output.setup->scene.model : session_->scene().model);
        if (const auto& structure = lookingBack ? output.setup->structure : session_->structure()) {
            view_->setStructure(*structure);
        }
        view_->setDisplay(displayFor(session_->scene().view, session_->fit(), output.setup.get()));
        view_->setSetup(output.setup);
        view_->setPicture(output.picture);
        if (std::exchange(shownSetup_, output.setup).lock() != output.setup) {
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
    governor_ = {software_, scene.truss().barCount()};
    view_->setModel(scene);
    grabbed_.reset();
    setCamera(scene.view.camera.value_or(defaultCamera(scene.truss())));
}

void Viewport::setTheme(Theme theme) {
    view_->setLook({.theme = theme});
    requestRender();
}

void Viewport::setFullQuality(bool always) {
    fullQuality_ = always;
    requestRender();
}

void Viewport::showResults() {
    const Scene& scene = session_->scene();
    if (std::exchange(sceneCamera_, scene.view.camera) != scene.view.camera && scene.view.camera) {
        view_->setCamera(*scene.view.camera);
    }
    view_->setBars(scene.model);
    if (const auto& structure = session_->structure()) {
        view_->setStructure(*structure);
    }
    view_->setDisplay(session_->display());
    view_->setProbes(scene);
    requestRender();
}

void Viewport::setCamera(const Camera& camera) {
    view_->setCamera(camera);
    requestRender();
}

Qt::Alignment Viewport::sideClearOfSelection(const QSize& card) const {
    constexpr int margin = 50;
    const NodeList& nodes = session_->selection();
    const std::optional<QPointF> at =
        nodes.size() == 1 ? picker().nodePositions().at(nodes.front()) : std::nullopt;
    const bool covered = at && at->x() < card.width() + margin && at->y() > height() - card.height() - margin;
    return covered && 2 * at->x() < width() ? Qt::AlignRight : Qt::AlignLeft;
}

void Viewport::requestRender() {
    if (!renderTimer_.isActive()) {
        renderTimer_.start(0);
    }
}

/// While an edit is being worked in, a frame waits for it, for up to three times as long as the last one
/// took. A quick edit then shows in the very next frame, and a slow one has the cores for most of the time.
bool Viewport::waitsForEdit() {
    constexpr qint64 longest = 180;
    const qint64 left =
        sinceDrawn_.isValid() ? std::min(3 * frameMilliseconds_, longest) - sinceDrawn_.elapsed() : 0;
    if (std::exchange(showsEdit_, false) || !session_->isCatchingUp() || left <= 0) {
        return false;
    }
    renderTimer_.start(static_cast<int>(left));
    return true;
}

void Viewport::chooseDetail() {
    constexpr int restMilliseconds = 300;
    const bool playing = session_->isPlaying() && !session_->problem();
    // A paused model that is too large to draw whole in time gets its detail once the user has let go.
    const bool handled = governor_.detail().share < 1 &&
                         (QGuiApplication::mouseButtons() != Qt::NoButton ||
                          (sinceDrawn_.isValid() && sinceDrawn_.elapsed() < restMilliseconds / 2));
    detail_ = !fullQuality_ && (playing || handled) ? governor_.detail() : Detail{};
    if (!playing && detail_ != Detail{}) {
        refineTimer_.start(restMilliseconds + static_cast<int>(frameMilliseconds_));
    }
    renderWindow()->SetMultiSamples(detail_.smooth ? (software_ ? 4 : 8) : 0);
    view_->setShareOfBars(detail_.share);
}

void Viewport::noteDrawn() {
    if (!drawing_.isValid()) {
        return;
    }
    frameMilliseconds_ = drawing_.elapsed();
    drawing_.invalidate();
    sinceDrawn_.start();
    if (detail_ == governor_.detail() && !session_->isBusy()) {
        governor_.noteFrame(1e-3 * static_cast<double>(frameMilliseconds_));
    }
    emit session_->frameDrawn();
}

void Viewport::renderNow() {
    if (waitsForEdit()) {
        return;
    }
    drawing_.start();
    chooseDetail();
    constexpr double swingMilliseconds = 1600;
    const auto& spotlight = session_->spotlight();
    view_->setSpotlight(spotlight,
                        std::sin(2 * pi * static_cast<double>(sinceStart_.elapsed()) / swingMilliseconds));
    if (isValid()) {
        view_->render();
    }
    if (spotlight && spotlight->motion.size() > 0) {
        renderTimer_.start(16);
    }
}

bool Viewport::event(QEvent* event) {
    const auto* mouse = dynamic_cast<const QMouseEvent*>(event);
    switch (event->type()) {
        case QEvent::MouseButtonPress:
            press(*mouse);
            return true;
        case QEvent::MouseMove:
            drag(*mouse);
            return true;
        case QEvent::MouseButtonRelease:
            release(*mouse);
            return true;
        case QEvent::MouseButtonDblClick:
            press(*mouse);
            selectFoot(*mouse);
            return true;
        case QEvent::Wheel: {
            Camera zoomed = camera();
            zoomed.zoom = std::clamp(
                zoomed.zoom * std::pow(1.0012, dynamic_cast<QWheelEvent&>(*event).angleDelta().y()), 0.1,
                200.0);
            setCamera(zoomed);
            return true;
        }
        case QEvent::Resize:
        case QEvent::Show:
            requestRender();
            break;
        default:
            break;
    }
    // Past VTK's handler, which would take drops and keys for itself.
    return QOpenGLWidget::event(event);  // NOLINT(bugprone-parent-virtual-call)
}

void Viewport::press(const QMouseEvent& event) {
    setFocus();
    pressedAt_ = draggedTo_ = event.position();
    isClick_ = event.button() == Qt::LeftButton;
    boxing_ = isClick_ && (boxSelect_->isChecked() || event.modifiers().testFlag(Qt::ShiftModifier));
    if (std::exchange(grabbed_, std::nullopt)) {
        session_->pull(std::nullopt);
    }
    if (isClick_ && event.modifiers() == Qt::NoModifier && !boxing_) {
        grab(pressedAt_);
    }
}

void Viewport::drag(const QMouseEvent& event) {
    if (event.buttons() == Qt::NoButton ||
        (isClick_ && (event.position() - pressedAt_).manhattanLength() <= clickSlack)) {
        return;
    }
    isClick_ = false;
    const QPointF moved = event.position() - std::exchange(draggedTo_, event.position());
    if (boxing_) {
        band_->setGeometry(QRectF(pressedAt_, draggedTo_).normalized().toRect());
        band_->show();
    } else if (grabbed_) {
        const QPointF whole = (draggedTo_ - pressedAt_) / height();
        const Vec3 onStage =
            camera().shift -
            panned(camera(), view_->stage(), 1.0 * width() / height(), whole.x(), -whole.y()).shift;
        Pull pull = *grabbed_;
        pull.target = pull.target + (1 / grabbedScale_) * view_->stage().inModel(onStage);
        session_->pull(pull);
    } else if (event.buttons() == Qt::LeftButton && !(view_->stage().isPlane() && camera().flat)) {
        Camera turned = camera();
        turned.azimuth = std::remainder(turned.azimuth - 0.35 * moved.x(), 360);
        turned.elevation = std::clamp(turned.elevation + 0.35 * moved.y(), -90.0, 90.0);
        setCamera(turned);
    } else {
        setCamera(panned(camera(), view_->stage(), 1.0 * width() / height(), moved.x() / height(),
                         -moved.y() / height()));
    }
}

void Viewport::release(const QMouseEvent& event) {
    if (std::exchange(grabbed_, std::nullopt) && !isClick_) {
        session_->pull(std::nullopt);
    }
    if (isClick_) {
        pick(event);
    } else if (boxing_) {
        const QRectF box = QRectF(pressedAt_, event.position()).normalized();
        NodeList inside;
        int node = 0;
        for (const std::optional<QPointF>& position : picker().nodePositions()) {
            if (position && box.contains(*position)) {
                inside.push_back(node);
            }
            ++node;
        }
        select(inside, event.modifiers());
        boxSelect_->setChecked(false);
    }
    band_->hide();
    isClick_ = boxing_ = false;
}

void Viewport::selectFoot(const QMouseEvent& event) {
    isClick_ = boxing_ = false;
    const NodeList picked = picker().nodeAt(event.position(), pickRadius);
    if (picked.empty()) {
        return;
    }
    const Truss& truss = session_->scene().truss();
    const Vec3 at = truss.nodes()[picked.front()];
    const auto isNear = [&](int node) {
        return norm(truss.nodes()[node] - at) <= 0.1 * truss.bounds().size();
    };
    for (NodeList& foot : splitIntoFeet(truss, baseNodes(truss))) {
        if (std::ranges::any_of(foot, isNear)) {
            if (event.modifiers().testFlag(Qt::ControlModifier)) {
                std::ranges::remove_copy(session_->selection(), std::back_inserter(foot), picked.front());
            }
            session_->select(foot);
            return;
        }
    }
}

void Viewport::select(NodeList nodes, Qt::KeyboardModifiers modifiers) {
    if (modifiers.testFlag(Qt::ControlModifier)) {
        // Ctrl adds; on a single node that is selected already, it takes it away.
        const NodeList& before = session_->selection();
        if (nodes.size() == 1 && std::ranges::binary_search(before, nodes.front())) {
            const int dropped = nodes.front();
            nodes = before;
            std::erase(nodes, dropped);
        } else {
            nodes.insert(nodes.end(), before.begin(), before.end());
        }
    }
    session_->select(
        std::move(nodes),
        {modifiers.testFlag(Qt::ControlModifier) ? session_->selectedLinkage().bodies : std::vector<int>{}});
}

double Viewport::nodeRadius() const {
    return session_->scene().truss().barCount() <= 300 ? pickRadius : 4;
}

/// The picture may be older than the scene.
std::optional<int> Viewport::bodyAt(const QPointF& position) const {
    const std::optional<int> body = picker().bodyAt(position);
    return body < std::ssize(session_->scene().bodies) ? body : std::nullopt;
}

void Viewport::grab(const QPointF& position) {
    const Frame& frame = session_->shown().picture.frame;
    const auto& structure = session_->structure();
    if (!structure || session_->problem()) {
        return;
    }
    if (const std::optional<int> body = bodyAt(position); body && *body < std::ssize(frame.linkage.bodies)) {
        grabbed_ = {true, *body, frame.linkage.bodies[*body].displacement};
        grabbedScale_ = view_->bodiesOnScreen()[*body].scale;
    } else if (const NodeList node = picker().nodeAt(position, nodeRadius());
               !structure->system->dofs.unknownsOf(node).empty()) {
        grabbed_ = {false, node.front(),
                    frame.displacementOf(node.front(), structure->system->truss().dimension())};
        grabbedScale_ = session_->display().scale;
    }
}

void Viewport::pick(const QMouseEvent& event) {
    // First a body; then a node right under the mouse; then a joint or a bar; then a node nearby.
    const QPointF at = event.position();
    const bool adds = event.modifiers().testFlag(Qt::ControlModifier);
    const bool onlyBars = event.modifiers().testFlag(Qt::AltModifier);
    const bool onNode = !onlyBars && (adds || !picker().nodeAt(at, nodeRadius()).empty());
    const std::optional<int> joint = onNode || onlyBars ? std::nullopt : picker().jointAt(at);
    if (const std::optional<int> body = onlyBars ? std::nullopt : bodyAt(at)) {
        std::vector<int> bodies = adds ? session_->selectedLinkage().bodies : std::vector<int>{};
        if (std::erase(bodies, *body) == 0) {
            bodies.push_back(*body);
        }
        session_->select(adds ? session_->selection() : NodeList{}, {bodies});
    } else if (joint && *joint < std::ssize(session_->scene().joints)) {
        session_->select({}, {.joint = joint});
    } else if (const std::optional<int> bar =
                   onNode ? std::nullopt : picker().barAt(session_->scene().truss(), at)) {
        session_->selectBar(*bar);
    } else {
        select(picker().nodeAt(at, pickRadius), event.modifiers());
    }
}

}  // namespace sway
