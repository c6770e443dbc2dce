#pragma once

#include <functional>

#include "core/model/section.h"
#include "core/model/truss.h"

namespace sway {

/// A member with its geometry, section and material worked out, as loads and elements need it.
struct Member {
    int index = 0;  ///< Its place among the truss's bars.
    Bar ends{};
    Vec3 direction;  ///< A unit vector from the first end to the second; zero if it has no length.
    double length = 0;
    double height = 0;  ///< The height of its middle above the lowest node.
    double area = 0;
    double width = 0;      ///< The width that faces the wind.
    double stiffness = 0;  ///< The axial force per elongation, which is usually EA/L.
    double mass = 0;

    /// The part of `v` at right angles to the member.
    [[nodiscard]] Vec3 normalPart(const Vec3& v) const { return v - dot(v, direction) * direction; }
};

/// How far a node, or a place on a member, has moved. The rotation is in radians, about the world's axes.
struct NodeMotion {
    Vec3 displacement;
    Vec3 rotation;
};

using MotionOfNode = std::function<NodeMotion(int node)>;

/// The resultants of the stresses on a cut through a beam, in the member's axes. They are what the part
/// beyond the cut exerts on the part before it. So tension is positive, and a positive Mz stretches the side
/// of −y. The shear that textbooks draw, dMz/dx, is −Vy.
struct SectionForces {
    Vec3 force;   ///< N, Vy and Vz.
    Vec3 moment;  ///< The torque, My and Mz.

    [[nodiscard]] double bendingMoment() const { return norm({moment[1], moment[2]}); }
};

/// The largest size of the normal stress on a cut, N/A + M c/I. It is at a corner, unless the section is
/// round.
inline double largestStress(const SectionConstants& section, const SectionForces& cut) {
    const double aboutZ = std::abs(cut.moment[2]) * section.depth / (2 * section.iz);
    const double aboutY = section.iy > 0 ? std::abs(cut.moment[1]) * section.width / (2 * section.iy) : 0;
    return std::abs(cut.force[0]) / section.area +
           (section.isRound ? norm({aboutY, aboutZ}) : aboutY + aboutZ);
}

/// The state of a beam at one place along it.
struct BeamStation {
    double position = 0;  ///< From 0 at its start to 1 at its end.
    Vec3 displacement;    ///< Along the world's axes.
    Vec3 rotation;        ///< Of the section, about the world's axes, in radians.
    SectionForces forces;
    bool isAtForce =
        false;  ///< It is next to a point force, where the shear jumps and the moment has a kink.
};

/// What a member carries, in brief.
struct MemberForces {
    /// The forces and moments that the two nodes exert on its start and its end, in the member's axes.
    std::array<SectionForces, 2> onEnds;
    double largestMoment = 0;    ///< The largest resultant bending moment along it.
    double largestMomentAt = 0;  ///< Its position, from 0 to 1.
    double largestStress = 0;    ///< The largest size of the normal stress, from axial force and bending.
};

/// What a displacement does to one member.
struct MemberResponse {
    double axialForce = 0;  ///< The mean along the member. Tension is positive.
    double strainEnergy = 0;
    /// The mean square of all that it carries. A moment counts as a force at the arm of the member's length.
    double squaredForce = 0;
};

}  // namespace sway
