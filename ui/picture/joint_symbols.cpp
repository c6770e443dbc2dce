#include "ui/picture/joint_symbols.h"

#include <algorithm>

#include "core/model/defaults.h"
#include "ui/picture/skeleton.h"

namespace sway {
namespace {

/// Draws flat shapes that face the viewer as well as they can. A shape's points are given in pixels, as
/// (across, out) from the origin.
struct Pen {
    LayerBuilder& layer;
    const PictureContext& context;
    Vec3 origin;
    Vec3 out;
    Colour colour;
    double pixel;
    double lift = 0;  ///< It draws this much nearer to the viewer, so that no solid hides it.

    [[nodiscard]] Vec3 across() const {
        const Vec3 normal = cross(out, context.space.isPlane() ? Vec3{0, -1} : context.projection.towardEye);
        return norm(normal) > 1e-3 ? normalised(normal) : context.projection.right;
    }
    [[nodiscard]] Vec3 placeOf(const Vec3& point, double nearer = 0) const {
        return context.lifted(origin + pixel * (point[0] * across() + point[1] * out), lift + nearer);
    }

    void stroke(const std::vector<Vec3>& points) const {
        for (std::size_t i = 1; i < points.size(); ++i) {
            layer.addLine(placeOf(points[i - 1], 1e-3), placeOf(points[i], 1e-3), colour);
        }
    }

    /// `tint` is the share of the pen's colour in the fill, whose rest is the background's.
    void fill(const std::vector<Vec3>& corners, double tint) const {
        layer.addPolygon(transformed(corners, [&](const Vec3& corner) { return placeOf(corner); }),
                         mixed(context.palette.paper, colour, tint));
    }

    void shape(std::vector<Vec3> corners, double tint) const {
        fill(corners, tint);
        corners.push_back(corners.front());
        stroke(corners);
    }

    void circle(const Vec3& centre, double radius, int sides = 20) const {
        shape(transformed(allIndices(sides),
                          [&](int side) { return centre + radius * heading(360.0 * side / sides); }),
              0);
    }

    void ground(double level, double halfWidth) const {
        constexpr double hatch = 7;
        stroke({{-halfWidth, level}, {halfWidth, level}});
        const int count = static_cast<int>(2 * halfWidth / hatch);
        for (int i = 1; i <= count; ++i) {
            const double x = halfWidth * (2.0 * i / count - 1);
            stroke({{x, level}, {x - hatch, level + hatch}});
        }
    }

    /// Two wheels under `level`, and the ground that they run on.
    void wheels(double level, double halfWidth) const {
        constexpr double radius = 3.5;
        circle({-0.35 * halfWidth, level + radius}, radius);
        circle({0.35 * halfWidth, level + radius}, radius);
        ground(level + 2 * radius, halfWidth);
    }
};

/// Draws the supports of one node.
struct SupportDrawer {
    LayerBuilder& layer;
    const PictureContext& context;
    const System& system;
    int node;
    double pixel;

    [[nodiscard]] std::span<const Skeleton::End> ends() const {
        return context.skeleton != nullptr ? context.skeleton->endsAt(node)
                                           : std::span<const Skeleton::End>();
    }

    /// The pen starts on the surface of the members.
    [[nodiscard]] Pen penToward(const Vec3& out, const Colour& colour) const {
        return {layer, context, context.nodes[node] + context.clearanceAt(node, out) * out,
                out,   colour,  pixel};
    }

    /// A wall stands square to the world's axes, on the side that the members leave free.
    [[nodiscard]] Vec3 sideOfWall() const {
        Vec3 sum;
        for (const Skeleton::End& end : ends()) {
            sum = sum + (context.skeleton->lines()[end.member].beam != nullptr ? 1 : 0.01) * end.away;
        }
        if (norm(sum) < 0.1 || sum[2] > 0.45 * norm(sum)) {
            return {0, 0, -1};
        }
        return std::copysign(1.0, -sum[mainAxis(sum)]) * unitAxis(mainAxis(sum));
    }

