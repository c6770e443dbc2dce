#include "ui/picture/linkage_symbols.h"

#include <algorithm>

#include "core/model/defaults.h"

namespace sway {
namespace {

double ballRadius(const Scene& scene, int body) {
    const double heaviest = std::ranges::max(scene.bodies, {}, &Body::mass).mass;
    const double largest =
        !isSmall(scene.truss()) ? 0.02 : 0.042 / std::pow(static_cast<double>(scene.bodies.size()), 0.2);
    return largest * std::max(0.4, std::cbrt(scene.bodies[body].mass / heaviest));
}

/// A box with the half sides a, b and c has Ix = m (b² + c²)/3, so a² = 3 (Iy + Iz − Ix)/(2m).
Vec3 halfSides(const PictureSpace& space, const Body& body, double zoom) {
    const Vec3 moments = body.inertia.value_or(Vec3{});
    Vec3 halves;
    for (int axis = 0; axis < 3; ++axis) {
        const double excess = moments[0] + moments[1] + moments[2] - 2 * moments[axis];
        halves[axis] =
            std::max(0.012, zoom * std::sqrt(std::max(0.0, 1.5 * excess / body.mass)) / space.modelSize());
    }
    return halves;
}

/// Whether a link is so stiff that the weight of its body would not be seen to stretch it.
bool looksRigid(const Scene& scene, const LinkageLayout& layout, const Joint& joint) {
    const JointEnd& end = joint.b.kind == JointEnd::Kind::Body ? joint.b : joint.a;
    if (end.kind != JointEnd::Kind::Body) {
        return false;
    }
    const double weight = scene.bodies[end.index].mass * usual<GravityLoad>(unitsOf(scene)).acceleration;
    const double length =
        norm(pointOf(joint.a, scene.truss(), scene.bodies) - pointOf(joint.b, scene.truss(), scene.bodies));
    return joint.stiffness.value_or(0) * length > 300 * weight * layout.bodies[end.index].gain;
}

void addJoint(LayerBuilder& layer, const Palette& palette, const PictureSpace& space, const Scene& scene,
              const LinkageLayout& layout, int index, const Colour& colour) {
    const Joint& joint = scene.joints[index];
    const Vec3 a = space.point(layout.joints[index][0]);
    const Vec3 b = space.point(layout.joints[index][1]);
    const Rotation turned =
        joint.a.kind == JointEnd::Kind::Body ? layout.bodies[joint.a.index].rotation : Rotation{};
    const Vec3 axis =
        space.direction((turned * Rotation::ofAngles(radians(1) * joint.a.rotation))(normalised(joint.axis)));
    if (joint.type == Joint::Type::Stop) {
        const bool isBall = joint.b.kind == JointEnd::Kind::Body && !scene.bodies[joint.b.index].inertia;
        const Vec3 foot = b - (dot(b - a, axis) + (isBall ? ballRadius(scene, joint.b.index) : 0)) * axis;
        const Rotation plate = Rotation::between({0, 0, 1}, axis);
        const double half = space.isPlane() ? 0.3 : 0.14;
        layer.addBox(foot - 0.004 * axis, {half * plate({1, 0, 0}), half * plate({0, 1, 0}), 0.004 * axis},
                     colour == palette.link ? palette.outline : colour);
        return;
    }
    const auto isSprung = [](const auto& part) { return part.stiffness > 0; };
    if ((isSprung(joint) && !looksRigid(scene, layout, joint)) ||
        std::ranges::any_of(joint.coordinates, isSprung)) {
        layer.addSpring(a, b, 0.03, colour);
    } else {
        layer.addLine(a, b, colour);
    }
    if (joint.hasAxis()) {
        const double half = joint.isPivot() ? 0.035 : 0.1 + norm(b - a);
        layer.addLine(a - half * axis, a + half * axis, colour, 0.6, 0.6);
    }
    for (const auto& [end, at] : {std::pair(joint.a, a), std::pair(joint.b, b)}) {
        layer.addDot(at, colour);
        if (end.kind == JointEnd::Kind::Body) {
            layer.addLine(at, space.point(layout.bodies[end.index].centre), palette.body);
        } else if (end.kind == JointEnd::Kind::Ground) {
            const Vec3 away = 2 * at - a - b;
            layer.addCone(
                at + Vec3{0, 0, joint.b.kind == JointEnd::Kind::Body || away[2] > 0 ? 0.035 : -0.035}, at,
                0.021, palette.fixed);
        }
    }
}

}  // namespace

std::array<Vec3, 3> halvesOfBox(const PictureSpace& space, const Body& body,
                                const LinkageLayout::DrawnBody& placed) {
    const Vec3 sides = halfSides(space, body, placed.zoom);
    const auto half = [&](int axis) {
        return sides[axis] * space.direction(placed.rotation(unitAxis(axis)));
    };
    return {half(0), half(1), half(2)};
}

double drawnRadius(const PictureSpace& space, const Scene& scene, const LinkageLayout& layout, int body) {
    return scene.bodies[body].inertia
               ? 0.7 * norm(halfSides(space, scene.bodies[body], layout.bodies[body].zoom))
               : ballRadius(scene, body);
}

Layer linkageLayer(const PictureContext& context, const Scene& scene, const LinkageLayout& layout,
                   const LinkageSelection& selection) {
    const Palette& palette = context.palette;
    const PictureSpace& space = context.space;
    LayerBuilder layer;
    for (int body = 0; body < std::ssize(layout.bodies); ++body) {
        const LinkageLayout::DrawnBody& placed = layout.bodies[body];
        const Colour& colour =
            std::ranges::count(selection.bodies, body) > 0 ? palette.selected : palette.body;
        if (!scene.bodies[body].inertia) {
            layer.addSphere(space.point(placed.centre), ballRadius(scene, body), colour);
            continue;
        }
        layer.addBox(space.point(placed.centre), halvesOfBox(space, scene.bodies[body], placed), colour);
    }
    for (int joint = 0; joint < std::ssize(layout.joints); ++joint) {
        addJoint(layer, palette, space, scene, layout, joint,
                 selection.joint == joint ? palette.probe : palette.link);
    }
    return layer.finish(2.5 * context.pixel, 8 * context.pixel);
}

}  // namespace sway
