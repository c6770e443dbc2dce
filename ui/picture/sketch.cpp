#include "ui/picture/sketch.h"

#include <algorithm>

#include "core/base/text.h"

namespace sway {
namespace {

/// The part of the work plane that has lines, in the model's coordinates.
struct RuledArea {
    Box box;
    std::array<int, 2> axes{};
    double step = 1;  ///< It is a multiple of the spacing.
    bool fillsView = false;

    /// The numbers of the lines across an axis. Line n lies at n steps.
    [[nodiscard]] std::pair<std::int64_t, std::int64_t> linesAcross(int axis) const {
        const auto numberAt = [&](double at) { return std::llround(std::clamp(at / step, -1e15, 1e15)); };
        return {numberAt(box.low[axis]), numberAt(box.high[axis])};
    }
};

RuledArea ruledArea(const PictureContext& context, const Sketch& sketch) {
    constexpr double leastGap = 9;  // pixels
    const PictureSpace& space = context.space;
    const Projection& view = context.projection;
    const int normal = sketch.plane.axis;
    RuledArea area{.axes = {normal == 0 ? 1 : 0, normal == 2 ? 1 : 2},
                   .step = sketch.spacing,
                   .fillsView = view.isParallel &&
                                std::abs(dot(space.direction(unitAxis(normal)), view.towardEye)) > 0.999};
    const Vec3 centre = area.fillsView ? view.focus : Vec3{};
    const Vec3 corner = area.fillsView
                            ? view.halfHeight * (1.0 * view.width / view.height * view.right + view.up)
                            : space.halfExtent();
    area.box = boxAround(std::array{centre - corner, centre + corner},
                         [&](const Vec3& point) { return space.modelPoint(point); });
    const double least = std::max(leastGap * context.onePixel() * space.modelSize(), area.box.size() / 400);
    while (area.step < least) {
        area.step *= 5;
    }
    for (const int axis : area.axes) {
        const double margin = area.fillsView ? 1 : 2;
        area.box.low[axis] = area.step * (std::round(area.box.low[axis] / area.step) - margin);
        area.box.high[axis] = area.step * (std::round(area.box.high[axis] / area.step) + margin);
    }
    area.box.low[normal] = area.box.high[normal] = sketch.plane.level;
    return area;
}

}  // namespace

void labelGrid(const PictureContext& context, const Sketch& sketch, const std::optional<TextBox>& panel,
               std::vector<TextLabel>& labels) {
    const RuledArea area = ruledArea(context, sketch);
    const Projection& view = context.projection;
    const auto add = [&](std::string text, const ScreenPoint& at, TextLabel::Alignment alignment) {
        const TextLabel label{.text = std::move(text),
                              .at = at,
                              .size = static_cast<int>(std::lround(12 * context.pixel)),
                              .colour = context.palette.faintText,
                              .alignment = alignment};
        const TextBox box = boxOf(label);
        if (!(panel && panel->overlaps(box)) && std::ranges::none_of(labels, [&](const TextLabel& other) {
                return box.overlaps(boxOf(other));
            })) {
            labels.push_back(label);
        }
    };
    for (const int axis : area.axes) {
        Vec3 place = area.box.low;
        if (!area.fillsView) {
            place[axis] = area.box.high[axis] + 0.5 * area.step;
            if (const std::optional<ScreenPoint> at = view.onScreen(context.space.point(place))) {
                add({"xyz"[axis]}, *at, TextLabel::Alignment::Centre);
            }
            continue;
        }
        const bool isAcross = std::abs(dot(context.space.direction(unitAxis(axis)), view.right)) > 0.7;
        const auto [first, last] = area.linesAcross(axis);
        for (std::int64_t line = first; line <= last; ++line) {
            place[axis] = static_cast<double>(line) * area.step;
            const ScreenPoint at = view.onScreen(context.space.point(place)).value_or(ScreenPoint{});
            // The captions have the upper part of the left edge.
            if (line % 5 == 0 && (isAcross || (at.y < 0.55 * view.height && at.y > 25 * context.pixel))) {
                add(formatNumber(place[axis], 6),
                    isAcross ? ScreenPoint{at.x, 10 * context.pixel} : ScreenPoint{5 * context.pixel, at.y},
                    isAcross ? TextLabel::Alignment::Centre : TextLabel::Alignment::Left);
            }
        }
    }
}

Layer gridLayer(const PictureContext& context, const Sketch& sketch) {
    const RuledArea area = ruledArea(context, sketch);
    // In a flat view it lies behind the structure, so that it cuts through no member.
    const Vec3 behind = area.fillsView ? -1.5 * context.projection.towardEye : Vec3{};
    LayerBuilder layer;
    for (const int axis : area.axes) {
        const auto [first, last] = area.linesAcross(axis);
        for (std::int64_t line = first; line <= last; ++line) {
            Vec3 from = area.box.low;
            Vec3 to = area.box.high;
            from[axis] = to[axis] = static_cast<double>(line) * area.step;
            const double strength = line % 5 == 0 ? 0.24 : 0.12;
            layer.addLine(context.space.point(from) + behind, context.space.point(to) + behind,
                          mixed(context.palette.backgroundBottom, context.palette.faintText,
                                (line == 0 ? 0.45 : strength) + (area.fillsView ? 0 : 0.1)));
        }
    }
    for (int node = 0; node < context.truss.nodeCount(); ++node) {
        if (!context.truss.isUsed(node)) {
            layer.addDot(context.space.point(context.truss.nodes()[node]), context.palette.text);
        }
    }
    return layer.finish(std::max(1.0, std::floor(context.pixel)), 7 * context.pixel);
}

Layer previewLayer(const PictureContext& context, const Preview& preview, std::vector<TextLabel>& labels) {
    if (!preview.place) {
        return {};
    }
    const Palette& palette = context.palette;
    const Projection& view = context.projection;
    const Colour& colour = preview.isOnModel ? palette.probe : palette.selected;
    const Vec3 place = context.space.point(*preview.place);
    LayerBuilder layer;
    if (preview.from && preview.isArrow) {
        layer.addArrow(context.space.point(*preview.from), place, 16 * context.onePixel(), palette.force);
    } else if (preview.from) {
        layer.addLine(context.space.point(*preview.from), place, palette.selected);
    }
    const auto cornerAt = [&](int corner) {
        const Vec3 toward = heading(45 + 90 * corner);
        return place + (preview.isOnModel ? 13 : 7) * context.onePixel() *
                           (toward[0] * view.right + toward[1] * view.up);
    };
    for (int corner = 0; corner < 4; ++corner) {
        layer.addLine(cornerAt(corner), cornerAt(corner + 1), colour);
    }
    if (const std::optional<ScreenPoint> at = view.onScreen(place); at && !preview.text.empty()) {
        const bool toLeft = at->x > 0.72 * view.width;
        labels.push_back({.text = preview.text,
                          .at = {at->x + (toLeft ? -18 : 18) * context.pixel, at->y + 20 * context.pixel},
                          .size = static_cast<int>(std::lround(14 * context.pixel)),
                          .colour = palette.text,
                          .alignment = toLeft ? TextLabel::Alignment::Right : TextLabel::Alignment::Left,
                          .backdrop = palette.backgroundBottom,
                          .backdropOpacity = 0.85});
    }
    return layer.finish(2 * context.pixel);
}

}  // namespace sway
