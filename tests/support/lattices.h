#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/model/scene.h"

// Regular space trusses of any size, for tests and benchmarks of shapes unlike the tower.

namespace sway::test {

using GridStep = std::array<int, 3>;

inline const std::vector<GridStep> bracedInOnePlane{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}};
inline const std::vector<GridStep> bracedUpright{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}};
inline const std::vector<GridStep> fullyBraced{{1, 0, 0}, {0, 1, 0}, {0, 0, 1},
                                               {1, 0, 1}, {0, 1, 1}, {1, 1, 0}};

/// Makes a box of nodes, `width` apart in plan and 1 m in height, and joins each to those that `steps` reach.
/// The base has no bars of its own.
inline Scene latticeBox(const GridStep& counts, const std::vector<GridStep>& steps, double width = 1) {
    const auto [wide, deep, high] = counts;
    std::vector<Vec3> nodes;
    std::vector<Bar> bars;
    for (int node = 0; node < wide * deep * high; ++node) {
        const GridStep at{node % wide, node / wide % deep, node / (wide * deep)};
        nodes.emplace_back(width * at[0], width * at[1], at[2]);
        for (const auto& [x, y, z] : steps) {
            if (at[0] >= x && at[1] >= y && at[2] > 0) {
                bars.push_back({node - x - wide * (y + deep * z), node});
            }
        }
    }
    return {.model = std::make_shared<Model>(Model{.truss = {3, std::move(nodes), std::move(bars)}})};
}

/// Makes two square grids of 2 m, one 1.5 m above the middles of the other's bays, with a web bar from each
/// upper node to the corners of its bay. It is pinned all round.
inline Scene doubleLayerRoof(int wide, int deep) {
    const int perLayer = wide * deep;
    std::vector<Vec3> nodes;
    std::vector<Bar> bars;
    NodeList edge;
    for (int node = 0; node < 2 * perLayer; ++node) {
        const int column = node % wide;
        const int row = node / wide % deep;
        const int layer = node / perLayer;
        nodes.emplace_back(2 * column + layer, 2 * row + layer, 1.5 * layer);
        for (const auto& [x, y] : {std::pair(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
            if (column + x < wide && row + y < deep && x != y) {
                bars.push_back({node, node + x + wide * y});
            }
            if (column + x < wide && row + y < deep && layer == 1) {
                bars.push_back({node, node - perLayer + x + wide * y});
            }
        }
        if (column + 1 == wide || row + 1 == deep || (layer == 0 && (column == 0 || row == 0))) {
            edge.push_back(node);
        }
    }
    return {.model = std::make_shared<Model>(Model{.truss = {3, std::move(nodes), std::move(bars)}}),
            .supports = Supports{{.nodes = edge, .fixed = allDirections(3)}}};
}

}  // namespace sway::test
