#pragma once

#include "ui/picture/camera.h"
#include "ui/picture/display.h"

namespace sway {

class Skeleton;

/// A place on a member as it is drawn, in picture space.
struct CurvePoint {
    double position = 0;      ///< From 0 at the member's start to 1 at its end.
    bool isAtForce = false;   ///< See BeamStation.
    bool isAfterGap = false;  ///< The member has broken, and nothing joins this point to the one before.
    Vec3 at;
    Vec3 y, z;             ///< The axes of its section, which has turned with it.
    Vec3 ofGhost;          ///< Where the ghost has it, if there is one.
    double level = 0;      ///< Its place on the colour map, from 0 to 1.
    SectionForces forces;  ///< They are in the model's units.
};

/// Points from a member's start to its end, evenly spaced but for those at a point force.
using MemberCurve = std::vector<CurvePoint>;

/// The curve of each member. Displacements and rotations are both magnified by the display's scale. The
/// snapshot must be of the skeleton's assembly, or empty for the structure at rest.
std::vector<MemberCurve> curvesOf(const Skeleton& skeleton, const PictureSpace& space,
                                  const Snapshot& snapshot, const Display& display);

/// The point at `position`, which runs from 0 at the start to 1 at the end.
Vec3 pointOn(const MemberCurve& curve, double position);

}  // namespace sway
