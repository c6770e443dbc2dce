#pragma once

#include "core/playback/snapshot.h"
#include "ui/picture/camera.h"

namespace sway {

/// How far the middle of a member hangs below its chord, in picture space. It is zero unless the member is a
/// cable that has gone slack, which then hangs as a parabola of its own length. The model's cables are
/// straight, so this is only drawn. `scale` magnifies the slack, as it does the displacements.
Vec3 sagOf(const PictureSpace& space, const Snapshot& snapshot, int member, double scale);

/// The part of that at a position from 0 to 1.
inline double partOfSagAt(double position) {
    return 4 * position * (1 - position);
}

/// Evenly spaced points of a cable with that sag, from end to end.
std::vector<Vec3> parabolaBetween(const Vec3& from, const Vec3& to, const Vec3& sag);

}  // namespace sway
