#include "ui/picture/callouts.h"

#include <algorithm>

namespace sway {
namespace {

/// An arrow may reach past the edge of the picture. Its value then moves in along it, but no further than an
/// arrow and a value are long.
std::vector<LabelPlacer::Place> pulledIntoView(std::vector<LabelPlacer::Place> places,
                                               const PictureContext& context) {
    for (auto& [box, cost] : places) {
        const auto inside = [](double centre, double half, int size) {
            return std::min(std::max(centre, half + 1), size - half - 1);
        };
        const ScreenPoint pulled{inside(box.centre.x, box.halfWidth, context.projection.width),
                                 inside(box.centre.y, box.halfHeight, context.projection.height)};
        if (const double way = std::hypot(pulled.x - box.centre.x, pulled.y - box.centre.y) / context.pixel;
            way < 130) {
            box.centre = pulled;
            cost += way / 20;
        }
    }
    return places;
}

}  // namespace

TextLabel valueLabel(const PictureContext& context, std::string text, const Colour& colour) {
    return {.text = std::move(text),
            .size = static_cast<int>(std::lround(14 * context.pixel)),
            .colour = colour,
            .alignment = TextLabel::Alignment::Centre,
            .hasWideFont = true};
}

void writeValue(Picture& picture, TextLabel label, const TextBox& place) {
    label.at = {std::round(place.centre.x), std::round(place.centre.y)};
    label.angle = place.angle;
    label.backdrop =
        mixed(picture.backgroundBottom, picture.backgroundTop, label.at.y / picture.projection.height);
    label.backdropOpacity = picture.isTransparent ? 0 : 0.75;
    picture.labels.push_back(std::move(label));
}

std::vector<LabelPlacer::Place> placesAround(TextBox box, const ScreenPoint& point, double angle,
                                             double pixel) {
    std::vector<LabelPlacer::Place> places;
    box.halfWidth += 2 * pixel;
    for (const double gap : {4, 14}) {
        for (const double turn : {0, 40, -40, 80, -80, 130, -130, 180}) {
            const double dx = std::cos(angle + radians(turn));
            const double dy = std::sin(angle + radians(turn));
            const auto aside = [](double part) { return std::clamp(1.6 * part, -1.0, 1.0); };
            box.centre = {point.x + aside(dx) * box.halfWidth + gap * pixel * dx,
                          point.y + aside(dy) * box.halfHeight + gap * pixel * dy};
            places.push_back({box, std::abs(turn) / 30 + gap / 4});
        }
    }
    return places;
}

Layer layOutCallouts(Picture& picture, const PictureContext& context, LabelPlacer& placer,
                     const std::vector<Callout>& callouts, int most) {
    LayerBuilder dots;
    const Projection& view = context.projection;
    for (const Callout& callout : callouts) {
        const TextLabel label = valueLabel(context, callout.text, callout.colour);
        const double angle = std::atan2(dot(callout.outward, view.up), dot(callout.outward, view.right));
        const std::optional<ScreenPoint> point = view.onScreen(callout.at);
        if (const auto place =
                point ? placer.place(
                            callout.key,
                            pulledIntoView(placesAround(boxOf(label), *point, angle, context.pixel), context))
                      : std::nullopt) {
            writeValue(picture, label, *place);
            dots.addDot(callout.at, callout.colour);
            if (--most == 0) {
                break;
            }
        }
    }
    return dots.finish(1, 5 * context.pixel);
}

}  // namespace sway
