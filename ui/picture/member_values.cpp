#include "ui/picture/member_values.h"

#include <algorithm>

#include "core/playback/free_body.h"
#include "ui/picture/skeleton.h"

namespace sway {
namespace {

// A member needs so many pixels of length for a force with its unit, and for the bare number.
constexpr double roomForUnit = 96;
constexpr double roomForNumber = 50;
constexpr double roomForRing = 28;  // The ring marks a member with no force.

/// The member from start to end on the screen, at rest. It is zero if none of it can be seen.
Vec3 spanOnScreen(const PictureContext& context, int member) {
    const Projection& view = context.projection;
    const Bar& ends = context.truss.bars()[member];
    const auto from = view.onScreen(context.restOf(ends[0]));
    const auto to = view.onScreen(context.restOf(ends[1]));
    const bool isSeen = from && to && std::max(from->x, to->x) > 0 && std::min(from->x, to->x) < view.width &&
                        std::max(from->y, to->y) > 0 && std::min(from->y, to->y) < view.height;
    return isSeen ? (1 / context.pixel) * Vec3{to->x - from->x, to->y - from->y} : Vec3{};
}

/// The members that get a value, and whether it is a bare number. Both follow from the structure at rest, so
/// that neither changes while it moves.
std::pair<std::vector<int>, bool> membersWithRoom(const PictureContext& context) {
    std::vector<int> members;
    std::size_t tight = 0;
    std::size_t written = 0;
    for (int member = 0; member < context.truss.barCount(); ++member) {
        if (const double length = norm(spanOnScreen(context, member)); length >= roomForRing) {
            members.push_back(member);
            written += length >= roomForNumber ? 1 : 0;
            tight += length >= roomForNumber && length < roomForUnit ? 1 : 0;
        }
    }
    return {written > 0 ? members : std::vector<int>{}, 3 * tight > written};
}

double largestAxialForce(const Snapshot& snapshot) {
    double largest = 0;
    for (const double force : snapshot.axialForces) {
        largest = std::max(largest, std::abs(force));
    }
    return largest;
}

/// Writes text along members, and only where it can belong to no other.
struct MemberWriter {
    Picture& picture;
    LayerBuilder& overlay;
    const PictureContext& context;
    LabelPlacer& placer;
    int room = 120;  ///< More labels could not be read, and would slow the picture.

    [[nodiscard]] Vec3 pointAt(int member, double position) const {
        const Bar& ends = context.truss.bars()[member];
        return context.curves.empty() ? context.nodes[ends[0]] +
                                            position * (Vec3(context.nodes[ends[1]]) - context.nodes[ends[0]])
                                      : pointOn(context.curves[member], position);
    }

    [[nodiscard]] Vec3 onScreen(const Vec3& point) const {
        const ScreenPoint at = context.projection.onScreen(point).value_or(ScreenPoint{-1e6, -1e6});
        return {at.x, at.y};
    }

    /// Text stands above its member, but under a level one that is low in the structure.
    [[nodiscard]] double usualSide(int member, const Vec3& span) const {
        const Bar& ends = context.truss.bars()[member];
        const Vec3 middle = 0.5 * (context.restOf(ends[0]) + context.restOf(ends[1]));
        const Vec3 outward = onScreen(middle) - onScreen(context.middle());
        if (std::abs(span[0]) < 0.1 * norm(span)) {
            return outward[0] > 1 ? -1 : 1;
        }
        return std::abs(span[1]) < 0.3 * norm(span) && outward[1] < 1 ? -1 : 1;
    }

