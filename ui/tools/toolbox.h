#pragma once

#include "ui/tools/tool.h"

namespace sway {

/// Tells clicks from drags, and hands them to the tools. A tool that can be switched on adds its action to
/// the context's widget.
class Toolbox {
public:
    explicit Toolbox(ToolContext context);

    /// Returns false for an event that is not the mouse's.
    bool handle(const QEvent& event);
    /// Takes the drag away from its tool. While a button is still held, it goes on moving the camera.
    void cancelDrag();
    [[nodiscard]] Picker picker() const { return context_.picker(); }
    /// The grid and the preview, while the palette is open.
    [[nodiscard]] std::optional<Sketch> sketch() const;

private:
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void hover();
    /// Returns the first tool that takes the event, or else the last.
    template <class Input>
    Tool* offer(bool (Tool::*handler)(const Input&), const Input& event);

    ToolContext context_;
    std::vector<std::unique_ptr<Tool>> tools_;
    Tool* dragging_;
    Drag drag_;
    std::optional<QPointF> mouse_;  ///< It is set while the mouse is in the view with no button held.
    bool isClick_ = false;
};

}  // namespace sway
