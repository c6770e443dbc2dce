#pragma once

#include "ui/picture/callouts.h"

// Loads and reactions as a textbook draws them. All arrows of forces share one scale, on which `largest` is
// the force of an arrow of full length.

namespace sway {

/// Arrows, and the values that belong to them. Many arrows have values only if the display asks for those.
struct Arrows {
    Layer layer;
    std::vector<Callout> values;
    Layer vehicles;  ///< The arrows of moving loads stand on these.
};

/// The largest force that the point loads put on a node, or an axle on its path, with every signal at 1.
double largestPointLoad(const Loads& loads);

/// The side of its node on which the arrow of a force `along` a unit vector stands. It pushes, unless the
/// other side is clearer of members and supports. `system` may be null.
Vec3 sideOfLoad(const PictureContext& context, const System* system, int node, const Vec3& along);

/// An arrow for the point forces on each node, a curved one for its moments, an arrow for each axle, and a
/// row of arrows along each member with a line load. `system` may be null, and the snapshot empty.
Arrows loadArrowsOf(const PictureContext& context, const Scene& scene, const System* system,
                    const Loads& loads, const Snapshot& snapshot, const Display& display, double largest);

/// An arrow for each of the `feet`, and for each joint to the ground. With no feet, each support gets one for
/// each component of its force, beyond its symbol, and a curved one for its moment. `largest` grows to hold
/// them all.
Arrows reactionArrowsOf(const PictureContext& context, const Scene& scene, const System& system,
                        const Snapshot& snapshot, const Display& display, const std::vector<NodeList>& feet,
                        double& largest);

}  // namespace sway
