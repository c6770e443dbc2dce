#pragma once

#include "core/model/defaults.h"
#include "core/model/drawing.h"
#include "core/model/support_types.h"
#include "core/model/unit_labels.h"
#include "ui/tools/snapping.h"

namespace sway {

/// Puts something on the node that is clicked. A click on a member first splits it there.
class NodeTool : public Tool {
public:
    NodeTool(const ToolContext& context, DrawingTool tool) : Tool(context), tool_(tool) {}

    void hover(const QPointF& mouse) override {
        if (isInUse()) {
            const std::optional<Snap> snap = Snapper(context()).onModel(mouse);
            drawing().setPreview(snap ? previewAt(*snap) : Preview{});
        }
    }

    bool click(const QMouseEvent& event) override {
        if (!isInUse()) {
            return false;
        }
        if (const std::optional<Snap> snap = Snapper(context()).onModel(event.position())) {
            put(*snap);
        } else {
            emit drawing().refused(session().scene().truss().barCount() == 0
                                       ? "Draw a member first, and then click one of its ends."
                                       : "Click a node or a member.");
        }
        return true;
    }

    bool doubleClick(const QMouseEvent& event) override { return click(event); }

protected:
    [[nodiscard]] bool isInUse() const { return drawing().uses(tool_); }
    [[nodiscard]] virtual Preview previewAt(const Snap& snap) const {
        return {.place = snap.place, .isOnModel = true, .text = snap.bar ? "Splits the member" : ""};
    }
    virtual void put(const Snap& snap) = 0;

    void editNode(const QString& label, const Snap& snap, const std::function<void(Scene&, int)>& change) {
        session().draw(label, [&](Scene& scene) {
            const int node = snap.node ? *snap.node : placeNode(scene, snap.place);
            change(scene, node);
        });
    }

private:
    DrawingTool tool_;
};

/// A click on a node that has the chosen support gives it the next kind, and so does each further click
/// there.
class SupportTool : public NodeTool {
public:
    explicit SupportTool(const ToolContext& context) : NodeTool(context, DrawingTool::Support) {
        QObject::connect(&drawing(), &DrawingMode::changed, context.widget, [this] { lastPlace_.reset(); });
    }

private:
    [[nodiscard]] Motions heldBy(SupportChoice choice) const {
        const Truss& truss = session().scene().truss();
        const Motions clamp = allMotions(truss.dimension());
        return std::array{clamp & ~hinge, Motions().set(truss.upAxis()), Motions().set(0), clamp}.at(
            static_cast<std::size_t>(choice));
    }

    [[nodiscard]] SupportChoice choiceAt(const Snap& snap) const {
        using enum SupportChoice;
        const SupportChoice chosen = drawing().options().support;
        const Scene& scene = session().scene();
        const Motions held =
            snap.node ? fixedMotions(scene.truss(),
                                     scene.supports.value_or(session().analyses().supports()))[*snap.node]
                      : Motions{};
        const std::array cycle{Pin, Roller, chosen == WallRoller || chosen == Clamp ? chosen : Pin};
        const auto* now =
            std::ranges::find(cycle, held, [&](SupportChoice choice) { return heldBy(choice); });
        const bool goesOn = now != cycle.end() && (*now == chosen || lastPlace_ == snap.place);
        return goesOn ? cycle.at((now - cycle.begin() + 1) % cycle.size()) : chosen;
    }

    [[nodiscard]] Preview previewAt(const Snap& snap) const override {
        Preview preview = NodeTool::previewAt(snap);
        const std::string name = supportChoiceNames.at(static_cast<std::size_t>(choiceAt(snap)));
        preview.text = snap.bar ? name + "; splits the member"
                                : (lastPlace_ == snap.place ? "Click again: " + lowercase(name) : name);
        return preview;
    }

    void put(const Snap& snap) override {
        editNode("support", snap, [&, held = heldBy(choiceAt(snap))](Scene& scene, int node) {
            scene.supports =
                withOnlyFixed(scene.truss(), scene.supports.value_or(supportsOf(scene)), {node}, held);
        });
        lastPlace_ = snap.place;
    }

    std::optional<Vec3> lastPlace_;
};

/// A click puts a downward force, and a drag aims one.
class ForceTool : public NodeTool {
public:
    explicit ForceTool(const ToolContext& context) : NodeTool(context, DrawingTool::Force) {}

    bool press(const QMouseEvent& event) override {
        aim_.reset();
        start_ = isInUse() && event.button() == Qt::LeftButton && event.modifiers() == Qt::NoModifier
                     ? Snapper(context()).onModel(event.position())
                     : std::nullopt;
        return start_.has_value();
    }

    void drag(const Drag& drag) override {
        if (start_) {
            aim_ = directionOf(drag.position - drag.start, start_->place);
            drawing().setPreview(previewAt(*start_));
        }
    }

    void release(const QMouseEvent& /*event*/) override {
        if (const std::optional<Snap> start = start_; start && aim_) {
            put(*start);
        }
        cancel();
    }

    void cancel() override { aim_.reset(); }

private:
    /// In a plane it is a multiple of 15°. In space it is the axis that looks most like the drag.
    [[nodiscard]] Vec3 directionOf(const QPointF& drag, const Vec3& from) const {
        const Snapper snapper(context());
        const std::vector<Vec3> directions =
            session().scene().truss().dimension() == 2
                ? transformed(allIndices(24), [](int step) { return heading(15 * step); })
                : transformed(allIndices(6),
                              [](int k) { return Vec3{} + (k < 3 ? 1 : -1) * unitAxis(k % 3); });
        return std::ranges::max(directions, {}, [&](const Vec3& direction) {
            const QPointF seen =
                snapper.positionOf(from + 50 * snapper.pixelLength() * direction) - snapper.positionOf(from);
            return QPointF::dotProduct(seen, drag) / std::max(std::hypot(seen.x(), seen.y()), 1.0);
        });
    }

    [[nodiscard]] Vec3 direction() const {
        return aim_.value_or(Vec3{} - unitAxis(session().scene().truss().upAxis()));
    }

    [[nodiscard]] Preview previewAt(const Snap& snap) const override {
        Preview preview = NodeTool::previewAt(snap);
        const DrawingOptions& options = drawing().options();
        const ShownUnit unit = unitOfForceTool(session().scene(), options);
        if (options.spreadsForce) {
            preview.text = snap.bar ? unit.format(options.forcePerLength) : "Point at a member";
        } else {
            preview.text = "Click: " + unit.format(options.force) + (snap.bar ? "; splits the member" : "");
        }
        preview.from = snap.place - 50 * Snapper(context()).pixelLength() * direction();
        preview.isArrow = true;
        return preview;
    }

    void put(const Snap& snap) override {
        const DrawingOptions& options = drawing().options();
        if (!options.spreadsForce) {
            editNode("force", snap, [&](Scene& scene, int node) {
                scene = withPointForce(scene, node, options.force * direction());
            });
        } else if (const std::optional<int> bar = snap.bar) {
            session().draw("line load", [&](Scene& scene) {
                scene = withLineForce(scene, *bar, options.forcePerLength * direction());
            });
        } else {
            emit drawing().refused("Click a member between its ends.");
        }
    }

    std::optional<Snap> start_;
    std::optional<Vec3> aim_;
};

class MassTool : public NodeTool {
public:
    explicit MassTool(const ToolContext& context) : NodeTool(context, DrawingTool::Mass) {}

private:
    void put(const Snap& snap) override {
        editNode("point mass", snap, [&](Scene& scene, int node) {
            scene = withPointMass(scene, node, drawing().options().mass);
        });
    }
};

}  // namespace sway
