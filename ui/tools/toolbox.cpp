#include "ui/tools/toolbox.h"

#include <all_tools.h>  // made by the build, with each header of ui/tools/kinds

#include <algorithm>
#include <utility>

#include "core/model/drawing.h"
#include "ui/tools/snapping.h"

namespace sway {

Toolbox::Toolbox(ToolContext context) : context_(std::move(context)) {
    // This is the register of tools, in the order in which they are asked.
    tools_.push_back(std::make_unique<BoxSelectTool>(context_));
    tools_.push_back(std::make_unique<BreakTool>(context_));
    tools_.push_back(std::make_unique<SlideLoadTool>(context_));
    tools_.push_back(std::make_unique<MemberTool>(context_));
    tools_.push_back(std::make_unique<MoveTool>(context_));
    tools_.push_back(std::make_unique<SupportTool>(context_));
    tools_.push_back(std::make_unique<ForceTool>(context_));
    tools_.push_back(std::make_unique<MassTool>(context_));
    tools_.push_back(std::make_unique<EraseTool>(context_));
    tools_.push_back(std::make_unique<PullTool>(context_));
    tools_.push_back(std::make_unique<SelectTool>(context_));
    dragging_ = tools_.emplace_back(std::make_unique<CameraTool>(context_)).get();
    QObject::connect(&context_.session->drawing(), &DrawingMode::changed, context_.widget,
                     [this] { hover(); });
}

template <class Input>
Tool* Toolbox::offer(bool (Tool::*handler)(const Input&), const Input& event) {
    const auto taker =
        std::ranges::find_if(tools_, [&](const auto& tool) { return (*tool.*handler)(event); });
    return (taker == tools_.end() ? tools_.back() : *taker).get();
}

bool Toolbox::handle(const QEvent& event) {
    const auto* mouse = dynamic_cast<const QMouseEvent*>(&event);
    if (event.type() == QEvent::MouseButtonPress || event.type() == QEvent::MouseButtonDblClick) {
        press(*mouse);
    } else if (event.type() == QEvent::MouseMove) {
        move(*mouse);
    } else if (event.type() == QEvent::MouseButtonRelease) {
        release(*mouse);
    } else if (event.type() == QEvent::Wheel) {
        offer(&Tool::wheel, dynamic_cast<const QWheelEvent&>(event));
    } else {
        if (event.type() == QEvent::Leave) {
            mouse_.reset();
            context_.session->drawing().setPreview({});
        }
        return false;
    }
    if (mouse != nullptr) {
        mouse_ = mouse->buttons() == Qt::NoButton ? std::optional(mouse->position()) : std::nullopt;
    }
    hover();
    return true;
}

void Toolbox::hover() {
    for (const auto& tool : tools_) {
        if (mouse_ && context_.showsScene()) {
            tool->hover(*mouse_);
        }
    }
}

std::optional<Sketch> Toolbox::sketch() const {
    const DrawingMode& drawing = context_.session->drawing();
    if (!drawing.options().isOpen) {
        return std::nullopt;
    }
    return Sketch{Snapper(context_).usablePlane(), gridOf(context_.session->scene()).spacing,
                  drawing.preview()};
}

void Toolbox::cancelDrag() {
    std::exchange(dragging_, tools_.back().get())->cancel();
}

void Toolbox::press(const QMouseEvent& event) {
    const bool isDouble = event.type() == QEvent::MouseButtonDblClick;
    context_.widget->setFocus();
    cancelDrag();
    drag_ = {.start = event.position(), .position = event.position()};
    isClick_ = event.button() == Qt::LeftButton && !isDouble;
    dragging_ = offer(&Tool::press, event);
    if (isDouble) {
        offer(&Tool::doubleClick, event);
    }
}

void Toolbox::move(const QMouseEvent& event) {
    constexpr double clickSlack = 4;  // The mouse may move this many pixels in a click.
    isClick_ = isClick_ && (event.position() - drag_.start).manhattanLength() <= clickSlack;
    if (!isClick_ && event.buttons() != Qt::NoButton) {
        drag_ = {drag_.start, event.position(), event.position() - drag_.position, event.buttons()};
        dragging_->drag(drag_);
    }
}

void Toolbox::release(const QMouseEvent& event) {
    if (std::exchange(isClick_, false)) {
        cancelDrag();
        offer(&Tool::click, event);
    } else {
        std::exchange(dragging_, tools_.back().get())->release(event);
    }
}

}  // namespace sway
