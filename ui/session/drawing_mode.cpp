#include "ui/session/drawing_mode.h"

#include <utility>

#include "core/base/text.h"
#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/model/drawing.h"

namespace sway {

ShownUnit unitOfForceTool(Scene scene, const DrawingOptions& options) {
    scene.view.grid = gridOf(scene);
    return loadUnit(scene, options.spreadsForce ? Quantity::ForcePerLength : Quantity::Force);
}

void DrawingMode::startWith(const Scene& scene) {
    const bool isFrame = hasBeams(scene);
    const bool isEmpty = scene.view.grid && scene.truss().nodeCount() == 0;
    setAnchor({});
    setOptions({.isOpen = scene.view.grid && !scene.lesson,
                .tool = isEmpty ? DrawingTool::Member : DrawingTool::Select,
                .element = isFrame ? ElementKind::Beam : ElementKind::PinnedBar,
                .support = isFrame ? SupportChoice::Clamp : SupportChoice::Pin,
                .plane = {.level = gridOf(scene).extent.low[2]}});
    takeValuesFor(scene);
}

void DrawingMode::takeValuesFor(const Scene& scene) {
    const auto usualValue = [&](double inSi, Quantity quantity) {
        return isClassroom(scene) ? 1 : roundDown125(1.001 * unitsOf(scene).fromSi(inSi, quantity));
    };
    DrawingOptions options = options_;
    options.force = usualValue(1e4, Quantity::Force);
    options.forcePerLength = usualValue(5e3, Quantity::ForcePerLength);
    options.mass = usualValue(5e3, Quantity::Mass);
    setOptions(options);
}

void DrawingMode::setOptions(DrawingOptions options) {
    options.tool = options.isOpen ? options.tool : DrawingTool::Select;
    if (options.element != options_.element) {
        options.support = options.element == ElementKind::Beam ? SupportChoice::Clamp : SupportChoice::Pin;
    }
    if (options.tool != options_.tool) {
        anchor_.reset();
        setPreview({});
    }
    if (std::exchange(options_, options) != options) {
        emit changed();
    }
}

void DrawingMode::use(DrawingTool tool) {
    DrawingOptions options = options_;
    options.isOpen = true;
    options.tool = tool;
    setOptions(options);
}

bool DrawingMode::stepBack() {
    if (uses(DrawingTool::Select)) {
        return false;
    }
    anchor_&& uses(DrawingTool::Member) ? setAnchor({}) : use(DrawingTool::Select);
    return true;
}

void DrawingMode::setAnchor(const std::optional<Vec3>& anchor) {
    if (std::exchange(anchor_, anchor) != anchor) {
        emit changed();
    }
}

void DrawingMode::setPreview(Preview preview) {
    if (preview != preview_) {
        preview_ = std::move(preview);
        emit previewChanged();
    }
}

}  // namespace sway
