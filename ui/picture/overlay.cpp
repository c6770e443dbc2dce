#include "ui/picture/overlay.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "ui/picture/skeleton.h"

namespace sway {
namespace {

using enum TextLabel::Alignment;

// The sizes in this file are in pixels of a 640-line picture, until they are multiplied by `pixel`.
constexpr double edge = 22;
constexpr double cornerWidth = 185;  // of what stands in the upper right corner

/// One of the lines in the upper left corner.
struct HeadLine {
    const std::string* text;
    double fromTop;
    double size;
};

std::vector<HeadLine> headLines(const Captions& captions) {
    std::vector<HeadLine> lines;
    double fromTop = 32;
    const auto add = [&](const std::string& text, double size, double toNext) {
        if (!text.empty()) {
            lines.push_back({&text, fromTop, size});
            fromTop += toNext;
        }
    };
    add(captions.title, 24, 32);
    add(captions.time, 19, 28);
    add(captions.frequency, 19, 28);
    for (const std::string& fact : captions.facts) {
        add(fact, 15, 22);
    }
    return lines;
}

bool lastOverlapsAnother(std::span<const TextLabel> labels) {
    return !labels.empty() &&
           std::ranges::any_of(labels.first(labels.size() - 1), [&](const TextLabel& other) {
               return boxOf(other).overlaps(boxOf(labels.back()));
           });
}

/// Adds text to a picture, on whole pixels and in whole sizes, so that it is sharp.
struct LabelWriter {
    Picture& picture;
    const PictureContext& context;

