#include <algorithm>

#include "core/model/examples/examples.h"
#include "core/model/examples/lattice.h"

namespace sway {

Model makeLamellaDome(int rings, double radius, double opening) {
    constexpr double skinMass = 40;  // kg/m²
    Lattice lattice;
    // Ring k has 6k nodes, so the bars are all of much the same length.
    NodeList inner{lattice.addNode({0, 0, radius * (1 - heading(opening)[0])})};
    for (int ring = 1; ring <= rings; ++ring) {
        const Vec3 polar = radius * heading(opening * ring / rings);
        NodeList outer(6 * static_cast<std::size_t>(ring));
        for (int i = 0; i < 6 * ring; ++i) {
            outer[i] = lattice.addNode(polar[1] * heading(60.0 * i / ring) +
                                       Vec3{0, 0, polar[0] - radius * heading(opening)[0]});
        }
        for (int i = 0; i < 6 * ring; ++i) {
            const std::size_t below = i / ring * (ring - 1) + i % ring;
            lattice.addBar(outer[i], outer[(i + 1) % outer.size()], 0);
            lattice.addBar(outer[i], inner[below % inner.size()], 0);
            if (i % ring != 0) {
                lattice.addBar(outer[i], inner[below - 1], 0);
            }
        }
        inner = outer;
    }
    const Truss truss = lattice.truss();
    const double mass = skinMass * 2 * pi * radius * truss.height() / truss.nodeCount();
    const auto masses = transformed(truss.usedNodes(), [&](int node) { return PointMass{node, mass}; });
    return {.truss = truss,
            .name = "Dome",
            .material = {.area = PerBar{1.2e-3}, .width = PerBar{0.1}, .pointMasses = masses}};
}

Model makeDome(double detail) {
    return makeLamellaDome(std::max(2, static_cast<int>(std::lround(6 * detail))), 21, 72);
}

}  // namespace sway
