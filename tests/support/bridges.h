#pragma once

#include "tests/support/scenes.h"

namespace sway::test {

/// A Pratt truss of an even number of panels, each 4 m long and 3 m deep, on a pin and a roller. Its nodes
/// are those of the bottom chord and then of the top. Its bars are the bottom chord, the top chord, the end
/// posts, the verticals and the diagonals, each from left to right.
inline Scene prattTruss(int panels, const std::string& loads,
                        const std::vector<std::string>& overrides = {}) {
    std::vector<std::string> nodes;
    std::vector<std::string> bars;
    const auto add = [](std::vector<std::string>& list, int first, int second) {
        list.push_back(formatted("[{}, {}]", first, second));
    };
    const int top = panels + 1;  // The node above node n + 1 is top + n.
    for (int post = 0; post < 2 * panels; ++post) {
        add(nodes, 4 * (post <= panels ? post : post - panels), post <= panels ? 0 : 3);
        if (post != panels && post + 1 < 2 * panels) {
            add(bars, post + 1, post + 2);
        }
    }
    add(bars, 1, top + 1);
    add(bars, top + panels - 1, panels + 1);
    for (int post = 1; post < panels; ++post) {
        add(bars, post + 1, top + post);
    }
    for (int post = 1; post + 1 < panels; ++post) {
        const int falls = 2 * post < panels ? 1 : 0;
        add(bars, top + post + 1 - falls, post + 1 + falls);
    }
    return sceneFrom(formatted(R"("model": {{"nodes": [{}], "bars": [{}], "area": 0.005}}, "loads": {},
                                  "supports": [{{"nodes": [1], "fix": "xy"}}, {{"nodes": [{}], "fix": "y"}}])",
                               joined(nodes), joined(bars), loads, panels + 1),
                     overrides);
}

/// The index of its first vertical.
inline int hangerOfPratt(int panels) {
    return 2 * panels;
}

/// A list of one load: 1 kN that moves along its bottom chord, with further `keys`.
inline std::string movingAlongPratt(int panels, const std::string& keys) {
    const auto path = transformed(allIndices(panels + 1), [](int node) { return std::to_string(node + 1); });
    return formatted(R"([{{"type": "moving", "path": [{}], "force": [0, -1000], {}}}])", joined(path), keys);
}

}  // namespace sway::test
