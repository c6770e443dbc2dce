#include "ui/picture/free_body_panel.h"

#include <algorithm>

#include "core/analysis/end_forces.h"
#include "core/base/text.h"
#include "core/model/defaults.h"
#include "core/playback/free_body.h"
#include "ui/picture/member_values.h"
#include "ui/picture/panel_pen.h"

// The sizes in this file are in pixels of a 640-line picture, from the panel's lower left corner.

namespace sway {
namespace {

using ActionKind = FreeBody::Action::Kind;

constexpr double panelHeading = 26;

/// The node and the polygon each have a cell. They lie side by side, or one above the other.
struct PanelLayout {
    Box node, polygon;
    Vec3 size;

    PanelLayout(bool isTall, bool hasBeams, int sums) {
        const double foot = 8 + 17.0 * sums;
        const Vec3 ofNode = hasBeams ? Vec3{250, 210} : Vec3{230, 170};
        polygon = {{isTall ? 0 : ofNode[0], foot},
                   isTall ? Vec3{ofNode[0], foot + 130} : Vec3{ofNode[0] + 170, foot + ofNode[1]}};
        const Vec3 corner{0, isTall ? polygon.high[1] : foot};
        node = {corner, corner + ofNode};
        size = {polygon.high[0], node.high[1] + panelHeading};
    }
};

/// Names the kinds of load that a node has a share of.
TextLines namesOfSharedLoads(const Loads& loads) {
    TextLines names;
    for (const Load& load : loads) {
        std::string name = load.isWeight() ? "Weight" : (load.isWind() ? "Wind" : labelOf(load.kind));
        name = std::holds_alternative<GroundLoad>(load.kind) ? "Earthquake" : name;
        if (load.enabled && !std::holds_alternative<PointLoad>(load.kind) &&
            std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    }
    const std::string all = joined(names);
    const std::vector<std::string_view> words = split(all, " ", false);
    return words.size() <= 2 ? TextLines(words.begin(), words.end()) : TextLines{"Other loads"};
}

/// Draws one free body. Its numbers are bare, and the heading has their units.
struct FreeBodyDrawer {
    /// One side of the polygon.
    struct Side {
        Vec3 force;
        Colour colour;
    };

    PanelPen pen;
    const Palette& palette;
    const Setup& setup;
    const Snapshot& snapshot;
    const FreeBody& body;
    double largestForce, largestMoment;
    ShownUnit forceUnit, momentUnit;
    std::vector<Vec3> takenSides;
    std::vector<Side> sides;

    [[nodiscard]] std::string forceText(double value) const {
        return engineersText({.factor = forceUnit.factor}, value, largestForce);
    }
    [[nodiscard]] std::string momentText(double value) const {
        return engineersText({.factor = momentUnit.factor}, value, largestMoment);
    }

    [[nodiscard]] std::pair<TextLines, Colour> nameOf(const FreeBody::Action& action) const {
        switch (action.kind) {
            case ActionKind::Load:
                return {{"Load"}, palette.force};
            case ActionKind::Share:
                return {namesOfSharedLoads(snapshot.loads ? *snapshot.loads : loadsOf(setup.scene)),
                        palette.wind};
            case ActionKind::Reaction:
                return {{"Reaction"}, palette.reaction};
            case ActionKind::Joint:
                return {{formatted("Joint {}", action.index + 1)}, palette.link};
            case ActionKind::Inertia:
                return {{"Inertia,", "damping"}, palette.body};
            default:
                break;
        }
        if (snapshot.pull && !snapshot.pull->onBody && snapshot.pull->index == body.node) {
            return {{"Your pull"}, palette.force};
        }
        const bool isReduced = !snapshot.isFullOrder && !setup.dynamics.model->isComplete();
        return {isReduced ? TextLines{"Missed by", "the basis"} : TextLines{"Remainder"}, palette.caution};
    }

    /// The cosine of the angle to the nearest thing that has been drawn.
    [[nodiscard]] double crowdingOf(const Vec3& side) const {
        double nearest = -1;
        for (const Vec3& taken : takenSides) {
            nearest = std::max(nearest, dot(side, taken));
        }
        return nearest;
    }

    /// The arrow lies between two distances from `from`, on that side.
    void addForce(const Vec3& force, const Vec3& from, const Vec3& side, double near, double far,
                  const Colour& colour) {
        const bool pulls = dot(pen.directionOf(force), side) > 0;
        pen.arrow(from + (pulls ? near : far) * side, from + (pulls ? far : near) * side, colour);
        sides.push_back({force, colour});
    }

    void addMember(const FreeBody::Action& action, const Vec3& centre) {
        const bool isBeam = snapshot.assembly->elements.beam(action.index) != nullptr;
        const Vec3 side = pen.directionOf(action.away);
        const double cut = isBeam ? 33 : 19;
        const auto rounded = [&](double value) {
            return std::abs(value) > roundingShare * largestForce ? value : 0;
        };
        const double axial = rounded(dot(action.force, action.away));
        const Vec3 shear = action.force - dot(action.force, action.away) * action.away;
        const Colour& colour = colourOfAxialForce(palette, axial);
        pen.line(centre, centre + cut * side, 4.5, palette.faintText);
        takenSides.push_back(side);
        if (axial != 0) {
            addForce(axial * action.away, centre, side, cut + 3, cut + 30, colour);
        }
        const std::string ofAxial = axialForceText({.factor = forceUnit.factor}, axial, largestForce);
        if (!isBeam) {
            pen.note({formatted("Bar {}", setup.scene.truss().barNumbers()[action.index]), ofAxial},
                     centre + (axial != 0 ? cut + 30 : cut) * side, side, colour);
            return;
        }
        if (rounded(norm(shear)) != 0) {
            addForce(shear, centre + (cut + 3) * side, pen.directionOf(shear), -11, 13, palette.text);
        }
        if (action.moment != Vec3{}) {
            pen.arc(centre + (cut + 2) * side, 14, side, action.moment, palette.text);
        }
        pen.note(
            {"N " + forceText(axial), "V " + forceText(norm(shear)), "M " + momentText(norm(action.moment))},
            centre + (cut + 30) * side, side, palette.text);
    }

    void addExternal(const FreeBody::Action& action, const Vec3& centre) {
        const auto [name, colour] = nameOf(action);
        TextLines lines = name;
        Vec3 at;
        Vec3 side;
        if (action.moment != Vec3{}) {
            side = std::ranges::min(transformed(allIndices(8), [](int i) { return heading(45.0 + 45 * i); }),
                                    {}, [&](const Vec3& each) { return crowdingOf(each); });
            const auto arcs =
                std::ranges::count_if(body.actions.data(), &action, [](const FreeBody::Action& each) {
                    return each.kind != ActionKind::Member && each.moment != Vec3{};
                });
            const double radius = 17 + 6.0 * static_cast<double>(arcs);
            pen.arc(centre, radius, side, action.moment, colour);
            at = centre + (radius + 4) * side;
        }
        if (action.force != Vec3{}) {
            // It pushes unless that side is crowded. Beside another arrow, it steps aside.
            const Vec3 along = pen.directionOf(action.force);
            side = crowdingOf(-1 * along) > std::max(0.5, crowdingOf(along)) ? along : -1 * along;
            const Vec3 aside = (crowdingOf(side) > 0.98 ? 11 : 0) * PanelPen::leftOf(side);
            addForce(action.force, centre + aside, side, 8, 46, colour);
            at = centre + aside + 46 * side;
            lines.push_back(forceText(norm(action.force)));
        }
        if (action.moment != Vec3{}) {
            lines.push_back("M " + momentText(norm(action.moment)));
        }
        takenSides.push_back(side);
        pen.note(lines, at, side, colour);
    }

    void drawNode(const Box& cell) {
        for (const FreeBody::Action& action : body.actions) {
            action.kind == ActionKind::Member ? addMember(action, cell.centre())
                                              : addExternal(action, cell.centre());
        }
        pen.disc(cell.centre(), 6, palette.link);
        pen.disc(cell.centre(), snapshot.assembly->elements.turns(body.node) ? 0 : 4.3, palette.paper);
        pen.finishNotes(cell, 18);
    }

    /// The forces go head to tail, to one scale, in the clockwise order of their directions, so that no two
    /// sides cross.
    void drawPolygon(const Box& cell) {
        std::ranges::stable_sort(sides, std::greater(), [&](const Side& side) {
            const Vec3 seen = pen.seen(side.force);
            return std::atan2(seen[1] + 1e-9 * largestForce, seen[0]);
        });
        std::vector<Vec3> corners{Vec3{}};
        for (const Side& side : sides) {
            corners.push_back(corners.back() + pen.seen(side.force));
        }
        const Box box = boxAround(corners, std::identity());
        if (box.size() <= roundingShare * largestForce) {
            pen.write(PanelPen::label(sides.empty() ? "No force acts" : "", palette.faintText), cell.centre(),
                      TextLabel::Alignment::Centre);
            return;
        }
        const Vec3 room = cell.extent() - Vec3{76, 44};
        const double scale = 1 / std::max(box.extent()[0] / room[0], box.extent()[1] / room[1]);
        for (Vec3& corner : corners) {
            corner = cell.centre() + scale * (corner - box.centre());
        }
        for (std::size_t i = 0; i < sides.size(); ++i) {
            const Vec3 along = corners[i + 1] - corners[i];
            if (norm(along) < 0.5) {
                continue;
            }
            // A side that runs back over an earlier one steps aside, or it would hide that.
            const Vec3 left = PanelPen::leftOf(along);
            bool runsBack = false;
            for (std::size_t j = 0; j < i; ++j) {
                runsBack = runsBack || (dot(along, corners[j + 1] - corners[j]) < 0 &&
                                        std::abs(dot(left, corners[j] - corners[i])) < 1 &&
                                        std::abs(dot(left, corners[j + 1] - corners[i])) < 1);
            }
            const Vec3 from = corners[i] + (runsBack ? 7 : 0) * left;
            const Vec3 middle = from + 0.5 * along;
            pen.arrow(from, from + along, sides[i].colour);
            if (norm(along) > 10) {  // The node has the values of the smallest.
                pen.note({forceText(norm(sides[i].force))}, middle, left, sides[i].colour);
            }
        }
        pen.finishNotes(cell, 0);
    }

    /// Gives text such as "ΣFy = 60 − 30 − 30 = 0". If that is wider than `room`, like signs are added first.
    [[nodiscard]] std::string sumOf(int motion, double room) const {
        const auto text = [&](double value) { return motion < 3 ? forceText(value) : momentText(value); };
        std::vector<double> terms;
        std::vector<double> bySign(2);
        for (const FreeBody::Action& action : body.actions) {
            terms.push_back((motion < 3 ? action.force : action.moment)[motion % 3]);
            bySign[terms.back() < 0 ? 1 : 0] += terms.back();
        }
        const auto written = [&](const std::vector<double>& values) {
            std::string sum;
            for (const double value : values) {
                if (text(value) != "0") {
                    sum += sum.empty() ? text(value) : (value < 0 ? " − " : " + ") + text(std::abs(value));
                }
            }
            return formatted("Σ{}{} = {}{}", motion < 3 ? "F" : "M", "xyz"[motion % 3],
                             sum.empty() ? "" : sum + " = ", text(bySign[0] + bySign[1]));
        };
        return 2 * boxOf(PanelPen::label(written(terms), {})).halfWidth < room ? written(terms)
                                                                               : written(bySign);
    }
};

/// Returns the layout, and the panel's place on the screen. It shrinks a little if it then hides less, and
/// never hides the node if it can help it.
std::pair<PanelLayout, TextBox> placePanel(const PictureContext& context, LabelPlacer& placer, int node,
                                           bool hasBeams, int sums) {
    constexpr int steps = 6;
    constexpr int perShape = 4 * (steps + 1);
    const Projection& view = context.projection;
    const double margin = 10 * context.pixel;
    const TextBox ofNode{view.onScreen(context.nodes[node]).value_or(ScreenPoint{}), 5 * margin, 5 * margin};
    const std::array layouts{PanelLayout(false, hasBeams, sums), PanelLayout(true, hasBeams, sums)};
    std::vector<LabelPlacer::Place> places;
    for (int shape = 0; shape < 4; ++shape) {
        const bool isShrunk = shape >= 2;
        const Vec3 half = ((isShrunk ? 0.42 : 0.5) * context.pixel) * layouts.at(shape % 2).size;
        const Vec3 edge = half + Vec3{margin, margin};
        const bool isCutOff = 2 * half[0] > view.width || 2 * half[1] > view.height;
        // It lies along an edge of the picture: the top, the bottom, the right or the left.
        for (int i = 0; i < perShape; ++i) {
            const int border = i / (steps + 1);
            const double along = 1.0 * (i % (steps + 1)) / steps;
            const TextBox box{{std::lerp(view.width - edge[0], edge[0], border < 2 ? along : border - 2),
                               std::lerp(view.height - edge[1], edge[1], border < 2 ? border : along)},
                              half[0],
                              half[1]};
            places.push_back(
                {box, (isShrunk ? 30 : 0) + (box.overlaps(ofNode) ? 1e4 : 0) + (isCutOff ? 1e5 : 0)});
        }
    }
    const std::size_t best = placer.clearest({{LabelPlacer::Subject::FreeBody, node}}, places);
    placer.reserve(places[best].box);
    return {layouts.at(best / perShape % 2), places[best].box};
}

/// A dashed circle shows where the node is cut out of the structure.
void markCut(LayerBuilder& overlay, const PictureContext& context, int node) {
    const double radius =
        std::max(12.0, 5 + context.clearanceAt(node, context.projection.up) / context.onePixel());
    if (const std::optional<ScreenPoint> at = context.projection.onScreen(context.nodes[node])) {
        const auto rimAt = [&](int degrees) {
            return Vec3{at->x, at->y} + radius * context.pixel * heading(degrees);
        };
        for (int degrees = 0; degrees < 360; degrees += 30) {
            overlay.addLine(rimAt(degrees), rimAt(degrees + 17), context.palette.text);
        }
    }
}

/// The motions along which the node's actions are summed.
std::vector<int> summedMotions(const Snapshot& snapshot, int node) {
    return filtered(motionsIn(snapshot.layout.dimension()),
                    [&](int motion) { return motion < 3 || snapshot.assembly->elements.turns(node); });
}

void drawPanel(Picture& picture, LayerBuilder& overlay, const PictureContext& context,
               const PanelLayout& layout, const TextBox& box, const Setup& setup, const Snapshot& snapshot,
               const Display& display, int node) {
    const FreeBody body = freeBodyOf(setup, snapshot, node);
    const Palette& palette = context.palette;
    double force = 0;
    double moment = 0;
    for (const FreeBody::Action& action : body.actions) {
        force = std::max(force, norm(action.force));
        moment = std::max(moment, norm(action.moment));
    }
    const bool turns = snapshot.assembly->elements.turns(node);
    PictureContext onPanel = context;
    onPanel.pixel = 2 * box.halfWidth / layout.size[0];
    FreeBodyDrawer drawer{
        {picture, overlay, onPanel, {box.centre.x - box.halfWidth, box.centre.y - box.halfHeight}},
        palette,
        setup,
        snapshot,
        body,
        force,
        moment,
        unitFor(setup.scene, display, Quantity::Force, force),
        unitFor(setup.scene, display, Quantity::Moment, moment)};
    PanelPen& pen = drawer.pen;
    pen.rectangle({}, layout.size, palette.grid);
    pen.rectangle({1.2, 1.2}, layout.size - Vec3{1.2, 1.2}, palette.paper);
    const std::string& unit = drawer.forceUnit.symbol;
    const double top = layout.size[1] - 15;
    pen.write(PanelPen::label(formatted("Node {} cut free", context.truss.numberOf(node)), palette.text),
              {10, top}, TextLabel::Alignment::Left);
    pen.write(PanelPen::label(turns && !unit.empty() ? unit + ", " + drawer.momentUnit.symbol : unit,
                              palette.faintText),
              {layout.size[0] - 10, top}, TextLabel::Alignment::Right);
    drawer.drawNode(layout.node);
    drawer.drawPolygon(layout.polygon);
    for (double y = layout.polygon.low[1] + 7; const int motion : summedMotions(snapshot, node)) {
        y -= 17;
        pen.write(PanelPen::label(drawer.sumOf(motion, layout.size[0] - 20), palette.text), {10, y},
                  TextLabel::Alignment::Left);
    }
}

}  // namespace

TextBox layOutFreeBody(Picture& picture, LayerBuilder& overlay, const PictureContext& context,
                       LabelPlacer& placer, const Setup& setup, const Snapshot& snapshot,
                       const Display& display, int node) {
    const auto sums = static_cast<int>(summedMotions(snapshot, node).size());
    const auto [layout, box] = placePanel(context, placer, node, snapshot.hasBeams(), sums);
    std::erase_if(picture.labels, [&](const TextLabel& label) { return box.overlaps(boxOf(label)); });
    markCut(overlay, context, node);
    drawPanel(picture, overlay, context, layout, box, setup, snapshot, display, node);
    return box;
}

Picture freeBodyApart(int width, LayerBuilder& overlay, const PictureContext& context, const Setup& setup,
                      const Snapshot& snapshot, const Display& display, int node) {
    markCut(overlay, context, node);
    const PanelLayout layout(false, snapshot.hasBeams(),
                             static_cast<int>(summedMotions(snapshot, node).size()));
    const Vec3 half = (0.5 * width / layout.size[0]) * layout.size;
    Picture picture{.projection = {{width, static_cast<int>(std::ceil(2 * half[1]))}}};
    LayerBuilder flat;
    drawPanel(picture, flat, context, layout, {{half[0], half[1]}, half[0], half[1]}, setup, snapshot,
              display, node);
    picture.overlay = flat.finish(1);
    return picture;
}

}  // namespace sway
