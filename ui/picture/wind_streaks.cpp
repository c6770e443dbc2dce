#include "ui/picture/wind_streaks.h"

#include "core/assembly/turbulence.h"
#include "ui/picture/overlay.h"

namespace sway {
namespace {

/// The fluctuation over the mean speed, along the wind and across it, at a part of the model's height.
std::array<double, 2> fluctuationAt(const AirState& air, double height) {
    constexpr int levels = Turbulence::levelCount;
    if (air.fluctuations.empty()) {
        return {};
    }
    const double position = (levels - 1) * std::clamp(height, 0.0, 1.0);
    const int below = std::min(static_cast<int>(position), levels - 2);
    const auto between = [&](int first) {
        return std::lerp(air.fluctuations[first + below], air.fluctuations[first + below + 1],
                         position - below);
    };
    return {between(0), Turbulence::acrossIntensity * between(levels)};
}

/// A line that fades toward its tail, with a head that faces the viewer.
void addStreak(LayerBuilder& layer, const PictureContext& context, const Vec3& tail, const Vec3& head,
               double opacity) {
    const Colour& colour = context.palette.wind;
    const Projection& view = context.projection;
    layer.addLine(tail, head, colour, 0, opacity);

    // Seen end on, a streak has no head but a speck.
    const Vec3 seen = head - tail - dot(head - tail, view.towardEye) * view.towardEye;
    const Vec3 along = norm(seen) > 1e-9 ? normalised(seen) : view.right;
    const double length = std::clamp(norm(seen) / 3, 3 * context.onePixel(), 8 * context.onePixel());
    const Vec3 across = 2.4 * context.onePixel() * cross(along, view.towardEye);
    layer.addPolygon({head + length * along, head + across, head - across}, colour, opacity);
}

}  // namespace

Layer windLayer(const PictureContext& context, const Loads& loads, const Snapshot& snapshot,
                const Display& display, const Captions& captions) {
    const std::optional<ShownWind> wind = windOf(loads);
    const double force = display.windStrength * snapshot.windFactor;
    if (!wind || force == 0) {
        return {};
    }
    const PictureSpace& space = context.space;
    const Vec3 along = space.direction(heading(wind->direction + (wind->isReversed ? 180 : 0)));
    const Vec3 beside = space.isPlane() ? Vec3{along[2], 0, -along[0]} : cross({0, 0, 1}, along);
    const double reach = space.halfExtentAlong(along) + 0.5;
    const double top = std::max(space.halfExtent()[2], 0.05);

    // The streaks of a usual wind drift by a third of the model's size in a second of the clock.
    const double drift = snapshot.air.travel / WindLoad{}.speed / display.speed / 3;
    const double topGust = fluctuationAt(snapshot.air, 1)[0];
    const double mean = std::min(std::sqrt(std::abs(force)) / std::sqrt(std::max(1 + 2 * topGust, 0.1)), 2.5);

    LayerBuilder layer;
    const int count = space.isPlane() ? 36 : 72;
    for (int streak = 1; streak <= count; ++streak) {
        // The fractions of the multiples of these three numbers fill a cube evenly.
        const auto fraction = [](double value) { return value - std::floor(value); };
        const double height = fraction(streak * 0.8191725134);
        const double side = 2 * fraction(streak * 0.6710436067) - 1;
        const double profile = std::pow(0.04 + 0.96 * height, std::min(wind->exponent, 0.5));
        const double part = fraction(streak * 0.5497004779 + drift * profile / (2 * reach));

        const Vec3 offset =
            space.isPlane()
                ? (2 * height - 1) * std::copysign(space.halfExtentAlong(beside) + 0.02, beside[2]) * beside
                : Vec3{0, 0, (2.05 * height - 1) * top} +
                      side * (space.halfExtentAlong(beside) + 0.3) * beside;
        const auto [gust, veer] = fluctuationAt(snapshot.air, height);
        const Vec3 velocity = std::copysign(mean * profile, force) *
                              (std::max(1 + 2 * gust, 0.15) * along + (space.isPlane() ? 0 : veer) * beside);
        // In a plane they pass behind the members.
        const Vec3 head = offset + (2 * part - 1) * reach * along + Vec3{0, space.isPlane() ? 0.4 : 0};
        const Vec3 tail = head - 0.11 * velocity;
        if (!isUnderCaptions(context, captions, head) && !isUnderCaptions(context, captions, tail)) {
            const double fade = std::min(1.0, 5 * std::min(part, 1 - part));
            addStreak(layer, context, tail, head, fade * std::clamp(0.55 * norm(velocity), 0.15, 0.95));
        }
    }
    return layer.finish(1.4 * context.pixel);
}

}  // namespace sway
