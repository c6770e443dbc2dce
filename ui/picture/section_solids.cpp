#include "ui/picture/section_solids.h"

#include <algorithm>

#include "ui/picture/skeleton.h"

namespace sway {
namespace {

/// A section as it is drawn. Its points and normals have the member's y and z as their two coordinates.
struct Profile {
    /// A strip of the surface, which runs the whole length of the member.
    struct Strip {
        std::array<Vec3, 2> edges;
        std::array<Vec3, 2> normals;
        double light = 1;  ///< Less of it gets into a hollow.
    };

    std::vector<Strip> strips;
    std::vector<std::array<Vec3, 4>> cap;  ///< These quadrilaterals cover the cut.
    std::vector<Vec3> creases;             ///< A line runs along the member through each.

    /// The corners go round from y toward z, or the other way for a hole.
    void addOutline(const std::vector<Vec3>& corners, double light = 1) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec3& next = corners[(i + 1) % corners.size()];
            const Vec3 normal = normalised(cross(next - corners[i], {0, 0, 1}));
            strips.push_back({{corners[i], next}, {normal, normal}, light});
        }
    }

    void addPlate(double bottom, double top, double left, double right) {
        cap.push_back({Vec3{bottom, left}, {top, left}, {top, right}, {bottom, right}});
    }
};

constexpr double lightInHollow = 0.55;

// In these, y and z are half the depth and half the width. A wall of 0 means a solid section.

Profile roundProfile(double radius, double wall, int sides) {
    Profile profile;
    const double bore = wall > 0 ? radius - wall : 0;
    for (int side = 0; side < sides; ++side) {
        const Vec3 from = heading(360.0 * side / sides);
        const Vec3 to = heading(360.0 * (side + 1) / sides);
        profile.strips.push_back({{radius * from, radius * to}, {from, to}});
        profile.cap.push_back({radius * from, radius * to, bore * to, bore * from});
        if (wall > 0) {
            profile.strips.push_back({{bore * from, bore * to}, {-1 * from, -1 * to}, lightInHollow});
        }
    }
    // Only lines along it can show that a round member twists.
    profile.creases = {{radius, 0}, {0, radius}, {-radius, 0}, {0, -radius}};
    return profile;
}

Profile boxProfile(double y, double z, double wall) {
    Profile profile{.creases = {{y, -z}, {y, z}, {-y, z}, {-y, -z}}};
    profile.addOutline(profile.creases);
    if (wall == 0) {
        profile.addPlate(-y, y, -z, z);
        return profile;
    }
    profile.addOutline(
        {{y - wall, z - wall}, {y - wall, wall - z}, {wall - y, wall - z}, {wall - y, z - wall}},
        lightInHollow);
    for (const double side : {-1, 1}) {
        profile.addPlate(side * (y - wall), side * y, -z, z);
        profile.addPlate(wall - y, y - wall, side * (z - wall), side * z);
    }
    return profile;
}

/// In elevation, it is the inner edges of the flanges that need a line.
Profile iProfile(double y, double z, double flange, double web, bool isInElevation) {
    const double inner = y - flange;
    std::vector<Vec3> corners;
    Profile profile;
    for (const double side : {1, -1}) {
        for (const Vec3& corner :
             {Vec3{inner, -web / 2}, {inner, -z}, {y, -z}, {y, z}, {inner, z}, {inner, web / 2}}) {
            corners.push_back(side * corner);
        }
        profile.addPlate(side * inner, side * y, -z, z);
        const double creased = side * (isInElevation ? inner : y);
        profile.creases.insert(profile.creases.end(), {{creased, -z}, {creased, z}});
    }
    profile.addOutline(corners);
    profile.addPlate(-inner, inner, -web / 2, web / 2);
    // The web lies in the shade of the flanges.
    profile.strips[5].light = profile.strips[11].light = 0.86;
    return profile;
}

