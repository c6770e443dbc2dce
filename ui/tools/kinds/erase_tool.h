#pragma once

#include "core/model/defaults.h"
#include "core/model/drawing.h"
#include "core/model/support_types.h"
#include "ui/tools/snapping.h"

namespace sway {

/// Each click takes one thing away: first what a node or a member carries, and then the node or the member.
class EraseTool : public Tool {
public:
    using Tool::Tool;

    void hover(const QPointF& mouse) override {
        if (drawing().uses(DrawingTool::Erase)) {
            const std::optional<Erasure> erasure = erasureAt(mouse);
            drawing().setPreview(
                erasure
                    ? Preview{.place = erasure->place, .isOnModel = true, .text = "Erase " + erasure->what}
                    : Preview{});
        }
    }

    bool click(const QMouseEvent& event) override {
        if (!drawing().uses(DrawingTool::Erase)) {
            return false;
        }
        if (const std::optional<Erasure> erasure = erasureAt(event.position())) {
            session().draw(QString::fromStdString("erase " + erasure->what),
                           [&](Scene& scene) { scene = erasure->erased(scene); });
        }
        return true;
    }

    bool doubleClick(const QMouseEvent& event) override { return click(event); }

private:
    struct Erasure {
        Vec3 place;
        std::string what;
        std::function<Scene(const Scene&)> erased;
    };

    /// What is on a node, in the order in which it goes.
    [[nodiscard]] std::vector<Erasure> erasuresAt(int node) const {
        const Scene& scene = session().scene();
        const Truss& truss = scene.truss();
        const Vec3& place = truss.nodes()[node];
        std::vector<Erasure> found;
        const auto isForce = [node](const Load& load) {
            const auto* point = std::get_if<PointLoad>(&load.kind);
            return point != nullptr && point->node == node;
        };
        if (std::ranges::any_of(loadsOf(scene), isForce)) {
            found.push_back({place, "the force", [isForce](Scene now) {
                                 std::erase_if(now.loads.emplace(loadsOf(now)), isForce);
                                 return now;
                             }});
        }
        if (std::ranges::count(materialOf(scene).pointMasses, node, &PointMass::node) > 0) {
            found.push_back(
                {place, "the mass", [node](const Scene& now) { return withPointMass(now, node, 0); }});
        }
        const Supports supports = scene.supports.value_or(session().analyses().supports());
        if (std::ranges::any_of(supports, [&](const Support& support) {
                return support.set != Support::Set::All &&
                       std::ranges::count(nodesOf(truss, support), node) > 0;
            })) {
            found.push_back({place, "the support", [node, supports](Scene now) {
                                 now.supports = withOnlyFixed(now.truss(), supports, {node}, {});
                                 return now;
                             }});
        }
        return found;
    }

    [[nodiscard]] Erasure erasureOfMember(int bar) const {
        const Truss& truss = session().scene().truss();
        const Vec3 middle = truss.nodes()[truss.bars()[bar][0]] + 0.5 * truss.span(bar);
        if (std::ranges::any_of(loadsOf(session().scene()), [&](const Load& load) {
                const auto* line = std::get_if<LineLoad>(&load.kind);
                return line != nullptr && std::ranges::count(line->bars.in(truss), bar) > 0;
            })) {
            return {middle, "the line load", [bar](const Scene& now) { return withLineForce(now, bar, {}); }};
        }
        return {middle, "the member", [bar](const Scene& now) { return withMembersErased(now, {bar}); }};
    }

    /// A support's symbol lies below its node, and an arrow reaches far from it.
    [[nodiscard]] std::optional<Erasure> erasureAt(const QPointF& mouse) const {
        constexpr double symbolReach = 60;  // pixels
        const Snapper snapper(context());
        const std::optional<Snap> snap = snapper.onModel(mouse);
        if (snap && snap->bar) {
            return erasureOfMember(*snap->bar);
        }
        const NodeList near =
            snap && snap->node ? NodeList{*snap->node} : context().picker().nodeAt(mouse, symbolReach);
        if (near.empty()) {
            return std::nullopt;
        }
        if (const std::vector<Erasure> carried = erasuresAt(near.front()); !carried.empty()) {
            const bool isBelow = !snap && mouse.y() > snapper.positionOf(carried.front().place).y();
            return isBelow ? carried.back() : carried.front();
        }
        return snap
                   ? std::optional<Erasure>({snap->place, "the node and its members",
                                             [near](const Scene& now) { return withNodesErased(now, near); }})
                   : std::nullopt;
    }
};

}  // namespace sway
