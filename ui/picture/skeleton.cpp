#include "ui/picture/skeleton.h"

#include <algorithm>

namespace sway {
namespace {

/// A bar has no axes of its own, so it gets those that a beam would have by default.
std::array<Vec3, 3> axesOfBar(const PictureSpace& space, const Vec3& direction) {
    const Vec3 x = direction == Vec3{} ? unitAxis(0) : space.direction(direction);
    const Vec3 upward = std::abs(x[2]) < 0.999 ? unitAxis(2) : unitAxis(0);
    const Vec3 z = normalised(cross(x, upward));
    return {x, cross(z, x), z};
}

Skeleton::Line lineOf(const Assembly& assembly, const PictureSpace& space, int index) {
    const Member& member = assembly.elements.member(index);
    const double diameter = std::sqrt(4 * member.area / pi) / space.modelSize();
    Skeleton::Line line{.beam = assembly.elements.beam(index),
                        .nodes = member.ends,
                        .start = space.point(assembly.truss().nodes()[member.ends[0]]),
                        .axes = axesOfBar(space, member.direction),
                        .length = member.length / space.modelSize(),
                        .depth = diameter,
                        .width = diameter};
    if (line.beam != nullptr) {
        const Beam& beam = line.beam->beam;
        line.start = line.start + space.vector(beam.offsets[0]);
        std::ranges::transform(beam.axes, line.axes.begin(),
                               [&](const Vec3& axis) { return space.direction(axis); });
        line.length = beam.length / space.modelSize();
        line.depth = beam.constants.depth / space.modelSize();
        line.width = beam.constants.width / space.modelSize();
    }
    // The count is even, so that there is a point at the middle.
    const double leastPairs = std::min(assembly.elements.size() <= 100 ? 4.0 : 2.0, 100 * line.length);
    const double pairs = isSmall(assembly.truss()) ? std::max(leastPairs, 24 * line.length) : leastPairs;
    line.intervals = 2 * static_cast<int>(std::clamp(std::ceil(pairs), 1.0, 48.0));
    return line;
}

}  // namespace

double Skeleton::Line::halfExtentAlong(const Vec3& unit) const {
    const double alongY = std::abs(dot(unit, axes[1])) * depth / 2;
    const double alongZ = std::abs(dot(unit, axes[2])) * width / 2;
    return isRound() ? std::hypot(alongY, alongZ) : alongY + alongZ;
}

bool Skeleton::Line::isHinged(int end) const {
    return beam == nullptr || beam->beam.releases.at(end)[4] || beam->beam.releases.at(end)[5];
}

Skeleton::Skeleton(std::shared_ptr<const Assembly> assembly, const PictureSpace& space, bool isUnderDiagram)
    : assembly_(std::move(assembly)), ends_(assembly_->truss().nodeCount()), isUnderDiagram_(isUnderDiagram) {
    double totalLength = 0;
    double covered = 0;
    double thickest = 0;
    for (int member = 0; member < assembly_->elements.size(); ++member) {
        const Line& line = lines_.emplace_back(lineOf(*assembly_, space, member));
        if (line.length > 0) {
            ends_[line.nodes[0]].push_back({member, 0, line.axes[0]});
            ends_[line.nodes[1]].push_back({member, 1, -1 * line.axes[0]});
        }
        const double size = space.isPlane() ? line.depth : std::max(line.depth, line.width);
        totalLength += line.length;
        covered += line.length * size;
        thickest = std::max(thickest, size);
    }
    // An area of 1, as the classroom preset has it, would make one lump of the whole structure.
    if (!hasSolids() || isUnderDiagram || thickest > 0.3 || covered > 1) {
        std::ranges::for_each(lines_, [](Line& line) { line.depth = line.width = 0; });
    }

    // A span runs from one fork to the next, however the user has divided it.
    const auto links = std::ranges::count(ends_, 2U, &std::vector<End>::size);
    const double span = totalLength / std::max(1.0, static_cast<double>(std::ssize(lines_) - links));
    // The triangles of a truss leave less room than the bays of a frame.
    reach_ = std::clamp((isFrame() ? 0.33 : 0.17) * span, isSmall(assembly_->truss()) ? 0.035 : 0.02, 0.13);
}

double Skeleton::clearanceAt(int node, const Vec3& unit) const {
    double clearance = 0;
    for (const End& end : ends_[node]) {
        clearance = std::max(clearance, lines_[end.member].halfExtentAlong(unit));
    }
    return clearance;
}

bool Skeleton::isTaken(int node, const Vec3& unit, double degrees) const {
    return std::ranges::any_of(
        ends_[node], [&](const End& end) { return dot(end.away, unit) > std::cos(radians(degrees)); });
}

}  // namespace sway
