#pragma once

#include <QVTKOpenGLNativeWidget.h>

#include <QElapsedTimer>
#include <QTimer>
#include <QVariantAnimation>

#include "ui/picture/detail.h"
#include "ui/picture/hidden_lines.h"
#include "ui/picture/picture_builder.h"
#include "ui/tools/toolbox.h"
#include "ui/view/picture_renderer.h"
#include "ui/window/graphics.h"

namespace sway {

/// Shows the session's picture, and decides when and in what detail it is drawn. Its actions are the tools'.
/// A native window would spare Qt's blending of each frame, but screen capture would then show menus as
/// black.
class Viewport : public QVTKOpenGLNativeWidget {
    Q_OBJECT

public:
    Viewport(Session& session, const GraphicsDriver& driver);
    ~Viewport() override;

    [[nodiscard]] const Camera& camera() const { return builder_.camera(); }
    void setCamera(const Camera& camera);
    /// With no drawing tool in hand, the structure fills it, however large its sheet is.
    void showStandardView(StandardView view);
    void setLook(Theme theme, bool isLarge);

    /// Otherwise a software renderer lowers the detail of a moving picture.
    void setFullQuality(bool always);
    /// What it shows, in all its detail.
    QImage pictureInFull();
    /// Where a card of this size hides least of the picture, which then keeps its text clear of it. It is
    /// empty if the card should stay out of the view. A free-body diagram that must too is `widthApart` wide.
    std::optional<Qt::Alignment> placeCard(const QSize& card, const QRect& within, int widthApart);
    [[nodiscard]] const Detail& detail() const { return detail_; }
    [[nodiscard]] bool isRenderPending() const { return renderTimer_.isActive(); }

    [[nodiscard]] Picker picker() const { return tools_.picker(); }

Q_SIGNALS:
    /// Each frame gives the free-body diagram that found no room in the view, or none.
    void drewApart(const std::optional<Picture>& freeBody);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showModel();
    void followNodes();
    [[nodiscard]] bool showsWhole(const Truss& truss, double margin = 0) const;
    /// Makes a structure that is on a sheet fill the view, as seen from these angles.
    void frameDrawing(const Camera& angles);
    /// Shows the scene's members and supports, or those of the frame, if it is the frame that counts.
    void showStructure(const PlaybackFrame& frame);
    void showTrails(const PlaybackFrame& frame);
    void showResults();
    /// Moves the camera there within a second, unless the user takes it over.
    void glideTo(const Camera& camera);
    void requestRender();
    void renderNow();
    /// The milliseconds for which a frame still waits for an edit.
    [[nodiscard]] qint64 waitForEdit() const;
    void chooseDetail();
    void noteDrawn();
    Session* session_;
    PictureRenderer renderer_;
    PictureBuilder builder_;
    Scene framed_;                       ///< The camera was last adjusted to this scene.
    std::optional<Camera> sceneCamera_;  ///< The scene last had this camera.
    Toolbox tools_;
    QTimer renderTimer_;
    QTimer refineTimer_;
    QVariantAnimation glide_;
    bool software_;
    bool fullQuality_ = false;
    DetailGovernor governor_;
    Detail detail_;
    HiddenLineFilter withoutHiddenLines_;
    QElapsedTimer sinceStart_;
    QElapsedTimer rendering_;  ///< It runs from a render until that is on the screen.
    QElapsedTimer sinceDrawn_;
    QElapsedTimer sinceEdit_;
    QElapsedTimer waiting_;  ///< It runs from the last frame, or from the last move of a dragged node.
    qint64 frameMilliseconds_ = 0;
    std::weak_ptr<const Setup> shownSetup_;
    /// The last render shows an edit, or has taken the place of another. So its repaint is not held back, or
    /// a steady series of edits would freeze the window.
    bool mustShowRender_ = false;
    bool showsEdit_ = false;     ///< The next render is the first of a new set-up.
    bool holdsRepaint_ = false;  ///< The window has asked for a repaint, which goes with the next render.
};

}  // namespace sway
