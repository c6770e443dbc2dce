#pragma once

#include <algorithm>
#include <utility>

#include "ui/tools/tool.h"

namespace sway {

/// Pulls a body or a free node toward the mouse while the run goes on. The document does not change.
class PullTool : public Tool {
public:
    using Tool::Tool;

    bool press(const QMouseEvent& event) override {
        const auto& structure = session().analyses().structure();
        if (event.button() != Qt::LeftButton || event.modifiers() != Qt::NoModifier || !structure ||
            session().playback().problem() || !drawing().uses(DrawingTool::Select)) {
            return false;
        }
        const Snapshot& snapshot = session().playback().frame().snapshot;
        if (const std::optional<int> body = context().picker().bodyAt(session().scene(), event.position());
            body && *body < std::ssize(snapshot.linkage.bodies)) {
            grabbed_ = {true, *body, snapshot.linkage.bodies[*body].displacement};
            scale_ = context().view->bodiesOnScreen()[*body].scale;
            return true;
        }
        const NodeList node = context().picker().nodeUnder(session().scene().truss(), event.position());
        const DofMap& dofs = structure->system->dofs;
        const auto isTranslation = [&](Index unknown) { return dofs.directionOf(unknown) < 3; };
        if (std::ranges::none_of(dofs.unknownsOf(node), isTranslation)) {
            return false;
        }
        grabbed_ = {false, node.front(), snapshot.displacementOf(node.front())};
        scale_ = session().playback().display().scale;
        return true;
    }

    void drag(const Drag& drag) override {
        if (!session().playback().canRun()) {
            return;
        }
        const PictureBuilder& view = *context().view;
        const Vec3 inPicture = view.camera().shift - context().pannedBy(drag.position - drag.start).shift;
        Pull pull = grabbed_;
        pull.target = pull.target + (1 / scale_) * view.space().inModel(inPicture);
        if (!pull.onBody) {
            session().analyses().setPulledNode(pull.index);
        }
        session().playback().pull(pull);
        isPulling_ = true;
    }

    void cancel() override {
        if (std::exchange(isPulling_, false)) {
            session().playback().pull(std::nullopt);
        }
    }

private:
    Pull grabbed_;      ///< Its target is where the node or the body was at the press.
    double scale_ = 1;  ///< Its displacement is drawn this many times too large.
    bool isPulling_ = false;
};

}  // namespace sway