    /// The held direction that a roller or a guide bears on: the upright one, if that is held.
    [[nodiscard]] Vec3 sideOfBearing(Directions held) const {
        const int up = system.truss().upAxis();
        const int axis = held[up] ? up : (held[0] ? 0 : 1);
        return context.freeSideOf(node, context.space.direction(system.dofs.axisOf(node, axis)));
    }

    [[nodiscard]] double halfWidthOfPlate(const Pen& pen) const {
        return std::max(22.0, context.clearanceAt(node, pen.across()) / pixel + 12);
    }

    void addClamp() const {
        Pen pen = penToward(sideOfWall(), context.palette.fixed);
        const double half = halfWidthOfPlate(pen);
        if (context.space.isPlane()) {
            pen.fill({{-half, 0}, {half, 0}, {half, 7}, {-half, 7}}, 0.15);
            pen.ground(0, half);
            return;
        }
        // In space it is a slab, which is hatched round its edge.
        const Vec3 u = unitAxis((mainAxis(pen.out) + 1) % 3);
        const Vec3 v = cross(pen.out, u);
        const double side =
            std::max({context.clearanceAt(node, u), context.clearanceAt(node, v), 6 * pixel}) + 10 * pixel;
        const Vec3 deep = 7 * pixel * pen.out;
        const auto addFace = [&](const std::vector<Vec3>& corners, double tint) {
            layer.addPolygon(transformed(corners, [&](const Vec3& corner) { return pen.origin + corner; }),
                             mixed(context.palette.paper, pen.colour, tint));
        };
        addFace({side * (u + v), side * (u - v), -side * (u + v), side * (v - u)}, 0.3);
        const auto addLine = [&](const Vec3& from, const Vec3& to) {
            layer.addLine(context.lifted(pen.origin + from, 1e-3), context.lifted(pen.origin + to, 1e-3),
                          pen.colour);
        };
        for (const auto& [normal, along] : {std::pair(u, v), {v, -1 * u}, {-1 * u, -1 * v}, {-1 * v, u}}) {
            const Vec3 from = side * (normal - along);
            const Vec3 to = side * (normal + along);
            addFace({from, to, to + deep, from + deep}, 0.12);
            addLine(from, to);
            for (int i = -2; i <= 2; ++i) {
                addLine(side * (normal + (0.4 * i + 0.2) * along),
                        side * (normal + (0.4 * i - 0.2) * along) + deep);
            }
        }
    }

    void addGuide(Directions held) const {
        const Pen pen = penToward(sideOfBearing(held), context.palette.partlyFixed);
        const double half = halfWidthOfPlate(pen);
        pen.shape({{5 - half, 0}, {half - 5, 0}, {half - 5, 4}, {5 - half, 4}}, 0.6);
        pen.wheels(4, half);
    }

    /// A roller that bears on no axis stands on a wedge, which stays in its place.
    void addSlope(Pen pen, double level) const {
        if (!context.space.isPlane() || std::abs(pen.out[mainAxis(pen.out)]) > 0.9999) {
            return;
        }
        pen.origin =
            pen.origin + dot(context.restOf(node) - context.nodes[node], pen.across()) * pen.across();
        pen.lift = -0.01;
        // The wedge's other two sides are level and upright.
        const Vec3 upright{pen.across()[2], pen.out[2]};
        const Vec3 high{std::copysign(48, upright[0] * -upright[1]), level};
        const Vec3 low{-high[0], level};
        pen.shape({low, high, high + dot(low - high, upright) * upright}, 0.15);
    }

