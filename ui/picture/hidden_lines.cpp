#include "ui/picture/hidden_lines.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace sway {
namespace {

/// A vertex on the screen. Its nearness is linear along a line there, in perspective too.
struct Projected {
    std::array<float, 2> at{};
    float nearness = 0;
    bool isInDiamond = false;  ///< It is within ½ of its pixel's centre, counting x and y together.
    bool isClipped = true;     ///< It is so near to the eye, or so far off, that the renderer must decide.
};

int pixelOf(float coordinate) {
    const int truncated = static_cast<int>(coordinate);
    return truncated - (coordinate < static_cast<float>(truncated) ? 1 : 0);
}

Projected projectedVertex(const Vec3& vertex, const Projection& projection) {
    const double forward = dot(vertex - projection.focus, projection.towardEye);
    const std::optional<ScreenPoint> point = projection.onScreen(vertex);
    if (!point || !(std::abs(point->x) + std::abs(point->y) < 1e5) ||
        forward > std::min(projection.depth, 0.98 * projection.distance)) {
        return {};
    }
    const std::array at{static_cast<float>(point->x), static_cast<float>(point->y)};
    const auto offCentre = [](float coordinate) {
        return std::abs(coordinate - static_cast<float>(pixelOf(coordinate)) - 0.5F);
    };
    return {.at = at,
            .nearness = static_cast<float>(projection.isParallel ? forward
                                                                 : forward / (projection.distance - forward)),
            .isInDiamond = offCentre(at[0]) + offCentre(at[1]) < 0.5F,
            .isClipped = false};
}

/// The pixels from `first` to before `end`, along x and along y.
struct PixelBox {
    std::array<int, 2> first;
    std::array<int, 2> end;
};

PixelBox pixelsAround(const std::vector<Projected>& points, const PictureSize& size) {
    PixelBox box{{size.width, size.height}, {0, 0}};
    for (const Projected& point : points) {
        for (int axis = 0; axis < 2 && !point.isClipped; ++axis) {
            box.first[axis] = std::min(box.first[axis], pixelOf(point.at[axis]) - 1);
            box.end[axis] = std::max(box.end[axis], pixelOf(point.at[axis]) + 2);
        }
    }
    box.first = {std::max(box.first[0], 0), std::max(box.first[1], 0)};
    box.end = {std::clamp(box.end[0], box.first[0], size.width),
               std::clamp(box.end[1], box.first[1], size.height)};
    return box;
}

/// A line colours each pixel whose diamond it leaves. Along its longer axis, those are the pixels whose
/// centres it passes, with that of its start if it begins inside a diamond, and without that of its end if it
/// ends in one.
template <class Visit>
void forEachPixel(const Projected& from, const Projected& to, const PixelBox& box, const Visit& visit) {
    const int along = std::abs(to.at[0] - from.at[0]) >= std::abs(to.at[1] - from.at[1]) ? 0 : 1;
    const int across = 1 - along;
    const float length = to.at[along] - from.at[along];
    const auto boundary = [&](const Projected& point) {
        return pixelOf(point.at[along] + (!point.isInDiamond ? 0.5F : length > 0 ? 0.0F : 1.0F));
    };
    const auto [low, high] = std::minmax({boundary(from), boundary(to)});
    for (int step = std::max(low, box.first[along]); step < std::min(high, box.end[along]) && length != 0;
         ++step) {
        const float part = (static_cast<float>(step) + 0.5F - from.at[along]) / length;
        const int side = pixelOf(from.at[across] + part * (to.at[across] - from.at[across]));
        if (side >= box.first[across] && side < box.end[across]) {
            visit(along == 0 ? step : side, along == 0 ? side : step,
                  from.nearness + part * (to.nearness - from.nearness));
        }
    }
}

void keepLines(Layer& layer, const std::vector<int>& kept) {
    std::vector<int> ends;
    std::vector<Rgba> colours;
    ends.reserve(2 * kept.size());
    for (const int line : kept) {
        ends.push_back(layer.lines[2 * line]);
        ends.push_back(layer.lines[2 * line + 1]);
        if (!layer.lineColours.empty()) {
            colours.push_back(layer.lineColours[line]);
        }
    }
    layer.lines = std::move(ends);
    layer.lineColours = std::move(colours);
}

}  // namespace

Picture HiddenLineFilter::operator()(Picture picture) {
    constexpr std::size_t fewestLines = 40'000;  // With fewer, filling the pixels takes most of the time.
    if (picturesToSkip_ > 0) {
        --picturesToSkip_;
        return picture;
    }
    for (Layer& layer : picture.layers) {
        const std::size_t count = layer.lines.size() / 2;
        if (count >= fewestLines && layer.lineWidth == 1 && !layer.isLit) {
            const std::vector<int> visible = visibleLines(layer, picture.projection);
            picturesToSkip_ = 3 * visible.size() > 2 * count ? 30 : 0;
            keepLines(layer, visible);
        }
    }
    return picture;
}

std::vector<int> HiddenLineFilter::visibleLines(const Layer& layer, const Projection& projection) {
    std::vector<Projected> points(layer.vertices.size());
    std::ranges::transform(layer.vertices, points.begin(),
                           [&](const Vertex& vertex) { return projectedVertex(vertex, projection); });
    const PixelBox box = pixelsAround(points, projection);
    const int width = box.end[0] - box.first[0];
    const auto count = static_cast<int>(layer.lines.size() / 2);
    nearest_.assign(width * (box.end[1] - box.first[1]), -HUGE_VALF);

    std::vector<int> visible(count);
    int visibleCount = 0;
    for (int line = 0; line < count; ++line) {
        const Projected& from = points[layer.lines[2 * line]];
        const Projected& to = points[layer.lines[2 * line + 1]];
        int passes = from.isClipped || to.isClipped ? 1 : 0;
        if (passes == 0) {
            forEachPixel(from, to, box, [&](int x, int y, float nearness) {
                float& nearest = nearest_[(y - box.first[1]) * width + x - box.first[0]];
                passes |= nearness >= nearest ? 1 : 0;
                nearest = std::max(nearest, nearness);
            });
        }
        visible[visibleCount] = line;  // A branch here would be mispredicted half of the time.
        visibleCount += passes;
    }
    visible.resize(visibleCount);
    return visible;
}

}  // namespace sway