Profile profileOf(const PictureContext& context, const Skeleton::Line& line) {
    const double pixel = context.onePixel();
    const double ofBeam = context.hasFewMembers() ? 4.5 : 3.4;
    const double least = (line.beam != nullptr && context.curves.size() <= 100 ? ofBeam : 2.6) * pixel;
    const double size = context.space.isPlane() ? line.depth : std::max(line.depth, line.width);
    if (size == 0) {
        Profile wire = roundProfile(least / 2, 0, 6);
        wire.creases.clear();
        return wire;
    }
    const double enlarged = std::max(1.0, least / size);
    const double y = std::max(enlarged * line.depth / 2, pixel);
    const double z = std::max(enlarged * line.width / 2, pixel);
    const bool showsDetail = size > 7 * pixel;
    const Section section = line.beam != nullptr ? line.beam->beam.section : Section{};
    const auto wallOf = [&](const std::optional<double>& thickness) {
        const double wall =
            std::max(thickness.value_or(0) / context.space.modelSize(), std::min(0.15 * y, 3.5 * pixel));
        return thickness && (showsDetail || section.shape == Section::Shape::I) ? wall : 0;
    };
    const double wall = std::min(wallOf(section.thickness), 0.9 * std::min(y, z));
    Profile profile;
    if (line.isRound()) {
        profile = roundProfile(y, wall, showsDetail ? 16 : 6);
    } else if (section.shape == Section::Shape::I) {
        profile = iProfile(y, z, std::min(wallOf(section.flange), 0.6 * y), std::min(wallOf(section.web), z),
                           context.space.isPlane());
    } else {
        profile = boxProfile(y, z, wall);
    }
    if (!showsDetail || (line.isRound() && (context.space.isPlane() || line.beam == nullptr))) {
        profile.creases.clear();
    }
    return profile;
}

/// How a solid ends. A point of its last section, at r from the axis, moves into the member by
/// `slope` · r − `overhang`, with r in the section's own y and z.
struct EndCut {
    Vec3 slope;
    double overhang = 0;
};

/// Two members that are welded at an angle are mitred, in the plane through their inner and outer corners.
EndCut mitreOf(const Skeleton& skeleton, const Skeleton::End& own, const Skeleton::End& other) {
    const Skeleton::Line& line = skeleton.lines()[own.member];
    const double cosine = dot(own.away, other.away);
    const double sine = norm(cross(own.away, other.away));
    if (sine < 1e-3 || cosine > 0.8 || line.depth == 0) {
        return {};
    }
    const Vec3 inward = (1 / sine) * (other.away - cosine * own.away);
    const double ratio =
        skeleton.lines()[other.member].halfExtentAlong((1 / sine) * (own.away - cosine * other.away)) /
        line.halfExtentAlong(inward);
    // At a slight kink, the corners of unequal sections would lie far along the members.
    const double slope = ((sine > 0.5 && ratio > 0.3 && ratio < 3.3 ? ratio : 1) + cosine) / sine;
    return {slope * Vec3{dot(inward, line.axes[1]), dot(inward, line.axes[2])}};
}

EndCut endCutOf(const PictureContext& context, int member, int end) {
    const Skeleton& skeleton = *context.skeleton;
    const int node = skeleton.lines()[member].nodes.at(end);
    const std::vector<Skeleton::End> welded = filtered(skeleton.endsAt(node), [&](const Skeleton::End& at) {
        const Skeleton::Line& line = skeleton.lines()[at.member];
        return line.beam != nullptr && line.beam->beam.releases.at(at.end).none() &&
               line.beam->beam.offsets.at(at.end) == Vec3{};
    });
    const auto own = std::ranges::find(welded, member, &Skeleton::End::member);
    if (own == welded.end() || welded.size() < 2) {
        return {};
    }
    if (welded.size() == 2) {
        return mitreOf(skeleton, *own, welded[own == welded.begin() ? 1 : 0]);
    }
    // A column runs on to the top of the beams that it carries, and so fills their corner.
    const bool isColumnHead = own->away[2] < -0.99 && !skeleton.isTaken(node, unitAxis(2));
    return {.overhang = isColumnHead ? skeleton.clearanceAt(node, unitAxis(2)) : 0};
}

/// Sweeps one profile along one curve.
struct Sweep {
    LayerBuilder& layer;
    const PictureContext& context;
    std::span<const Colour> map;
    const MemberCurve& curve;
    std::array<EndCut, 2> cuts;
    double length;