    void addPinOrRoller(Directions held, bool rolls) const {
        const Vec3 upright = context.freeSideOf(node, unitAxis(2));
        const Vec3 ofPin = context.isTaken(node, upright) ? context.freeSideOf(node, unitAxis(0)) : upright;
        Pen pen = rolls ? penToward(sideOfBearing(held), context.palette.partlyFixed)
                        : penToward(ofPin, context.palette.fixed);
        // On the axis of a beam that runs over it, its circle would be taken for a hinge.
        const auto runsOver = [&](const Skeleton::End& end) {
            return !context.skeleton->lines()[end.member].isHinged(end.end) &&
                   std::abs(dot(end.away, pen.out)) < 0.5;
        };
        if (std::ranges::any_of(ends(), runsOver)) {
            pen.origin = pen.origin + (context.clearanceAt(node, pen.out) > 0 ? 4 : 6.5) * pixel * pen.out;
        }
        const double height = rolls ? 17 : 22;
        pen.shape({{0, 0}, {13, height}, {-13, height}}, 0.25);
        if (rolls) {
            pen.wheels(height, 21);
            addSlope(pen, height + 7);
        } else {
            pen.ground(height, 21);
        }
        pen.lift = context.clearanceAt(node, context.projection.towardEye) + 4 * pixel;
        pen.circle({0, 0}, 3.5);
    }

    [[nodiscard]] Pen penInFront(const Vec3& out) const {
        return {layer,
                context,
                context.nodes[node],
                out,
                context.palette.partlyFixed,
                pixel,
                context.clearanceAt(node, context.projection.towardEye) + 2 * pixel};
    }

    void addSprings() const {
        for (int axis = 0; axis < system.truss().dimension(); ++axis) {
            if (system.springsAt(node)[axis] > 0) {
                // Its far end stays on the ground.
                Pen pen = penToward(context.freeSideOf(node, context.space.direction(unitAxis(axis))),
                                    context.palette.partlyFixed);
                const Vec3 from = pen.origin;
                const Vec3 moved = context.nodes[node] - context.restOf(node);
                pen.origin = from + (44 * pixel - std::min(dot(moved, pen.out), 32 * pixel)) * pen.out;
                layer.addSpring(from, pen.origin, 14 * pixel, pen.colour);
                pen.ground(0, 14);
            }
        }
        if (system.rotationalSpringsAt(node) != Vec3{}) {
            // A spiral of two turns leads to ground of its own, beside that of a pin.
            const Vec3 right = context.projection.right;
            const Pen pen = penInFront(dot(right, context.nodes[node]) > 0 ? right : -1 * right);
            std::vector<Vec3> spiral =
                transformed(allIndices(49), [](int i) { return (4 + 0.29 * i) * heading(90 + 15.0 * i); });
            spiral.emplace_back(0, 32);
            pen.stroke(spiral);
            pen.ground(32, 11);
        }
    }

    void draw() const {
        const int dimension = system.truss().dimension();
        const bool isGrounded = std::ranges::binary_search(system.groundedNodes(), node);
        const Directions held = isGrounded ? allDirections(dimension) : system.dofs.fixed()[node];
        const bool isFixed = held == allDirections(dimension);
        const bool cannotTurn = system.dofs.fixedRotations(node) == allRotations(dimension);
        if (cannotTurn && isFixed) {
            addClamp();
        } else if (cannotTurn && held.any()) {
            addGuide(held);
        } else if (held.any()) {
            addPinOrRoller(held, !isFixed);
        } else if (system.dofs.fixedRotations(node).any()) {
            penInFront(context.projection.up).shape({{-7, -7}, {7, -7}, {7, 7}, {-7, 7}}, 0.6);
        }
        addSprings();
    }
};

/// Draws the marks at the ends of members.
struct ReleaseDrawer {
    LayerBuilder& layer;
    const PictureContext& context;

    /// The radius in pixels of a mark that is a little wider than the member.
    [[nodiscard]] double radiusOn(const Skeleton::Line& line) const {
        const double half = line.depth / (2 * context.onePixel());
        return std::clamp(half + 1, context.hasFewMembers() ? 5.0 : 3.0, context.hasFewMembers() ? 9.0 : 5.0);
    }

