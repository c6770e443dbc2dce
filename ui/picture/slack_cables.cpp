#include "ui/picture/slack_cables.h"

namespace sway {

Vec3 sagOf(const PictureSpace& space, const Snapshot& snapshot, int member, double scale) {
    const Elements& elements = snapshot.assembly->elements;
    const OwnLaw law = elements.lawOf(member, snapshot.law);
    if (!law.onlyPulls || law.isBroken || snapshot.axialForces[member] > 0 ||
        elements.member(member).length == 0) {
        return {};
    }
    const Member& cable = elements.member(member);
    const Vec3 chord = cable.length * cable.direction + snapshot.displacementOf(cable.ends[1]) -
                       snapshot.displacementOf(cable.ends[0]);
    const double unstretched = cable.length - law.prestress / cable.stiffness;
    // A shallow parabola is longer than its chord l by 8s²/3l. This form of that also suits a deep one.
    const double depth =
        std::sqrt(std::max(0.0, 3.0 / 16 * scale * (unstretched * unstretched - dot(chord, chord))));
    const Vec3 along = norm(chord) > 0 ? normalised(space.direction(chord)) : unitAxis(0);
    const Vec3 down = std::abs(along[2]) < 0.999 ? -1 * unitAxis(2) : unitAxis(0);
    return (depth / space.modelSize()) * normalised(down - dot(down, along) * along);
}

std::vector<Vec3> parabolaBetween(const Vec3& from, const Vec3& to, const Vec3& sag) {
    constexpr int pieces = 16;
    return transformed(allIndices(pieces + 1), [&](int point) {
        const double part = 1.0 * point / pieces;
        return (1 - part) * from + part * to + partOfSagAt(part) * sag;
    });
}

}  // namespace sway
