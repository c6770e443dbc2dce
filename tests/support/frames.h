#pragma once

#include "core/base/text.h"
#include "tests/support/linkages.h"
#include "tests/support/scenes.h"

namespace sway::test {

/// The constants of the beams that frameOf() makes.
struct SteelBeam {
    static constexpr double e = 2e11;
    static constexpr double g = 8e10;
    static constexpr double density = 7850;
    static constexpr double area = 0.005;
    static constexpr double iy = 8e-6;
    static constexpr double iz = 4e-5;
    static constexpr double j = 1.2e-5;
    static constexpr double massPerLength = density * area;
};

/// A frame of such beams. The arguments are JSON lists, and `overrides` are as for --set.
inline Scene frameOf(const std::string& nodes, const std::string& bars, const std::string& supports,
                     const std::string& loads = "[]", const std::vector<std::string>& overrides = {}) {
    return sceneFrom(R"("model": {"nodes": )" + nodes + R"(, "bars": )" + bars +
                         R"(, "element": "beam", "shear_modulus": 8e10,
                         "section": {"area": 0.005, "iy": 8e-6, "iz": 4e-5, "j": 1.2e-5}}, "supports": )" +
                         supports + R"(, "loads": )" + loads,
                     overrides);
}

/// One beam of 4 m along x, in a plane.
inline Scene spanOf(const std::string& supports, const std::string& loads = "[]",
                    const std::vector<std::string>& overrides = {}) {
    return frameOf("[[0, 0], [4, 0]]", "[[1, 2]]", supports, loads, overrides);
}

/// The same, clamped at its first node.
inline Scene cantileverOf(const std::string& loads = "[]", const std::vector<std::string>& overrides = {}) {
    return spanOf(R"([{"nodes": [1]}])", loads, overrides);
}

/// A portal of 6 m by 3 m on clamped feet, under a sudden push and a load along its beam.
inline Scene portalOf(const std::vector<std::string>& overrides = {}) {
    return frameOf("[[0, 0], [0, 3], [6, 3], [6, 0]]", "[[1, 2], [2, 3], [3, 4]]", R"([{"nodes": [1, 4]}])",
                   R"([{"type": "point", "node": 2, "force": [1e4, 0]},
                       {"type": "line", "bars": [2], "force": [0, -5e3]}])",
                   overrides);
}

/// A pinned arch of 20 m in the form of a sine, whose rise is 2h radii of gyration r. Its load is a sine too,
/// of 2π⁴EIr/L⁴. Fung and Kaplan found its limit points at h ± √(4(h² − 1)³/27) times that.
inline Scene sineArch(double h, int pieces) {
    const double radius = std::sqrt(SteelBeam::iz / SteelBeam::area);
    const double load = 2 * std::pow(pi / 20, 4) * SteelBeam::e * SteelBeam::iz * radius;
    std::vector<std::string> nodes;
    std::vector<std::string> bars;
    std::vector<std::string> loads;
    for (int node = 0; node <= pieces; ++node) {
        const double sine = std::sin(pi * node / pieces);
        nodes.push_back(formatted("[{}, {}]", 20.0 * node / pieces, 2 * h * radius * sine));
        loads.push_back(formatted(R"({{"type": "point", "node": {}, "force": [0, {}]}})", node + 1,
                                  -load * sine * 20 / pieces));
        bars.push_back(formatted("[{}, {}]", node + 1, node + 2));
    }
    bars.pop_back();
    return frameOf("[" + joined(nodes) + "]", "[" + joined(bars) + "]",
                   formatted(R"([{{"nodes": [1, {}], "fix": "xy"}}])", pieces + 1),
                   "[" + joined(loads) + "]");
}

}  // namespace sway::test
