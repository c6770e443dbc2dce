#pragma once

#include "core/io/models/draft.h"
#include "core/io/models/placement.h"

// A deck may give a node axes of its own, along which its supports and forces act.

namespace sway {

/// Radial, tangential and axial at `point`, about the z axis of `system`.
Placement cylindricalAxesAt(const Placement& system, const Vec3& point);
/// Radial, away from the z axis's pole, and about that axis.
Placement sphericalAxesAt(const Placement& system, const Vec3& point);

/// The model's axes that span the same space as the `components` of `own`; empty if there are none.
std::optional<Directions> alongModelAxes(const Placement& own, Directions components);

/// Holds the `components` of a node, and moves them by `displacement`, both along `own`.
void holdAlong(Draft& draft, int node, const Placement& own, Directions components, const Vec3& displacement);

}  // namespace sway
