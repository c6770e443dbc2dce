#include "ui/picture/linkage_layout.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace sway {
namespace {

using Kind = JointEnd::Kind;

/// Builds a LinkageLayout, one group of bodies after another.
struct LinkageArranger {
    const Scene& scene;
    const Snapshot& snapshot;
    double scale;
    LinkageLayout layout{.bodies = std::vector<LinkageLayout::DrawnBody>(scene.bodies.size())};

    void place(const BodyGroup& group, double swing, double size) {
        constexpr double visibleReach = 0.16;  // of the picture
        constexpr double visibleSwing = 0.7;   // radians
        const bool small = group.nodes.size() == 1 && !group.grounded && group.reach > 0 &&
                           group.reach < 0.35 * visibleReach * size;
        const double zoom = small ? roundUpNicely(0.85 * visibleReach * size / group.reach) : 1;
        const bool bounces = std::ranges::any_of(scene.joints, [&](const Joint& joint) {
            const JointEnd& end = joint.b.kind == Kind::Body ? joint.b : joint.a;
            return joint.type == Joint::Type::Stop && end.kind == Kind::Body &&
                   std::ranges::count(group.bodies, end.index) > 0;
        });
        const double gain = bounces ? 1 : std::clamp(visibleSwing / swing, 1.0, std::max(1.0, scale / zoom));
        const Vec3 origin = small ? scene.truss().nodes()[group.nodes.front()] : Vec3{};
        const Vec3 carried = group.carriedBy([&](int node) { return snapshot.displacementOf(node); });
        const bool known = snapshot.linkage.bodies.size() == scene.bodies.size();
        for (const int body : group.bodies) {
            const BodyState state = known ? snapshot.linkage.bodies[body] : BodyState{carried};
            layout.bodies[body] = {
                origin + scale * carried +
                    zoom * (scene.bodies[body].position - origin + gain * (state.displacement - carried)),
                Rotation::about(gain * state.rotation.vector()), zoom, gain};
        }
        if (layout.caption.empty() && (zoom != 1 || std::abs(gain - scale) > 1e-9 * scale)) {
            const std::string enlarged = zoom != 1 ? formatted("size × {}, ", zoom) : "";
            layout.caption = formatted("Bodies: {}swing × {}", enlarged, formatNumber(gain, 2));
        }
    }

    /// Restores the lengths of rigid joints, working outward from the truss and the ground.
    void closeJoints() {
        std::vector<bool> settled(layout.bodies.size());
        const auto isSettled = [&](const JointEnd& end) {
            return end.kind != Kind::Body || settled[end.index];
        };
        for (bool more = true; std::exchange(more, false);) {
            for (const Joint& joint : scene.joints) {
                const bool isRod = joint.type == Joint::Type::Link && !joint.stiffness && !joint.damping;
                if (isSettled(joint.a) == isSettled(joint.b) || (!isRod && !joint.isPivot())) {
                    continue;
                }
                const auto [held, loose] =
                    isSettled(joint.a) ? std::pair(joint.a, joint.b) : std::pair(joint.b, joint.a);
                LinkageLayout::DrawnBody& placed = layout.bodies[loose.index];
                const Vec3 offset = drawn(loose) - drawn(held);
                const double length =
                    isRod ? placed.zoom * norm(staticStateOf(loose) - staticStateOf(held)) : 0;
                if (norm(offset) > 0 && (placed.gain != 1 || scale != 1)) {
                    placed.centre = placed.centre + (length / norm(offset) - 1) * offset;
                }
                more = settled[loose.index] = true;
            }
        }
    }

    [[nodiscard]] Vec3 drawn(const JointEnd& end) const {
        if (end.kind != Kind::Body) {
            return staticStateOf(end) +
                   (end.kind == Kind::Node ? scale * snapshot.displacementOf(end.index) : Vec3{});
        }
        const LinkageLayout::DrawnBody& placed = layout.bodies[end.index];
        return placed.centre +
               placed.zoom * placed.rotation(staticStateOf(end) - scene.bodies[end.index].position);
    }

    [[nodiscard]] Vec3 staticStateOf(const JointEnd& end) const {
        return pointOf(end, scene.truss(), scene.bodies);
    }
};

}  // namespace

LinkageLayout layOut(const Scene& scene, const Snapshot& snapshot, double scale, double size) {
    LinkageArranger arranger{scene, snapshot, scale};
    const std::vector<BodyGroup> groups = groupBodies(scene.truss(), scene.bodies, scene.joints);
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const double swing = snapshot.swings.size() == groups.size() ? snapshot.swings[index] : 0;
        arranger.place(groups[index], std::max(swing, 1e-30), size);
    }
    arranger.closeJoints();
    for (const Joint& joint : scene.joints) {
        arranger.layout.joints.push_back({arranger.drawn(joint.a), arranger.drawn(joint.b)});
    }
    return std::move(arranger.layout);
}

}  // namespace sway
