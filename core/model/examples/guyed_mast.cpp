#include <algorithm>

#include "core/model/examples/examples.h"
#include "core/model/examples/lattice.h"

namespace sway {

Model makeGuyedMast(double detail) {
    enum Part : std::uint8_t { Leg, Brace, Guy };
    constexpr double height = 60;
    constexpr double radius = 0.8;    // m, from the axis to a leg
    constexpr double anchorage = 34;  // m, from the axis to an anchor
    const int bays = 10 * std::max(1, static_cast<int>(std::lround(4 * detail)));

    Lattice lattice;
    std::vector<std::array<int, 3>> levels(bays + 1);
    for (int level = 0; level <= bays; ++level) {
        for (int leg = 0; leg < 3; ++leg) {
            levels[level].at(leg) =
                lattice.addNode(radius * heading(120.0 * leg) + Vec3{0, 0, height * level / bays});
        }
        for (int leg = 0; leg < 3 && level > 0; ++leg) {
            const int next = (leg + 1) % 3;
            const bool rises = level % 2 == 0;  // A zigzag does not twist the mast under its weight.
            lattice.addBar(levels[level - 1].at(leg), levels[level].at(leg), Leg);
            lattice.addBar(levels[level - 1].at(rises ? leg : next), levels[level].at(rises ? next : leg),
                           Brace);
            lattice.addBar(levels[level].at(leg), levels[level].at(next), Brace);
        }
    }
    std::vector<std::int64_t> guys;
    for (int leg = 0; leg < 3; ++leg) {
        const int anchor = lattice.addNode(anchorage * heading(120.0 * leg));
        for (const int tenths : {3, 6, 9}) {
            lattice.addBar(anchor, levels[tenths * bays / 10].at(leg), Guy);
            guys.push_back(9 * bays + std::ssize(guys) + 1);
        }
    }
    return {.truss = lattice.truss(),
            .name = "Guyed mast",
            .material =
                {.area = lattice.byPart({1.2e-3, 3e-4, 1e-4}),
                 .width = lattice.byPart({0.07, 0.035, 0.013}),
                 .members = {{{guys},
                              {.element = ElementKind::Cable, .youngsModulus = 1.6e11, .prestress = 12e3}}}},
            .loads = Loads{{.kind = WindLoad{.turbulence = 0.2, .seed = 4}}, {.kind = GravityLoad{}}}};
}

}  // namespace sway
