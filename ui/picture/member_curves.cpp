#include "ui/picture/member_curves.h"

#include <algorithm>

#include "core/model/rotation.h"
#include "ui/picture/skeleton.h"
#include "ui/picture/slack_cables.h"

namespace sway {
namespace {

/// Magnified displacements give the curve the slope θ, so a section leans by atan θ to stay square to it. Its
/// twist is the angle itself.
Rotation turnOfSection(const Vec3& axis, const Vec3& rotation) {
    return Rotation::between(axis, normalised(axis + cross(rotation, axis))) *
           Rotation::about(dot(rotation, axis) * axis);
}

/// `error` is the station's displacement less the ghost's.
double valueAt(ResultField field, const Snapshot& snapshot, int member, const BeamStation& station,
               const Vec3& error) {
    const Elements& elements = snapshot.assembly->elements;
    switch (field) {
        case ResultField::Displacement:
            return norm(station.displacement);
        case ResultField::Force:
            return station.forces.force[0];
        case ResultField::Stress:
            return elements.stress(member, station.forces.force[0]);
        case ResultField::Error:
            return norm(error);
        case ResultField::PeakForce:
            return snapshot.peakForces.empty() ? 0 : snapshot.peakForces[member];
        case ResultField::Moment:
            return station.forces.bendingMoment();
        case ResultField::EulerShare:
            return snapshot.has(field)
                       ? std::max(0.0, -station.forces.force[0] / snapshot.assembly->eulerLoads[member])
                       : 0;
        case ResultField::MaxStress:
            break;
    }
    const BeamElement* beam = elements.beam(member);
    return beam != nullptr ? largestStress(beam->beam.constants, station.forces)
                           : std::abs(elements.stress(member, station.forces.force[0]));
}

/// The ghost sags under the same loads between the nodes, so the difference has none of them.
std::optional<MemberResults> differenceFromGhost(const Snapshot& snapshot) {
    if (snapshot.ghost.size() != snapshot.displacements.size()) {
        return std::nullopt;
    }
    Vector difference(snapshot.layout.size());
    std::ranges::transform(snapshot.displacements, snapshot.ghost, difference.begin(), std::minus());
    return MemberResults(snapshot.assembly->elements, std::move(difference));
}

MemberCurve curveAtRest(const Skeleton::Line& line, double level) {
    MemberCurve curve(line.intervals + 1);
    for (int i = 0; i <= line.intervals; ++i) {
        const Vec3 at = line.start + (line.length * i / line.intervals) * line.axes[0];
        curve[i] = {.position = 1.0 * i / line.intervals,
                    .at = at,
                    .y = line.axes[1],
                    .z = line.axes[2],
                    .ofGhost = at,
                    .level = level};
    }
    return curve;
}

/// Under large deflection a section turns by the whole angle, a slack cable sags, and a broken member has a
/// gap.
void addLargeEffects(MemberCurve& curve, const Skeleton::Line& line, const Vec3& sag, bool isBroken) {
    const double divisions = line.beam != nullptr ? line.beam->divisions : 1;
    const double gapStart = line.beam != nullptr ? line.beam->middleSegment() / divisions : 0;
    const Vec3 chord = curve.back().at - curve.front().at;
    for (std::size_t i = 0; i < curve.size(); ++i) {
        CurvePoint& point = curve[i];
        point.at = point.at + partOfSagAt(point.position) * sag;
        point.isAfterGap = isBroken && i > 0 && point.position > gapStart + 1e-9 &&
                           curve[i - 1].position < gapStart + 1 / divisions - 1e-9;
        if (const Vec3 tangent = chord + 4 * (1 - 2 * point.position) * sag;
            line.beam == nullptr && norm(tangent) > 0) {
            const Rotation turn = Rotation::between(line.axes[0], normalised(tangent));
            point.y = turn(line.axes[1]);
            point.z = turn(line.axes[2]);
        }
    }
}

}  // namespace

std::vector<MemberCurve> curvesOf(const Skeleton& skeleton, const PictureSpace& space,
                                  const Snapshot& snapshot, const Display& display) {
    const double zero = describe(display.colouring).isSigned ? 0.5 : 0;
    std::vector<MemberCurve> curves =
        transformed(skeleton.lines(), [&](const Skeleton::Line& line) { return curveAtRest(line, zero); });
    if (snapshot.displacements.empty()) {
        return curves;
    }
    const MemberResults results = snapshot.members();
    const std::optional<MemberResults> difference = differenceFromGhost(snapshot);
    for (int member = 0; member < std::ssize(curves); ++member) {
        const Skeleton::Line& line = skeleton.lines()[member];
        const std::vector<BeamStation> stations = results.stationsOf(member, line.intervals);
        const std::vector<BeamStation> errors =
            difference ? difference->stationsOf(member, line.intervals) : std::vector<BeamStation>{};
        for (std::size_t i = 0; i < stations.size(); ++i) {
            CurvePoint& point = curves[member][i];
            const Vec3 error = errors.empty() ? Vec3{} : errors[i].displacement;
            point.position = stations[i].position;
            point.isAtForce = stations[i].isAtForce;
            point.at = line.start + (line.length * point.position) * line.axes[0] +
                       display.scale * space.vector(stations[i].displacement);
            point.ofGhost = point.at - display.scale * space.vector(error);
            point.forces = stations[i].forces;
            point.level += (1 - zero) * valueAt(display.colouring, snapshot, member, stations[i], error) /
                           display.colourLimit;
            if (skeleton.hasSolids()) {
                const Vec3 rotation = display.scale * space.direction(stations[i].rotation);
                const Rotation turn = snapshot.law.isLarge && display.scale == 1
                                          ? Rotation::about(rotation)
                                          : turnOfSection(line.axes[0], rotation);
                point.y = turn(point.y);
                point.z = turn(point.z);
            }
        }
        if (snapshot.law.isLarge && line.length > 0) {
            addLargeEffects(curves[member], line, sagOf(space, snapshot, member, display.scale),
                            isBroken(snapshot.law.breaks, member));
        }
    }
    return curves;
}

Vec3 pointOn(const MemberCurve& curve, double position) {
    const auto after =
        std::ranges::upper_bound(curve.begin() + 1, curve.end() - 1, position, {}, &CurvePoint::position);
    const CurvePoint& before = after[-1];
    const double part = (position - before.position) / (after->position - before.position);
    return before.at + std::clamp(part, 0.0, 1.0) * (after->at - before.at);
}

}  // namespace sway
