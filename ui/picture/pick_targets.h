#pragma once

#include "ui/picture/linkage_layout.h"
#include "ui/picture/member_curves.h"

// Where the things of a picture are on the screen, for picking.

namespace sway {

/// It stands for a point behind the camera. Nothing is picked here.
constexpr ScreenPoint nowhere{-1e9, -1e9};

/// A body, a joint or a piece of a member.
struct PickTarget {
    ScreenPoint from;
    ScreenPoint to;
    double radius = 0;  ///< in pixels
    double scale = 1;   ///< The body's own motion is drawn magnified by this.
};

/// It is empty for a node that is unused or behind the camera.
std::vector<std::optional<ScreenPoint>> nodeTargets(const Projection& projection, const Truss& truss,
                                                    const SharedArray<Vertex>& nodes);
std::vector<PickTarget> bodyTargets(const Projection& projection, const PictureSpace& space,
                                    const Scene& scene, const LinkageLayout& linkage);
std::vector<PickTarget> jointTargets(const Projection& projection, const PictureSpace& space,
                                     const LinkageLayout& linkage);
/// The straight pieces of each member.
std::vector<std::vector<PickTarget>> curveTargets(const Projection& projection, const Skeleton& skeleton,
                                                  const std::vector<MemberCurve>& curves);

}  // namespace sway