    [[nodiscard]] Pen penAt(const Vec3& at, int node, const Vec3& out) const {
        const double lift = context.skeleton->clearanceAt(node, context.projection.towardEye);
        return {layer,
                context,
                at,
                out,
                context.palette.link,
                context.onePixel(),
                1.5 * lift + 8 * context.onePixel()};
    }

    /// Marks one end, just clear of what it is joined to.
    void addEnd(int node, const Skeleton::End& end, bool marksHinge) const {
        const Skeleton::Line& line = context.skeleton->lines()[end.member];
        const Motions released = line.beam != nullptr ? line.beam->beam.releases.at(end.end) : Motions{};
        const double radius = radiusOn(line);
        const bool isOffset = line.beam != nullptr && line.beam->beam.offsets.at(end.end) != Vec3{};
        double distance =
            isOffset ? 0 : context.skeleton->clearanceAt(node, end.away) + (radius + 2) * context.onePixel();
        const auto nextPen = [&](const Vec3& out) {
            const double part = std::min(distance / line.length, 0.45);
            distance += 2.4 * radius * context.onePixel();
            return penAt(pointOn(context.curves[end.member], end.end == 0 ? part : 1 - part), node, out);
        };
        // Among many members, a bar is told by being thin and straight.
        if (line.isHinged(end.end) && marksHinge && (line.beam != nullptr || context.hasFewMembers())) {
            nextPen(context.projection.up).circle({}, radius);
        } else if (!line.isHinged(end.end) && released[3]) {
            nextPen(context.projection.up).circle({}, 1.3 * radius, 4);
        }
        for (int axis = 0; axis < 3; ++axis) {
            if (released[axis]) {
                const Pen pen = nextPen(line.axes.at(axis));
                const double half = radius + 5;
                const double gap = axis == 0 ? radius : 3;
                pen.fill({{-gap, -half}, {gap, -half}, {gap, half}, {-gap, half}}, 0);
                pen.stroke({{-gap, -half}, {-gap, half}});
                pen.stroke({{gap, -half}, {gap, half}});
            }
        }
    }

    void addNode(int node, bool isRestrained) const {
        const std::vector<Skeleton::End>& ends = context.skeleton->endsAt(node);
        std::size_t hinged = 0;
        double radius = 0;
        for (const Skeleton::End& end : ends) {
            const Skeleton::Line& line = context.skeleton->lines()[end.member];
            const bool isOffset = line.beam != nullptr && line.beam->beam.offsets.at(end.end) != Vec3{};
            hinged += line.isHinged(end.end) && !isOffset ? 1 : 0;
            radius = std::max(radius, radiusOn(line));
        }
        // Unless a member is welded to another there, or to a support that resists its turn, the node itself
        // is the hinge.
        const bool isPin = hinged > 0 && hinged + (isRestrained ? 0 : 1) >= ends.size();
        if (isPin) {
            penAt(context.nodes[node], node, context.projection.up).circle({}, radius);
        }
        for (const Skeleton::End& end : ends) {
            addEnd(node, end, !isPin);
        }
    }

