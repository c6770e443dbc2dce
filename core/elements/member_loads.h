#pragma once

#include <vector>

#include "core/model/vec3.h"

namespace sway {

/// A force at one place on a member, along the world's axes.
struct ForceOnMember {
    int member = 0;
    double position = 0;  ///< From 0 at the member's start to 1 at its end.
    Vec3 force;
};

/// What acts on members between their nodes. It bends a beam there, so the forces in a beam do not follow
/// from the displacements alone.
struct SpanLoads {
    /// The force per length on each piece, by its index, along the world's axes. It may be empty.
    std::vector<Vec3> spread;
    std::vector<ForceOnMember> points;
};

}  // namespace sway
