#include "ui/picture/shading.h"

#include "ui/picture/symbols.h"

namespace sway {
namespace {

/// A shadow falls so far along the ground for each unit of height.
constexpr Vec3 shadowSlant{0.5, 0.3};

Layer poolOfLight(const PictureContext& context) {
    constexpr int sides = 40;
    const Vec3 middle = Vec3{0, 0, groundLevel(context)} + 0.5 * context.space.halfExtent()[2] * shadowSlant;
    LayerBuilder layer;
    const auto addAt = [&](const Vec3& at, double opacity) {
        return layer.addVertex(context.lifted(at, -2.2), context.palette.litGround, opacity);
    };
    const int centre = addAt(middle, 1);
    for (int side = 0; side < sides; ++side) {
        const int rim = addAt(middle + 0.95 * groundRadius(context.space) * heading(360.0 * side / sides), 0);
        layer.addTriangle(centre, rim, centre + 1 + (side + 1) % sides);
    }
    return layer.finish(1);
}

}  // namespace

std::array<Layer, 2> shadowLayers(const PictureContext& context, const Layer& axes) {
    constexpr double mostLines = 6000;
    const double level = groundLevel(context);
    const Projection& view = context.projection;
    const double eye = view.focus[2] + view.distance * view.towardEye[2];
    if (context.space.isPlane() || axes.lines.empty() ||
        (view.isParallel ? view.towardEye[2] < 0.01 : eye < level)) {
        return {};
    }

    const double count = 0.5 * static_cast<double>(axes.lines.size());
    std::vector<Vertex> vertices;
    for (std::size_t line = 0; line < axes.lines.size() / 2; ++line) {
        for (std::size_t end = 0; end < 2 && isAmongFew(line, axes.lines.size() / 2, mostLines); ++end) {
            const Vec3 at = axes.vertices[axes.lines[2 * line + end]];
            const Vec3 cast = Vec3{at[0], at[1], level} + std::max(at[2] - level, 0.0) * shadowSlant;
            vertices.emplace_back(context.lifted(cast, -1.6));
        }
    }
    const std::vector<int> lines = allIndices(static_cast<int>(vertices.size()));
    return {poolOfLight(context),
            {.vertices = std::move(vertices),
             .lines = lines,
             .colour = context.palette.shadow,
             .opacity = std::clamp(18 / std::sqrt(count), 0.22, 0.55),
             .lineWidth = std::max(1.0, context.pixel * std::min(3.0, 30 / std::cbrt(count) - 1.5))}};
}

// The nodes are sorted into level tubes that point at the light. Within its tube, a node is the darker the
// further back it lies, in standard deviations.
std::vector<float> latticeShading(std::span<const Vertex> nodes, const NodeList& used) {
    constexpr int cells = 48;
    const Vec3 away = normalised(shadowSlant);
    const auto tubeOf = [&](const Vec3& at) {
        const auto cellOf = [](double place) {
            return std::clamp(static_cast<int>((place / 1.5 + 0.5) * cells), 0, cells - 1);
        };
        return cells * cellOf(at[2]) + cellOf(cross(away, at)[2]);
    };
    std::vector<Vec3> moments(cells * cells);  // the count, the sum of the depths, and that of their squares
    for (const int node : used) {
        const double depth = dot(away, nodes[node]);
        Vec3& sums = moments[tubeOf(nodes[node])];
        sums = sums + Vec3{1, depth, depth * depth};
    }
    std::vector<float> brightness(nodes.size(), 1);
    for (const int node : used) {
        const auto [count, sum, squares] = moments[tubeOf(nodes[node])].coordinates;
        const double spread = std::sqrt(std::max(squares / count - std::pow(sum / count, 2), 0.0)) + 1e-3;
        const double behind = (dot(away, nodes[node]) - sum / count) / spread;
        brightness[node] = static_cast<float>(0.95 - 0.2 * std::clamp(behind, -1.2, 1.2));
    }
    return brightness;
}

}  // namespace sway