    void addArms(int member) const {
        const Skeleton::Line& line = context.skeleton->lines()[member];
        for (int end = 0; end < 2 && line.beam != nullptr; ++end) {
            const Vec3 from = context.nodes[line.nodes.at(end)];
            const Vec3 arm = pointOn(context.curves[member], end) - from;
            if (line.beam->beam.offsets.at(end) != Vec3{} && norm(arm) > 0) {
                Pen pen = penAt(from, line.nodes.at(end), normalised(arm));
                pen.lift -= 4 * context.onePixel();
                const double length = norm(arm) / context.onePixel();
                const double half = isSmall(context.skeleton->assembly().truss()) ? 2 : 0.5;
                pen.fill({{-half, 0}, {half, 0}, {half, length}, {-half, length}}, 1);
            }
        }
    }
};

}  // namespace

bool hasRoomForSupportSymbols(const Truss& truss, const System& system) {
    constexpr int mostSymbols = 48;
    return isSmall(truss) || (truss.barCount() <= mostMembersAsCurves &&
                              std::ranges::count_if(system.dofs.fixed(), &Directions::any) <= mostSymbols);
}

Layer supportLayer(const PictureContext& context, const System& system, std::optional<int> only) {
    const NodeList held = filtered(system.truss().usedNodes(), [&](int node) {
        return system.isHeld(node) && context.hasNodeOf(system.truss(), node);
    });
    const double shrunk = std::clamp(std::sqrt(7.0 / static_cast<double>(held.size() + 1)), 0.35,
                                     context.truss.barCount() <= 100 ? 1.0 : 0.7);
    LayerBuilder layer;
    for (const int node : only ? NodeList{*only} : held) {
        SupportDrawer{layer, context, system, node, shrunk * context.onePixel()}.draw();
    }
    return layer.finish(1.7 * shrunk * context.pixel);
}

Layer pinLayer(const PictureContext& context, double barLength) {
    const double radius =
        std::clamp(barLength / context.onePixel() / 12, 2.0, context.truss.barCount() <= 100 ? 5.5 : 3.5);
    LayerBuilder layer;
    for (const int node : context.truss.usedNodes()) {
        Pen{layer, context, context.nodes[node], unitAxis(2), context.palette.link, context.onePixel(), 0.05}
            .circle({}, radius);
    }
    return layer.finish(std::min(1.7, radius / 2) * context.pixel);
}

Balls ballsOf(const Scene& scene) {
    Balls balls;
    double heaviest = 0;
    for (const PointMass& point : givenMaterial(scene).pointMasses.value_or(std::vector<PointMass>{})) {
        if (point.mass > 0) {
            heaviest = std::max(heaviest, balls[point.node] += point.mass);
        }
    }
    const double largest = std::clamp(21 / std::pow(static_cast<double>(balls.size()), 0.33), 3.0, 15.0);
    for (auto& [node, size] : balls) {
        size = largest * std::max(0.45, std::cbrt(size / heaviest));
    }
    return balls;
}

Layer massLayer(const PictureContext& context) {
    constexpr int sides = 24;
    const Projection& view = context.projection;
    LayerBuilder layer;
    const std::vector<Vec3> rim =
        transformed(allIndices(sides), [](int side) { return heading(360.0 * side / sides); });
    for (const auto& [node, pixels] : context.balls) {
        // A disc that is brightest at its upper left passes for a ball, and has few triangles.
        const double radius = pixels * context.onePixel();
        const double lift = context.space.isPlane() ? 0.3 : 1.5 * context.clearanceAt(node, view.towardEye);
        const auto addAt = [&](const Vec3& point, double light) {
            const Vec3 at = context.nodes[node] + radius * (point[0] * view.right + point[1] * view.up);
            return layer.addVertex(context.lifted(at, lift), dimmed(context.palette.body, light));
        };
        const int centre = addAt({-0.3, 0.35}, 1);
        for (int side = 0; side < sides; ++side) {
            layer.addTriangle(centre, addAt(rim[side], 0.55), centre + 1 + (side + 1) % sides);
        }
    }
    return layer.finish(1);
}

Layer releaseLayer(const PictureContext& context, const System* system) {
    const Truss& truss = context.skeleton->assembly().truss();
    LayerBuilder layer;
    const ReleaseDrawer drawer{layer, context};
    for (int member = 0; member < truss.barCount(); ++member) {
        drawer.addArms(member);
    }
    for (const int node : isSmall(truss) ? truss.usedNodes() : NodeList{}) {
        drawer.addNode(node, system != nullptr && (system->dofs.fixedRotations(node).any() ||
                                                   system->rotationalSpringsAt(node) != Vec3{}));
    }
    return layer.finish(1.7 * context.pixel);
}

}  // namespace sway