    [[nodiscard]] int last() const { return static_cast<int>(curve.size()) - 1; }

    [[nodiscard]] bool isJoinedBack(int i) const { return i > 0 && i <= last() && !curve[i].isAfterGap; }

    [[nodiscard]] Vec3 placeOf(int i, const Vec3& inSection) const {
        const CurvePoint& point = curve[i];
        const auto shiftAt = [&](int end) {
            return dot(cuts.at(end).slope, inSection) - cuts.at(end).overhang;
        };
        // A section near a mitre must not stick out through it.
        const double along = length * i / last();
        double shift = std::max(0.0, shiftAt(0) - along) - std::max(0.0, shiftAt(1) - (length - along));
        shift = i == 0 ? shiftAt(0) : (i == last() ? -shiftAt(1) : shift);
        return point.at + inSection[0] * point.y + inSection[1] * point.z + shift * cross(point.y, point.z);
    }

    [[nodiscard]] Colour colourOf(int i, double light) const {
        const double level = curve[i].level > 0 ? std::min(curve[i].level, 1.0) : 0;
        return dimmed(map[static_cast<std::size_t>((colourMapSize - 1) * level)], light);
    }

    /// The light comes over the viewer's left shoulder, and a face that looks at the viewer has it all.
    [[nodiscard]] double lightOn(const Vec3& normal) const {
        const Projection& view = context.projection;
        const double facing = dot(normal, 0.8 * view.towardEye + 0.5 * view.up - 0.33 * view.right);
        return std::clamp(0.62 + 0.475 * facing, 0.45, 1.0);
    }

    void addStrip(const Profile::Strip& strip) const {
        for (int i = 0; i <= last(); ++i) {
            int corner = 0;
            for (const int side : {0, 1}) {
                const Vec3& normal = strip.normals.at(side);
                const double light = strip.light * lightOn(normal[0] * curve[i].y + normal[1] * curve[i].z);
                corner = layer.addVertex(placeOf(i, strip.edges.at(side)), colourOf(i, light));
            }
            if (isJoinedBack(i)) {
                layer.addTriangle(corner - 3, corner - 2, corner);
                layer.addTriangle(corner - 3, corner, corner - 1);
            }
        }
    }

    void addCap(int i, const std::array<Vec3, 4>& quadrilateral) const {
        const Colour colour =
            colourOf(i, lightOn((isJoinedBack(i) ? 1 : -1) * cross(curve[i].y, curve[i].z)));
        layer.addPolygon(transformed(quadrilateral, [&](const Vec3& corner) { return placeOf(i, corner); }),
                         colour);
    }

    void addCrease(const Vec3& crease) const {
        for (int i = 1; i <= last(); ++i) {
            if (isJoinedBack(i)) {
                layer.addLine(context.lifted(placeOf(i - 1, crease), 1e-3),
                              context.lifted(placeOf(i, crease), 1e-3), colourOf(i, 0.55));
            }
        }
    }
};

}  // namespace

Layer solidLayer(const PictureContext& context, ResultField colouring) {
    LayerBuilder layer;
    for (int member = 0; member < std::ssize(context.curves); ++member) {
        const Skeleton::Line& line = context.skeleton->lines()[member];
        if (line.length == 0) {
            continue;
        }
        const Profile profile = profileOf(context, line);
        const Sweep sweep{layer,
                          context,
                          context.palette.colourMap(colouring),
                          context.curves[member],
                          {endCutOf(context, member, 0), endCutOf(context, member, 1)},
                          line.length};
        for (const Profile::Strip& strip : profile.strips) {
            sweep.addStrip(strip);
        }
        for (const std::array<Vec3, 4>& quadrilateral : profile.cap) {
            for (int i = 0; i <= sweep.last(); ++i) {
                if (sweep.isJoinedBack(i) != sweep.isJoinedBack(i + 1)) {
                    sweep.addCap(i, quadrilateral);
                }
            }
        }
        for (const Vec3& crease : profile.creases) {
            sweep.addCrease(crease);
        }
    }
    return layer.finish(context.pixel);
}

}  // namespace sway
