#include "ui/picture/pick_targets.h"

#include <algorithm>

#include "ui/picture/linkage_symbols.h"
#include "ui/picture/skeleton.h"

namespace sway {

std::vector<std::optional<ScreenPoint>> nodeTargets(const Projection& projection, const Truss& truss,
                                                    const SharedArray<Vertex>& nodes) {
    std::vector<std::optional<ScreenPoint>> points(nodes.size());
    for (int node = 0; node < std::ssize(nodes); ++node) {
        points[node] = truss.isUsed(node) ? projection.onScreen(nodes[node]) : std::nullopt;
    }
    return points;
}

std::vector<std::vector<PickTarget>> curveTargets(const Projection& projection, const Skeleton& skeleton,
                                                  const std::vector<MemberCurve>& curves) {
    std::vector<std::vector<PickTarget>> targets(curves.size());
    for (std::size_t member = 0; member < curves.size(); ++member) {
        const MemberCurve& curve = curves[member];
        const double radius =
            skeleton.lines()[member].depth * projection.height / (4 * projection.halfHeight);
        for (std::size_t i = 1; i < curve.size(); ++i) {
            targets[member].push_back({projection.onScreen(curve[i - 1].at).value_or(nowhere),
                                       projection.onScreen(curve[i].at).value_or(nowhere), radius});
        }
    }
    return targets;
}

std::vector<PickTarget> bodyTargets(const Projection& projection, const PictureSpace& space,
                                    const Scene& scene, const LinkageLayout& linkage) {
    std::vector<PickTarget> targets;
    for (int index = 0; index < std::ssize(linkage.bodies); ++index) {
        const LinkageLayout::DrawnBody& body = linkage.bodies[index];
        const Vec3 centre = space.point(body.centre);
        const double radius = drawnRadius(space, scene, linkage, index);
        const ScreenPoint at = projection.onScreen(centre).value_or(nowhere);
        const ScreenPoint rim = projection.onScreen(centre + radius * projection.right).value_or(at);
        targets.push_back({at, at, std::hypot(rim.x - at.x, rim.y - at.y), body.zoom * body.gain});
    }
    return targets;
}

std::vector<PickTarget> jointTargets(const Projection& projection, const PictureSpace& space,
                                     const LinkageLayout& linkage) {
    std::vector<PickTarget> targets(linkage.joints.size());
    std::ranges::transform(linkage.joints, targets.begin(), [&](const std::array<Vec3, 2>& ends) {
        return PickTarget{projection.onScreen(space.point(ends[0])).value_or(nowhere),
                          projection.onScreen(space.point(ends[1])).value_or(nowhere)};
    });
    return targets;
}

}  // namespace sway
