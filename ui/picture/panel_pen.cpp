#include "ui/picture/panel_pen.h"

#include <algorithm>
#include <utility>

namespace sway {
namespace {

constexpr double panelType = 13;
constexpr double panelLine = 15;

}  // namespace

Vec3 PanelPen::seen(const Vec3& vector) const {
    const Vec3 drawn = context_.space.direction(vector);
    return {dot(drawn, context_.projection.right), dot(drawn, context_.projection.up)};
}

Vec3 PanelPen::directionOf(const Vec3& vector) const {
    const double nearing = dot(context_.space.direction(vector), context_.projection.towardEye);
    return norm(seen(vector)) > 0.02 * norm(vector) ? normalised(seen(vector))
                                                    : heading(nearing > 0 ? 215 : 35);
}

void PanelPen::fill(const std::vector<Vec3>& corners, const Colour& colour) {
    overlay_.addPolygon(transformed(corners, [&](const Vec3& at) { return placeOf(at); }), colour);
}

void PanelPen::rectangle(const Vec3& low, const Vec3& high, const Colour& colour) {
    fill({low, {high[0], low[1]}, high, {low[0], high[1]}}, colour);
}

void PanelPen::disc(const Vec3& centre, double radius, const Colour& colour) {
    overlay_.addDisc(placeOf(centre), radius * context_.pixel, colour);
}

void PanelPen::line(const Vec3& from, const Vec3& to, double width, const Colour& colour) {
    if (norm(to - from) > 0) {
        const Vec3 half = (width / 2) * leftOf(to - from);
        fill({from - half, to - half, to + half, from + half}, colour);
        ink_.addLine(from, to, colour);
    }
}

void PanelPen::arrow(const Vec3& from, const Vec3& to, const Colour& colour) {
    if (const double length = norm(to - from); length > 0.5) {
        const double head = std::min(10.0, length);
        const Vec3 neck = to - (head / length) * (to - from);
        line(from, neck, 2, colour);
        fill({neck - 0.38 * head * leftOf(to - from), to, neck + 0.38 * head * leftOf(to - from)}, colour);
        ink_.addLine(neck, to, colour);
    }
}

void PanelPen::arc(const Vec3& centre, double radius, const Vec3& side, const Vec3& moment,
                   const Colour& colour) {
    const double sense = dot(context_.space.direction(moment), context_.projection.towardEye) < 0 ? -1 : 1;
    const auto pointAt = [&](double degrees) {
        const Vec3 turn = radius * heading(sense * degrees);
        return centre + turn[0] * side + turn[1] * leftOf(side);
    };
    for (int degrees = -80; degrees < 55; degrees += 15) {
        line(pointAt(degrees), pointAt(degrees + 15), 1.8, colour);
    }
    arrow(pointAt(55), pointAt(90), colour);
}

TextLabel PanelPen::label(const std::string& text, const Colour& colour) {
    return {.text = text, .size = static_cast<int>(panelType), .colour = colour, .hasWideFont = true};
}

void PanelPen::write(TextLabel text, const Vec3& at, TextLabel::Alignment alignment) {
    if (text.text.empty()) {
        return;
    }
    text.at = {std::round(placeOf(at)[0]), std::round(placeOf(at)[1])};
    text.size = static_cast<int>(std::lround(text.size * context_.pixel));
    text.alignment = alignment;
    picture_.labels.push_back(std::move(text));
}

void PanelPen::note(TextLines lines, const Vec3& at, const Vec3& side, const Colour& colour) {
    notes_.push_back({std::move(lines), at, side, colour});
}

void PanelPen::finishNotes(const Box& cell, double kept) {
    Projection flat{{static_cast<int>(cell.extent()[0]), static_cast<int>(cell.extent()[1])},
                    cell.centre(),
                    unitAxis(0),
                    unitAxis(1),
                    unitAxis(2)};
    flat.halfHeight = flat.height / 2.0;
    LabelPlacer placer;
    placer.begin(flat, {std::exchange(ink_, {}).finish(1)});
    if (kept > 0) {
        placer.reserve({{flat.width / 2.0, flat.height / 2.0}, kept, kept});
    }
    for (const auto& [lines, at, side, colour] : std::exchange(notes_, {})) {
        TextBox box{.halfHeight = panelLine * static_cast<double>(lines.size()) / 2};
        for (const std::string& text : lines) {
            box.halfWidth = std::max(box.halfWidth, boxOf(label(text, colour)).halfWidth);
        }
        const Vec3 from = at - cell.low;
        std::vector<LabelPlacer::Place> places =
            placesAround(box, {from[0], from[1]}, std::atan2(side[1], side[0]), 1);
        for (const Vec3& corner :
             {Vec3{}, Vec3{cell.extent()[0], 0}, Vec3{0, cell.extent()[1]}, cell.extent()}) {
            box.centre = {corner[0], corner[1]};
            places.push_back({box, 10 + norm(corner - from) / 40});
        }
        for (auto& [each, cost] : places) {
            each.centre = {
                std::min(std::max(each.centre.x, each.halfWidth + 3), flat.width - each.halfWidth - 3),
                std::min(std::max(each.centre.y, each.halfHeight + 1), flat.height - each.halfHeight - 1)};
        }
        if (const std::optional<TextBox> place = placer.place({}, places)) {
            Vec3 next = cell.low + Vec3{place->centre.x, place->centre.y + box.halfHeight + panelLine / 2};
            const Vec3 nearest{std::clamp(at[0], next[0] - box.halfWidth, next[0] + box.halfWidth),
                               cell.low[1] + std::clamp(from[1], place->centre.y - box.halfHeight,
                                                        place->centre.y + box.halfHeight)};
            if (norm(nearest - at) > 20) {
                line(at, nearest, 0.8, mixed(context_.palette.paper, colour, 0.5));
            }
            for (const std::string& text : lines) {
                next[1] -= panelLine;
                write(label(text, colour), next, TextLabel::Alignment::Centre);
            }
        }
    }
}

}  // namespace sway
