#include "ui/picture/layer_builder.h"

#include <algorithm>
#include <utility>

#include "ui/picture/skeleton.h"

namespace sway {

namespace {

Colour lit(const Colour& colour, const Vec3& normal) {
    return dimmed(colour, 0.68 + 0.32 * dot(normal, normalised({-0.45, -0.65, 0.6})));
}

}  // namespace

bool PictureContext::hasFrame() const {
    return skeleton != nullptr && skeleton->isFrame();
}

Vec3 PictureContext::lifted(const Vec3& point, double distance) const {
    const Vec3 eye = projection.focus + projection.distance * projection.towardEye;
    return point + distance * (projection.isParallel ? projection.towardEye : normalised(eye - point));
}

double PictureContext::clearanceAt(int node, const Vec3& unit) const {
    return std::max(skeleton != nullptr ? skeleton->clearanceAt(node, unit) : 0,
                    balls.contains(node) ? balls.at(node) * onePixel() : 0);
}

bool PictureContext::isTaken(int node, const Vec3& unit, double degrees) const {
    return skeleton != nullptr && skeleton->isTaken(node, unit, degrees);
}

Vec3 PictureContext::freeSideOf(int node, const Vec3& axis) const {
    const bool isReversed = std::abs(axis[2]) > 0.1 ? axis[2] > 0 : dot(axis, restOf(node) - middle()) < 0;
    const Vec3 side = isReversed ? -1 * axis : axis;
    return isTaken(node, side) && !isTaken(node, -1 * side) ? -1 * side : side;
}

int LayerBuilder::addVertex(const Vec3& at, const Colour& colour, double opacity) {
    const auto byte = [](double part) { return static_cast<std::uint8_t>(255 * part); };
    colours_.push_back({byte(colour[0]), byte(colour[1]), byte(colour[2]), byte(opacity)});
    vertices_.emplace_back(at);
    return static_cast<int>(vertices_.size()) - 1;
}

void LayerBuilder::addLine(const Vec3& from, const Vec3& to, const Colour& colour, double fromOpacity,
                           double toOpacity) {
    lines_.insert(lines_.end(), {addVertex(from, colour, fromOpacity), addVertex(to, colour, toOpacity)});
}

void LayerBuilder::addPolygon(const std::vector<Vec3>& corners, const Colour& colour, double opacity) {
    const auto first = static_cast<int>(vertices_.size());
    for (const Vec3& corner : corners) {
        if (const int added = addVertex(corner, colour, opacity); added >= first + 2) {
            addTriangle(first, added - 1, added);
        }
    }
}

void LayerBuilder::addDisc(const Vec3& centre, double radius, const Colour& colour) {
    addPolygon(transformed(allIndices(24), [&](int side) { return centre + radius * heading(15.0 * side); }),
               colour);
}

void LayerBuilder::addCone(const Vec3& base, const Vec3& tip, double radius, const Colour& colour) {
    constexpr int sides = 12;
    const Vec3 axis = normalised(tip - base);
    const Vec3 u = normalised(cross(axis, std::abs(axis[1]) < 0.9 ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));
    const Vec3 v = cross(axis, u);
    const int apex = addVertex(tip, colour);
    const int centre = addVertex(base, dimmed(colour, 0.6));
    for (int side = 0; side < sides; ++side) {
        const Vec3 outward = std::cos(2 * pi * side / sides) * u + std::sin(2 * pi * side / sides) * v;
        const double light = 0.75 + 0.25 * dot(outward, {-0.6, -0.5, 0.6});
        const int rim = addVertex(base + radius * outward, dimmed(colour, light));
        const int next = centre + 1 + (side + 1) % sides;
        addTriangle(apex, rim, next);
        addTriangle(centre, next, rim);
    }
}

void LayerBuilder::addSphere(const Vec3& centre, double radius, const Colour& colour) {
    constexpr int rings = 12;
    constexpr int sides = 24;
    for (int ring = 0; ring <= rings; ++ring) {
        for (int side = 0; side <= sides; ++side) {
            const Vec3 normal = std::sin(pi * ring / rings) * heading(360.0 * side / sides) +
                                Vec3{0, 0, std::cos(pi * ring / rings)};
            const int here = addVertex(centre + radius * normal, lit(colour, normal));
            if (ring > 0 && side > 0) {
                addTriangle(here, here - 1, here - sides - 1);
                addTriangle(here - 1, here - sides - 2, here - sides - 1);
            }
        }
    }
}

void LayerBuilder::addBox(const Vec3& centre, const std::array<Vec3, 3>& halves, const Colour& colour) {
    for (int face = 0; face < 6; ++face) {
        const Vec3 out = (face < 3 ? 1 : -1) * halves.at(face % 3);
        const Vec3& u = halves.at((face + 1) % 3);
        const Vec3& v = halves.at((face + 2) % 3);
        int last = 0;
        for (const Vec3& corner : {u + v, u - v, -1 * (u + v), v - u}) {
            last = addVertex(centre + out + corner, lit(colour, normalised(out)));
        }
        addTriangle(last - 3, last - 2, last - 1);
        addTriangle(last - 3, last - 1, last);
    }
}

void LayerBuilder::addSpring(const Vec3& from, const Vec3& to, double width, const Colour& colour) {
    constexpr int bends = 10;
    const Vec3 across = cross(to - from, {0, 1, 0});
    const Vec3 side = norm(across) > 1e-9 ? (width / 2) * normalised(across) : Vec3{width / 2, 0, 0};
    Vec3 last = from;
    for (int bend = 0; bend <= bends + 2; ++bend) {
        const double part =
            bend > bends + 1 ? 1 : 0.15 + 0.7 * std::clamp(bend - 0.5, 0.0, 1.0 * bends) / bends;
        const Vec3 next =
            from + part * (to - from) + (bend == 0 || bend > bends ? 0 : 1 - 2 * (bend % 2)) * side;
        addLine(std::exchange(last, next), next, colour);
    }
}

void LayerBuilder::addArrow(const Vec3& from, const Vec3& to, double headLength, const Colour& colour) {
    const double length = norm(to - from);
    if (length < 1e-4) {
        return;
    }
    const double head = std::min(headLength, 0.6 * length);
    const Vec3 neck = to - (head / length) * (to - from);
    addLine(from, neck, colour, 0.25, 1);
    addCone(neck, to, 0.3 * head, colour);
}

Layer LayerBuilder::finish(double lineWidth, double dotSize) {
    return {.vertices = std::move(vertices_),
            .dots = std::move(dots_),
            .lines = std::move(lines_),
            .triangles = std::move(triangles_),
            .vertexColours = std::move(colours_),
            .lineWidth = std::max(1.0, lineWidth),
            .dotSize = dotSize};
}

}  // namespace sway
