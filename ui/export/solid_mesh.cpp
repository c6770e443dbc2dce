#include "ui/export/solid_mesh.h"

#include "core/model/rotation.h"
#include "ui/picture/layer_builder.h"

namespace sway {
namespace {

constexpr int tubeSides = 8;

Vec3 pointIn(const Vector& points, int point) {
    return {points[3 * point], points[3 * point + 1], points[3 * point + 2]};
}

}  // namespace

SolidMesh::SolidMesh(const Wireframe& wireframe, const Palette& palette) : wireframe_(&wireframe) {
    addTubes(palette);
    if (wireframe.opacity() < 1) {
        addLattice();
    }
    for (const auto& [point, radius] : wireframe.balls()) {
        LayerBuilder ball;
        ball.addSphere(pointIn(wireframe.rest(), point), radius * wireframe.onePixel(), palette.body);
        addRiding(ball.finish(1), point);
    }
    const double size =
        std::clamp(0.07 / std::cbrt(static_cast<double>(wireframe.supports().size()) + 1), 0.008, 0.04);
    for (const int node : wireframe.supports()) {
        LayerBuilder cone;
        const Vec3 at = pointIn(wireframe.rest(), node);
        cone.addCone(at - Vec3{0, 0, size}, at, 0.6 * size, palette.fixed);
        addRiding(cone.finish(1), node);
    }
}

void SolidMesh::addQuadrilateral(const std::array<int, 4>& corners) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        triangles_.push_back(corners.at(corner));
    }
}

void SolidMesh::addRiding(const Layer& layer, int point) {
    for (const int corner : layer.triangles) {
        triangles_.push_back(corners_.size() + corner);
    }
    for (std::size_t i = 0; i < layer.vertices.size(); ++i) {
        const auto [red, green, blue, alpha] = layer.vertexColours[i];
        corners_.push_back(
            {layer.vertices[i], point, point, -1, Colour{red / 255.0, green / 255.0, blue / 255.0}});
    }
}

void SolidMesh::addLattice() {
    const Vector& rest = wireframe_->rest();
    const double radius =
        0.5 * wireframe_->opacity() * wireframe_->segments().front().width * wireframe_->onePixel();
    std::vector<int> firstCorners(wireframe_->pointCount(), -1);
    const auto cornerOf = [&](int point, int axis, int side) {
        if (firstCorners[point] < 0) {
            firstCorners[point] = static_cast<int>(corners_.size());
            for (int corner = 0; corner < 6; ++corner) {
                const Vec3 outward = (corner < 3 ? radius : -radius) * unitAxis(corner % 3);
                corners_.push_back({pointIn(rest, point) + outward, point, point});
            }
        }
        return firstCorners[point] + (axis + 1 + side % 2) % 3 + side % 4 / 2 * 3;
    };
    for (const Wireframe::Segment& segment : wireframe_->segments()) {
        const Vec3 span = pointIn(rest, segment.ends[1]) - pointIn(rest, segment.ends[0]);
        const int axis = mainAxis(span);
        const int from = segment.ends.at(span[axis] > 0 ? 0 : 1);
        const int to = segment.ends.at(span[axis] > 0 ? 1 : 0);
        for (int side = 0; side < 4 && segment.member >= 0; ++side) {
            addQuadrilateral({cornerOf(from, axis, side), cornerOf(from, axis, side + 1),
                              cornerOf(to, axis, side + 1), cornerOf(to, axis, side)});
        }
    }
}

void SolidMesh::addTubes(const Palette& palette) {
    const Vector& rest = wireframe_->rest();
    for (int index = 0; index < std::ssize(wireframe_->segments()); ++index) {
        const Wireframe::Segment& segment = wireframe_->segments()[index];
        const Vec3 span = pointIn(rest, segment.ends[1]) - pointIn(rest, segment.ends[0]);
        if (norm(span) == 0 || (wireframe_->opacity() < 1 && segment.member >= 0)) {
            continue;
        }
        const double radius = 0.5 * segment.width * wireframe_->onePixel();
        const Rotation turn = Rotation::between(unitAxis(2), normalised(span));
        const auto first = static_cast<int>(corners_.size());
        for (int corner = 0; corner < 2 * tubeSides; ++corner) {
            // A tube reaches a little past its points, so that no gap opens at a bend.
            const int end = corner / tubeSides;
            const Vec3 offset = heading(360.0 * corner / tubeSides) + Vec3{0, 0, 0.6 * end - 0.3};
            corners_.push_back({pointIn(rest, segment.ends.at(end)) + radius * turn(offset),
                                wireframe_->pointCount() + tubeCorners_++, segment.ends.at(end), index,
                                segment.member < 0 ? std::optional(palette.link) : std::nullopt});
        }
        const int last = first + tubeSides;
        for (int side = 0; side < tubeSides; ++side) {
            const int next = (side + 1) % tubeSides;
            addQuadrilateral({first + side, first + next, last + next, last + side});
        }
        for (int side = 1; side + 2 < tubeSides; side += 2) {
            addQuadrilateral({first, first + side + 2, first + side + 1, first + side});
            addQuadrilateral({last, last + side, last + side + 1, last + side + 2});
        }
    }
}

Vector SolidMesh::motionOf(const Vector& moved) const {
    const Vector& rest = wireframe_->rest();
    Vector motion(moved.size() + 3 * tubeCorners_);
    motion.head(moved.size()) = moved;
    for (int first = 0; first < tubeCorners_; first += 2 * tubeSides) {
        const auto [from, to] = wireframe_->segments()[corners_[first].segment].ends;
        const Vec3 span = pointIn(rest, to) - pointIn(rest, from);
        const Vec3 now = span + pointIn(moved, to) - pointIn(moved, from);
        const bool isGone = norm(now) < 1e-6 * norm(span);
        const Rotation turn = isGone ? Rotation{} : Rotation::between(normalised(span), normalised(now));
        for (const Corner& corner : std::span(corners_).subspan(first, 2 * tubeSides)) {
            const Vec3 offset = corner.at - pointIn(rest, corner.point);
            const Vec3 change = pointIn(moved, corner.point) + (isGone ? Vec3{} : turn(offset)) - offset;
            motion.segment(3 * corner.row, 3) << change[0], change[1], change[2];
        }
    }
    return motion;
}

}  // namespace sway
