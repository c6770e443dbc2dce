#pragma once

#include "core/playback/snapshot.h"

namespace sway {

/// A node that is cut free, with all that acts on it. Each action is found by itself, and none from the
/// others. So their sum is a check, and what it leaves beyond rounding is listed as the remainder.
struct FreeBody {
    struct Action {
        enum class Kind : std::uint8_t {
            Member,
            Load,      ///< The point loads on the node.
            Share,     ///< Its share of the other loads, such as half the weight of each of its bars.
            Reaction,  ///< There is one for each of the support's axes, and one for its moment.
            Joint,
            Inertia,    ///< d'Alembert's force −(M ü + C u̇), which includes the damping.
            Remainder,  ///< A reduced basis leaves one, and so does a pull with the mouse.
        };

        Kind kind = Kind::Member;
        int index = 0;  ///< That of the member or the joint, or the axis of the reaction.
        Vec3 force;     ///< It is along the world's axes.
        Vec3 moment;    ///< It is about the node.
        Vec3 away;      ///< The unit vector from the node along a member. Tension pulls that way.
    };

    int node = 0;
    /// Every member is here. Any other action is left out if it is zero.
    std::vector<Action> actions;
};

/// The snapshot must be one of this set-up, and have its balance. With joints, a run's forces are those in
/// the middle of its last step.
FreeBody freeBodyOf(const Setup& setup, const Snapshot& snapshot, int node);

/// Below this, a force in the snapshot is only rounding, and the member is a zero-force member.
double forceRoundingIn(const Snapshot& snapshot);

}  // namespace sway