    /// With `isRing` the text lies on the member, and otherwise beside it.
    void write(LabelPlacer::Subject subject, int member, const TextLabel& label, bool isRing) {
        const Vec3 span = spanOnScreen(context, member);
        // Text reads from left to right, or from the bottom up.
        const double sense = (std::abs(span[0]) < 0.1 * norm(span) ? span[1] : span[0]) > 0 ? 1 : -1;
        const Vec3 normal = normalised(span[0] * context.projection.up - span[1] * context.projection.right);
        const double ofSection =
            context.curves.empty() ? 0 : context.skeleton->lines()[member].halfExtentAlong(normal);
        TextBox box = boxOf(label);
        box.halfWidth = isRing ? box.halfHeight : box.halfWidth + context.pixel;
        const double gap = box.halfHeight + context.pixel * std::max(4.5, 2 + ofSection / context.onePixel());
        const double slack = std::max(0.06, 0.5 - (box.halfWidth / context.pixel + 6) / norm(span));
        const double usual = usualSide(member, span);

        std::vector<LabelPlacer::Place> places;
        for (const double shift : {0.0, -0.35, 0.35, -0.7, 0.7, -1.0, 1.0}) {
            const double position = 0.5 + shift * (isRing ? 0.3 : slack);
            const Vec3 along = sense * (onScreen(pointAt(member, position + 0.05)) -
                                        onScreen(pointAt(member, position - 0.05)));
            box.angle = isRing ? 0 : std::round(std::atan2(along[1], along[0]) / radians(1));
            for (const double side : {usual, -usual}) {
                const Vec3 at =
                    onScreen(pointAt(member, position)) + (isRing ? 0 : side * gap) * heading(box.angle + 90);
                box.centre = {at[0], at[1]};
                places.push_back({box, std::abs(shift) + (side == usual ? 0 : 0.6)});
            }
        }
        const auto place = placer.place({{subject, member}}, room > 0 ? places : decltype(places){}, 6);
        if (!place) {
            return;
        }
        --room;
        writeValue(picture, label, *place);
        if (isRing) {
            picture.labels.back().backdropOpacity = 0;
            const Vec3 centre{picture.labels.back().at.x, picture.labels.back().at.y};
            overlay.addDisc(centre, 9.5 * context.pixel, label.colour);
            overlay.addDisc(centre, 8 * context.pixel, context.palette.paper);
        }
    }
};

}  // namespace

std::string axialForceText(const ShownUnit& unit, double force, double largest) {
    return force == 0 ? "0" : engineersText(unit, force, largest) + (force > 0 ? " T" : " C");
}

const Colour& colourOfAxialForce(const Palette& palette, double force) {
    return force == 0 ? palette.faintText : palette.diagrams.at(force > 0 ? 0 : 1);
}

std::string keyToMemberValues(const PictureContext& context, const Scene& scene, const Snapshot& snapshot,
                              const Display& display) {
    const auto [members, isBare] = membersWithRoom(context);
    const std::string unit = unitFor(scene, display, Quantity::Force, largestAxialForce(snapshot)).symbol;
    if (members.empty()) {
        return "Zoom in to read the members' forces";
    }
    return (isBare ? "Axial forces" + (unit.empty() ? "" : " in " + unit) + ", tension +"
                   : "T = tension, C = compression") +
           (context.hasFrame() ? ", M = largest moment" : "");
}

void layOutMemberValues(Picture& picture, LayerBuilder& overlay, const PictureContext& context,
                        LabelPlacer& placer, const Scene& scene, const Snapshot& snapshot,
                        const Display& display) {
    auto [members, isBare] = membersWithRoom(context);
    const double largest = std::max(largestAxialForce(snapshot), 1e3 * forceAtRest(snapshot, display));
    double rounding = std::max(forceRoundingIn(snapshot), forceAtRest(snapshot, display));
    // A load along a beam changes its axial force, which is given at the middle.
    std::vector<double> axial(snapshot.axialForces.begin(), snapshot.axialForces.end());
    std::vector<double> moments(axial.size());
    if (context.hasFrame()) {
        const MemberResults results = snapshot.members();
        for (const int member : members) {
            const MemberForces forces = results.forcesOf(member);
            axial[member] = (forces.onEnds[1].force[0] - forces.onEnds[0].force[0]) / 2;
            moments[member] = forces.largestMoment;
            rounding = std::max(rounding, roundingShare * moments[member] / context.space.modelSize());
        }
    }
    // Equal forces keep their order, whatever their rounding.
    std::ranges::stable_sort(members, {}, [&](int member) {
        return largest > rounding ? -std::round(1e3 * std::abs(axial[member]) / largest) : 0;
    });

    if (!snapshot.title.empty()) {  // A ring can only lie on its member, while a value has two sides.
        std::ranges::stable_partition(members,
                                      [&](int member) { return std::abs(axial[member]) <= rounding; });
    }

    const ShownUnit unit = unitFor(scene, display, Quantity::Force, largest);
    const auto isBent = [&](int member) { return moments[member] > rounding * context.space.modelSize(); };
    MemberWriter writer{picture, overlay, context, placer};
    for (const int member : members) {
        const double force = std::abs(axial[member]) > rounding ? axial[member] : 0;
        const bool isTight = isBare || norm(spanOnScreen(context, member)) < 0.8 * roomForUnit;
        const std::string text =
            isTight && force != 0
                ? (force > 0 ? "+" : "") + engineersText({.factor = unit.factor}, force, largest)
                : axialForceText(unit, force, largest);
        // A member that has room only for a ring gets none in a run, where it would come and go.
        const bool hasRoom =
            norm(spanOnScreen(context, member)) >= roomForNumber || (force == 0 && !snapshot.title.empty());
        if (hasRoom && !isBroken(snapshot.law.breaks, member) && (force != 0 || !isBent(member))) {
            writer.write(LabelPlacer::Subject::Member, member,
                         valueLabel(context, text, colourOfAxialForce(context.palette, force)), force == 0);
        }
    }
    const double largestMoment = moments.empty() ? 0 : std::ranges::max(moments);
    for (const int member : members) {
        if (isBent(member) && norm(spanOnScreen(context, member)) >= roomForUnit) {
            const std::string text =
                engineersText(scene, display, Quantity::Moment, moments[member], largestMoment);
            writer.write(LabelPlacer::Subject::Moment, member,
                         valueLabel(context, "M " + text, context.palette.text), false);
        }
    }
}

}  // namespace sway