    void operator()(const std::string& text, double x, double y, double size, const Colour& colour,
                    TextLabel::Alignment alignment = Left, bool isBold = false, double backdrop = 0) const {
        if (!text.empty()) {
            picture.labels.push_back(
                {text,
                 {std::round(x), std::round(y)},
                 static_cast<int>(std::lround(size * context.pixel)),
                 colour,
                 alignment,
                 isBold,
                 mixed(picture.backgroundBottom, picture.backgroundTop, y / context.projection.height),
                 backdrop});
        }
    }
};

/// The bar ends no higher than `highest`. Returns the room that it takes.
TextBox addColourBar(LayerBuilder& layer, const LabelWriter& write, const ColourLegend& legend,
                     double highest) {
    const Palette& palette = write.context.palette;
    const double pixel = write.context.pixel;
    const double right = write.context.projection.width - edge * pixel;
    const double left = right - 14 * pixel;
    const double height = write.context.projection.height;
    const double bottom = 0.26 * height;
    const double length = std::clamp(highest - bottom, 0.2 * height, 0.42 * height);
    write(legend.title, right, bottom + length + 42 * pixel, 15, palette.text, Right, true);
    write(legend.subtitle, right, bottom + length + 23 * pixel, 13, palette.faintText, Right);
    for (std::size_t tick = 0; tick < legend.ticks.size(); ++tick) {
        const double y =
            bottom + length * static_cast<double>(tick) / static_cast<double>(legend.ticks.size() - 1);
        write(legend.ticks[tick], left - 7 * pixel, y, 14, palette.faintText, Right);
        write.picture.labels.back().hasWideFont = describe(legend.colouring).isSigned;
    }
    constexpr int bands = 51;
    for (int band = 0; band <= bands; ++band) {
        const Colour& colour = palette.colourMap(legend.colouring)[(colourMapSize - 1) / bands * band];
        const int corner = layer.addVertex({left, bottom + length * band / bands}, colour);
        layer.addVertex({right, bottom + length * band / bands}, colour);
        if (band > 0) {
            layer.addTriangle(corner - 2, corner - 1, corner + 1);
            layer.addTriangle(corner - 2, corner + 1, corner);
        }
    }
    return {{right - 24 * pixel, bottom + length / 2}, 26 * pixel, length / 2};
}

void addInset(LayerBuilder& layer, const LabelWriter& write, const Inset& inset, const TextBox& axes) {
    const Palette& palette = write.context.palette;
    const double pixel = write.context.pixel;
    const double left = axes.centre.x - axes.halfWidth;
    const double bottom = axes.centre.y - axes.halfHeight;
    const double width = 2 * axes.halfWidth;
    const double height = 2 * axes.halfHeight;
    const auto placeOf = [&](const std::array<double, 2>& point) {
        const auto part = [](double value, const std::array<double, 2>& range) {
            return std::clamp((value - range[0]) / (range[1] - range[0]), 0.0, 1.0);
        };
        return Vec3{left + width * part(point[0], inset.times),
                    bottom + height * part(point[1], inset.range)};
    };
    const auto addCurve = [&](const std::vector<std::array<double, 2>>& points, const Colour& colour) {
        for (std::size_t i = 1; i < points.size(); ++i) {
            layer.addLine(placeOf(points[i - 1]), placeOf(points[i]), colour);
        }
    };
    const auto& [start, end] = inset.times;
    const auto& [low, high] = inset.range;
    addCurve({{start, high}, {start, low}, {end, low}}, palette.faintText);
    addCurve({{start, 0}, {end, 0}}, palette.grid);
    for (std::size_t i = 1; i < inset.points.size(); ++i) {
        const double opacity = inset.points[i][0] > inset.cursor.value_or(HUGE_VAL) ? 0.3 : 1;
        layer.addLine(placeOf(inset.points[i - 1]), placeOf(inset.points[i]),
                      inset.cursor ? palette.force : palette.probe, opacity, opacity);
    }
    if (inset.cursor) {
        addCurve({{*inset.cursor, low}, {*inset.cursor, high}}, palette.text);
    }

    write(inset.title, left, bottom + height + 16 * pixel, 14, palette.text);
    write(formatNumber(high, 3), left - 6 * pixel, bottom + height, 13, palette.faintText, Right);
    write(formatNumber(low, 3), left - 6 * pixel, bottom + 3 * pixel, 13, palette.faintText, Right);
    write(formatNumber(start, 3), left, bottom - 12 * pixel, 13, palette.faintText);
    write("t = " + formatNumber(end, 3), left + width, bottom - 12 * pixel, 13, palette.faintText, Right);
}

/// It is always seen from above, so that its arrow is never end on. Returns the room that it takes.
TextBox addCompass(LayerBuilder& layer, const LabelWriter& write, const WindCompass& wind,
                   const Vec3& centre) {
    const PictureContext& context = write.context;
    const Palette& palette = context.palette;
    const double radius = 25 * context.pixel;
    const double flattening =
        context.space.isPlane() ? 1 : std::max(0.6, std::abs(context.projection.towardEye[2]));
    const auto placeOf = [&](const Vec3& at) { return centre + radius * Vec3{at[0], flattening * at[1]}; };
    for (int side = 0; side < 36; ++side) {
        layer.addLine(placeOf(heading(10.0 * side)), placeOf(heading(10.0 * side + 10)), palette.grid);
    }
    const Vec3& right = context.projection.right;
    const Vec3 along{dot(wind.direction, right),
                     context.space.isPlane() ? wind.direction[1] : cross(right, wind.direction)[2]};
    const Vec3 across{-along[1], along[0]};
    const auto fill = [&](const std::vector<Vec3>& corners) {
        const auto turned = [&](const Vec3& corner) {
            return placeOf(corner[0] * along + corner[1] * across);
        };
        layer.addPolygon(transformed(corners, turned), wind.gust.empty() ? palette.wind : palette.caution);
    };
    fill({{-0.8, -0.09}, {0.25, -0.09}, {0.25, 0.09}, {-0.8, 0.09}});
    fill({{0.2, -0.38}, {0.92, 0}, {0.2, 0.38}});
    const double end = centre[0] - radius - 9 * context.pixel;
    write(wind.label, end, centre[1], 15, palette.wind, Right);
    write(wind.gust, end, centre[1] - 22 * context.pixel, 17, palette.caution, Right, true);
    return {{centre[0], centre[1]}, radius, radius};
}

}  // namespace

void layOutCaptions(Picture& picture, LayerBuilder& overlay, const PictureContext& context,
                    LabelPlacer& placer, const Captions& captions) {
    const LabelWriter write{picture, context};
    const Palette& palette = context.palette;
    const double margin = edge * context.pixel;
    const double taken = 2 * edge + (captions.wind || captions.accelerogram ? cornerWidth : 0);
    const double fitting = 1.6 * (context.projection.width / context.pixel - taken) /
                           static_cast<double>(captions.title.size() + 1);
    for (const auto& [text, fromTop, size] : headLines(captions)) {
        const bool isTitle = text == &captions.title;
        write(*text, margin, context.projection.height - fromTop * context.pixel,
              isTitle ? std::clamp(fitting, 10.0, size) : size, size > 15 ? palette.text : palette.faintText,
              Left, isTitle, picture.isTransparent ? 0 : 0.7);
    }
    double y = margin;
    for (const std::string& caution : captions.cautions) {
        write(caution, margin, y, 15, palette.caution, Left, false, picture.isTransparent ? 0 : 0.7);
        y += 22 * context.pixel;
    }
    write(captions.subject, context.projection.width - margin, margin, 16, palette.text, Right, true);
    const auto [width, height] = PictureSize(context.projection);
    if (captions.legend) {
        const double highest = captions.accelerogram ? 0.92 * height - 110 * context.pixel : height;
        placer.reserve(addColourBar(overlay, write, *captions.legend, highest));
    }
    if (captions.inset) {
        const TextBox axes{{margin + 44 * context.pixel + 0.11 * width, 82 * context.pixel + 0.1 * height},
                           0.11 * width,
                           0.1 * height};
        addInset(overlay, write, *captions.inset, axes);
        placer.reserve(axes);
    }
    Vec3 corner{width - margin, height - 1.6 * margin};
    if (captions.accelerogram) {
        const TextBox axes{{corner[0] - cornerWidth / 2 * context.pixel, corner[1] - 0.04 * height},
                           cornerWidth / 2 * context.pixel,
                           0.04 * height};
        addInset(overlay, write, *captions.accelerogram, axes);
        placer.reserve(axes);
        corner[0] -= (cornerWidth + 50) * context.pixel;
    }
    if (captions.wind) {
        placer.reserve(addCompass(overlay, write, *captions.wind, corner - context.pixel * Vec3{25, 4}));
    }
}

void layOutNumbers(Picture& picture, const PictureContext& context, Labels labels,
                   std::optional<int> cutNode) {
    const Truss& truss = context.truss;
    if (truss.barCount() > mostBarsWithLabels) {
        return;
    }
    const bool ofNodes = labels != Labels::None && labels != Labels::Bars;
    const bool ofBars = labels != Labels::None && labels != Labels::Nodes;
    const LabelWriter write{picture, context};
    const auto placeOf = [&](int node) { return context.projection.onScreen(context.nodes[node]); };
    for (const int node : ofNodes ? truss.usedNodes() : NodeList{}) {
        if (const std::optional<ScreenPoint> at = placeOf(node)) {
            const double ofSection = context.clearanceAt(node, context.projection.right) / context.onePixel();
            const double aside =
                (2 * at->x < context.projection.width - 1 ? -1 : 1) * std::max(17.0, ofSection + 12);
            write(std::to_string(truss.numberOf(node)), at->x + aside * context.pixel,
                  at->y + 12 * context.pixel, 15, context.palette.text, Centre, true);
        }
    }
    const auto writeAlong = [&](int bar, double part) {
        const std::optional<ScreenPoint> from = placeOf(truss.bars()[bar][0]);
        const std::optional<ScreenPoint> to = placeOf(truss.bars()[bar][1]);
        if (from && to) {
            ScreenPoint at{std::lerp(from->x, to->x, part), std::lerp(from->y, to->y, part)};
            if (context.hasFrame() && !context.curves.empty()) {
                at = context.projection.onScreen(pointOn(context.curves[bar], part)).value_or(at);
            }
            write(std::to_string(truss.barNumbers()[bar]), at.x, at.y, 14, context.palette.caution, Centre,
                  false, 0.9);
        }
    };
    // A number keeps off its bar's middle, since crossed braces meet there, and a force is written there.
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        if (ofBars) {
            writeAlong(bar, bar % 2 == 0 ? 0.4 : 0.62);
        } else if (!context.hasFrame() && std::ranges::count(truss.bars()[bar], cutNode) > 0) {
            for (const double fromCut : {0.27, 0.73}) {
                const std::size_t before = picture.labels.size();
                writeAlong(bar, truss.bars()[bar][0] == cutNode ? fromCut : 1 - fromCut);
                if (!lastOverlapsAnother(picture.labels)) {
                    break;
                }
                picture.labels.resize(before);
            }
        }
    }
}

bool isUnderCaptions(const PictureContext& context, const Captions& captions, const Vec3& point) {
    constexpr double letterWidth = 0.5;  // of the type's size
    const std::optional<ScreenPoint> at = context.projection.onScreen(point);
    if (!at) {
        return false;
    }
    const double fromLeft = at->x / context.pixel;
    const double fromTop = (context.projection.height - at->y) / context.pixel;
    const double fromRight = context.projection.width / context.pixel - fromLeft;
    if ((captions.wind && fromRight < edge + cornerWidth && fromTop < 80) ||
        (captions.legend && fromRight < 100)) {
        return true;
    }
    return std::ranges::any_of(headLines(captions), [&](const HeadLine& line) {
        return std::abs(fromTop - line.fromTop) < line.size &&
               fromLeft < edge + letterWidth * line.size * static_cast<double>(line.text->size());
    });
}

}  // namespace sway
