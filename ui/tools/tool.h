#pragma once

#include <QMouseEvent>
#include <QWidget>

#include "ui/session/session.h"
#include "ui/tools/picking.h"

namespace sway {

/// What a tool may see and change.
struct ToolContext {
    Session* session;
    const PictureBuilder* view;
    QWidget* widget;  ///< It shows the view, and positions are in its coordinates.
    std::function<void(const Camera&)> setCamera;

    [[nodiscard]] Picker picker() const {
        return {*view, widget->devicePixelRatioF(), 1.0 * widget->height()};
    }
    /// While an edit is being passed on, the view may still have the nodes of before.
    [[nodiscard]] bool showsScene() const { return view->hasNodesOf(session->scene()); }
    /// The camera that would make the picture follow the mouse by `offset`.
    [[nodiscard]] Camera pannedBy(const QPointF& offset) const {
        const double height = widget->height();
        return panned(view->camera(), view->space(), widget->width() / height, offset.x() / height,
                      -offset.y() / height);
    }
};

/// A move of the mouse with a button held, once it has gone too far to be a click.
struct Drag {
    QPointF start;
    QPointF position;
    QPointF step;  ///< The mouse has moved by this since the last drag.
    Qt::MouseButtons buttons;
};

/// One thing that the mouse can do in the view. The Toolbox offers each event to its tools in turn, until one
/// returns true. The tool that takes a press gets the drags that follow, and then release() or cancel().
class Tool {
public:
    explicit Tool(const ToolContext& context) : context_(&context) {}
    virtual ~Tool() = default;
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;

    virtual bool press(const QMouseEvent& /*event*/) { return false; }
    virtual void drag(const Drag& /*drag*/) {}
    virtual void release(const QMouseEvent& /*event*/) { cancel(); }
    /// The press was only a click, or another button or another model has interrupted it.
    virtual void cancel() {}

    /// Every tool hears where the mouse is while no button is held, and again when what is under it changes.
    virtual void hover(const QPointF& /*mouse*/) {}
    virtual bool click(const QMouseEvent& /*event*/) { return false; }
    virtual bool doubleClick(const QMouseEvent& /*event*/) { return false; }
    virtual bool wheel(const QWheelEvent& /*event*/) { return false; }

protected:
    [[nodiscard]] const ToolContext& context() const { return *context_; }
    [[nodiscard]] Session& session() const { return *context_->session; }
    [[nodiscard]] DrawingMode& drawing() const { return context_->session->drawing(); }

private:
    const ToolContext* context_;
};

}  // namespace sway
