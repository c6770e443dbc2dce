#pragma once

#include "core/model/drawing.h"
#include "core/model/edits.h"
#include "ui/tools/snapping.h"

namespace sway {

/// Drags a node to another place in the model, with the other selected nodes if it is one of them. The whole
/// drag is one step of undo. Each place waits until the results of the last are on the screen, or a quick
/// mouse would cancel every analysis.
class MoveTool : public Tool {
public:
    explicit MoveTool(const ToolContext& context) : Tool(context) {
        QObject::connect(&session().playback(), &Playback::frameDrawn, context.widget, [this] {
            isShown_ = !session().playback().isCatchingUp();
            if (target_ && isShown_) {
                moveToTarget();
            }
        });
        const auto followSelection = [this] {
            if (const NodeList& nodes = session().selection().nodes(); isInUse()) {
                drawing().setAnchor(nodes.empty() ? std::nullopt : std::optional(placeOf(nodes.front())));
            }
        };
        QObject::connect(&session().selection(), &Selection::changed, context.widget, followSelection);
        QObject::connect(&drawing(), &DrawingMode::changed, context.widget, followSelection);
        QObject::connect(&drawing(), &DrawingMode::placeTyped, context.widget, [this](const Vec3& place) {
            if (isInUse() && !session().selection().empty() && drawing().anchor()) {
                grab(session().selection().nodes().front());
                target_ = place;
                drop();
            }
        });
    }

    void hover(const QPointF& mouse) override {
        if (isInUse()) {
            const std::optional<Snap> snap = Snapper(context()).onModel(mouse);
            show(snap && snap->node ? snap : std::nullopt);
        }
    }

    bool press(const QMouseEvent& event) override {
        if (!isInUse() || event.button() != Qt::LeftButton || event.modifiers() != Qt::NoModifier) {
            return false;
        }
        const std::optional<Snap> snap = Snapper(context()).onModel(event.position());
        if (snap && snap->node) {
            grab(*snap->node);
        }
        return !nodes_.empty();
    }

    void drag(const Drag& drag) override {
        session().setDragging(true);
        const Snapper snapper(context());
        const int axis = snapper.usablePlane().axis;
        const std::optional<Snap> snap = snapper.at(drag.position, {axis, start_[axis]}, start_, nodes_);
        show(snap);
        if (snap) {
            target_ = snap->place;
            if (isShown_) {
                moveToTarget();
            }
        }
    }

    void release(const QMouseEvent& /*event*/) override { drop(); }

    void cancel() override {
        nodes_.clear();
        target_.reset();
        heldBack_.reset();
        session().setDragging(false);
    }

private:
    [[nodiscard]] bool isInUse() const { return drawing().uses(DrawingTool::Move); }
    [[nodiscard]] const Vec3& placeOf(int node) const { return session().scene().truss().nodes()[node]; }

    void show(const std::optional<Snap>& snap) {
        const int dimension = session().scene().truss().dimension();
        drawing().setPreview(snap ? Preview{.place = snap->place,
                                            .isOnModel = snap->isOnModel(),
                                            .text = "(" + describePlace(snap->place, dimension) + ")"}
                                  : Preview{});
    }

    void grab(int node) {
        const NodeList& selected = session().selection().nodes();
        nodes_ = std::ranges::binary_search(selected, node) ? selected : NodeList{node};
        start_ = reached_ = placeOf(node);
        isShown_ = true;
        offsets_ = transformed(nodes_, [&](int other) { return placeOf(other) - start_; });
    }

    [[nodiscard]] std::vector<std::pair<int, Vec3>> positionsAt(const Vec3& place) const {
        return transformed(allIndices(static_cast<int>(nodes_.size())),
                           [&](int index) { return std::pair(nodes_[index], place + offsets_[index]); });
    }

    /// A node passes over a neighbour without stopping there, since their member would have no length.
    void moveToTarget() {
        const Vec3 place = std::exchange(target_, std::nullopt).value_or(reached_);
        const bool isTaken =
            place != start_ && std::ranges::count(session().scene().truss().nodes(), place) > 0;
        if (place != reached_ && !isTaken &&
            session().draw(
                "move nodes", [&](Scene& scene) { scene = withNodesAt(scene, positionsAt(place)); },
                /*fit=*/false)) {
            reached_ = place;
            isShown_ = false;
        }
        heldBack_ = place == reached_ ? std::nullopt : std::optional(place);
    }

    void drop() {
        const Vec3 place = target_.value_or(heldBack_.value_or(reached_));
        if (place != start_ || reached_ != start_) {
            session().draw("move nodes",
                           [&](Scene& scene) { scene = withNodesDropped(scene, positionsAt(place)); });
        }
        cancel();
    }

    NodeList nodes_;                ///< They ascend, and are empty between drags.
    std::vector<Vec3> offsets_;     ///< They lead from the grabbed node to each of them.
    Vec3 start_;                    ///< The grabbed node was here at first.
    Vec3 reached_;                  ///< It is here in the document.
    std::optional<Vec3> target_;    ///< It is to go here next.
    std::optional<Vec3> heldBack_;  ///< It goes here if it is dropped now.
    bool isShown_ = true;           ///< The results of the last place are on the screen.
};

}  // namespace sway
