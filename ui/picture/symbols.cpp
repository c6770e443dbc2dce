#include "ui/picture/symbols.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/model/node_sets.h"
#include "ui/picture/overlay.h"

namespace sway {

double groundLevel(const PictureContext& context) {
    // A level beam or a grillage would bend through the ground.
    const double halfHeight = context.space.halfExtent()[2];
    return context.hasFrame() && halfHeight < 0.05 ? -0.2 : -halfHeight;
}

double groundRadius(const PictureSpace& space) {
    return std::max(0.75, 1.7 * space.radius());
}

Layer groundLayer(const PictureContext& context) {
    const PictureSpace& space = context.space;
    LayerBuilder layer;
    if (space.isPlane()) {
        return {};
    }
    const double level = groundLevel(context);
    const double radius = groundRadius(space);
    const auto opacity = [&](const Vec3& at) {
        return std::clamp(1.6 * (1 - std::hypot(at[0], at[1]) / radius), 0.0, 1.0);
    };
    const auto addFading = [&](const Vec3& from, const Vec3& to) {
        if (opacity(from) + opacity(to) > 0) {
            layer.addLine(from, to, context.palette.grid, opacity(from), opacity(to));
        }
    };
    const double spacing = roundDown125(0.14 * space.modelSize()) / space.modelSize();
    const int cells = static_cast<int>(radius / spacing) + 1;
    for (int i = -cells; i < cells; ++i) {
        const double x = i * spacing;
        for (int j = -cells; j < cells; ++j) {
            const double y = j * spacing;
            addFading({x, y, level}, {x + spacing, y, level});
            addFading({x, y, level}, {x, y + spacing, level});
        }
    }
    return layer.finish(std::floor(context.pixel));
}

Layer supportConeLayer(const PictureContext& context, const System& system) {
    constexpr std::size_t mostCones = 2000;
    const Truss& truss = system.truss();
    const Palette& palette = context.palette;
    const PictureSpace& space = context.space;
    LayerBuilder layer;

    std::vector<Directions> held = system.dofs.fixed();
    for (const int node : system.groundedNodes()) {
        held[node] = allDirections(truss.dimension());
    }
    const std::size_t count = std::ranges::count_if(held, &Directions::any);
    const double size = std::clamp(0.07 / std::cbrt(static_cast<double>(count) + 1), 0.014, 0.04);
    for (const int node : truss.usedNodes()) {
        const Vec3 at = space.point(truss.nodes()[node]);
        for (int axis = 0; axis < truss.dimension(); ++axis) {
            if (const Vec3 out = size * space.direction(unitAxis(axis)); system.springsAt(node)[axis] > 0) {
                layer.addSpring(at, at - 2 * out, 0.8 * size, palette.partlyFixed);
                layer.addCone(at - 2.6 * out, at - 2 * out, 0.4 * size, palette.partlyFixed);
            }
        }
        if (held[node].none()) {
            continue;
        }
        const Colour& colour =
            held[node] == allDirections(truss.dimension()) ? palette.fixed : palette.partlyFixed;
        // The cone stands along a direction that is held, the upright one if it can.
        const int axis = held[node][truss.upAxis()] ? truss.upAxis() : (held[node][0] ? 0 : 1);
        const Vec3 along =
            std::copysign(size, system.dofs.axisOf(node, axis)[axis]) * system.dofs.axisOf(node, axis);
        if (count <= mostCones) {
            layer.addCone(at - space.direction(along), at, 0.6 * size, colour);
        } else {
            layer.addDot(at, colour);
        }
    }
    return layer.finish(1.5 * context.pixel, 4 * context.pixel);
}

std::vector<NodeList> feetOf(const System& system) {
    NodeList held = system.truss().usedNodes();
    std::erase_if(held, [&](int node) { return !system.isHeld(node); });
    if (held.size() > 24) {
        return held.size() > 3000 ? std::vector<NodeList>{held} : splitIntoFeet(system.truss(), held);
    }
    std::vector<NodeList> feet(held.size());
    std::ranges::transform(held, feet.begin(), [](int node) { return NodeList{node}; });
    return feet;
}

}  // namespace sway
