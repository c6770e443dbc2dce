#include "ui/view/solids.h"

#include <algorithm>

namespace sway {

namespace {

using Type = Joint::Type;

double ballRadius(const Scene& scene, int body) {
    const double heaviest = std::ranges::max(scene.bodies, {}, &Body::mass).mass;
    const double largest =
        !isSmall(scene.truss()) ? 0.017 : 0.042 / std::pow(static_cast<double>(scene.bodies.size()), 0.2);
    return largest * std::max(0.4, std::cbrt(scene.bodies[body].mass / heaviest));
}

/// Ix = m (b² + c²)/3 for the half sides a, b and c.
Vec3 halfSides(const Stage& stage, const Body& body, double zoom) {
    const Vec3 moments = body.inertia.value_or(Vec3{});
    Vec3 halves;
    for (int axis = 0; axis < 3; ++axis) {
        const double excess = moments[0] + moments[1] + moments[2] - 2 * moments[axis];
        halves[axis] =
            std::max(0.012, zoom * std::sqrt(std::max(0.0, 1.5 * excess / body.mass)) / stage.modelSize());
    }
    return halves;
}

/// Also for a plane scene's z, which on the stage points at the viewer.
Vec3 onStage(const Stage& stage, const Vec3& direction) {
    return stage.isPlane() ? Vec3{direction[0], -direction[2], direction[1]} : direction;
}

void drawStop(Sketch& sketch, const Stage& stage, const Vec3& foot, const Vec3& normal,
              const Colour& colour) {
    const Rotation frame = Rotation::between({0, 0, 1}, normal);
    const double half = stage.isPlane() ? 0.3 : 0.14;
    sketch.addBox(foot - 0.004 * normal, {half * frame({1, 0, 0}), half * frame({0, 1, 0}), 0.004 * normal},
                  colour);
}

void drawJoint(Sketch& sketch, const Palette& palette, const Stage& stage, const Scene& scene,
               const LinkageLayout& layout, int index, const Colour& colour) {
    const Joint& joint = scene.joints[index];
    const Vec3 a = stage.point(layout.joints[index][0]);
    const Vec3 b = stage.point(layout.joints[index][1]);
    const Rotation turned =
        joint.a.kind == JointEnd::Kind::Body ? layout.bodies[joint.a.index].rotation : Rotation{};
    const Vec3 axis =
        onStage(stage, (turned * Rotation::ofAngles(radians(1) * joint.a.rotation))(normalised(joint.axis)));
    if (joint.type == Type::Stop) {
        const bool isBall = joint.b.kind == JointEnd::Kind::Body && !scene.bodies[joint.b.index].inertia;
        drawStop(sketch, stage,
                 b - (dot(b - a, axis) + (isBall ? ballRadius(scene, joint.b.index) : 0)) * axis, axis,
                 colour == palette.link ? palette.outline : colour);
        return;
    }
    const bool sprung = joint.stiffness > 0 || std::ranges::any_of(joint.coordinates, [](const auto& one) {
                            return one.stiffness > 0;
                        });
    if (sprung) {
        sketch.addSpring(a, b, 0.03, colour);
    } else {
        sketch.addLine(a, b, colour);
    }
    if (joint.hasAxis()) {
        const double half = joint.isPivot() ? 0.035 : 0.1 + norm(b - a);
        sketch.addLine(a - half * axis, a + half * axis, colour, 0.6, 0.6);
    }
    for (const auto& [end, at] : {std::pair(joint.a, a), std::pair(joint.b, b)}) {
        sketch.addDot(at, colour);
        if (end.kind == JointEnd::Kind::Body) {
            sketch.addLine(at, stage.point(layout.bodies[end.index].centre), palette.body);
        } else if (end.kind == JointEnd::Kind::Ground) {
            const Vec3 away = 2 * at - a - b;
            sketch.addCone(
                at + Vec3{0, 0, joint.b.kind == JointEnd::Kind::Body || away[2] > 0 ? 0.035 : -0.035}, at,
                0.021, palette.fixed);
        }
    }
}

}  // namespace

double drawnRadius(const Stage& stage, const Scene& scene, const LinkageLayout& layout, int body) {
    return scene.bodies[body].inertia
               ? 0.7 * norm(halfSides(stage, scene.bodies[body], layout.bodies[body].zoom))
               : ballRadius(scene, body);
}

void drawLinkage(Sketch& sketch, const Palette& palette, const Stage& stage, const Scene& scene,
                 const LinkageLayout& layout, const LinkageSelection& selection) {
    for (int body = 0; body < std::ssize(layout.bodies); ++body) {
        const LinkageLayout::Solid& solid = layout.bodies[body];
        const Colour& colour =
            std::ranges::count(selection.bodies, body) > 0 ? palette.selected : palette.body;
        if (!scene.bodies[body].inertia) {
            sketch.addSphere(stage.point(solid.centre), ballRadius(scene, body), colour);
            continue;
        }
        const Vec3 sides = halfSides(stage, scene.bodies[body], solid.zoom);
        const auto half = [&](int axis) {
            return sides[axis] * onStage(stage, solid.rotation(unitAxis(axis)));
        };
        sketch.addBox(stage.point(solid.centre), {half(0), half(1), half(2)}, colour);
    }
    for (int joint = 0; joint < std::ssize(layout.joints); ++joint) {
        drawJoint(sketch, palette, stage, scene, layout, joint,
                  selection.joint == joint ? palette.probe : palette.link);
    }
}

}  // namespace sway
