#include "core/model/examples/examples.h"

namespace sway {

Model makeAFrame() {
    // Four nodes on the ground, the two ends of the crossbar, the tip of the letter's hole, and the apex.
    std::vector<Vec3> nodes{{-4.5, 0},   {-3.3, 0},  {3.3, 0}, {4.5, 0},
                            {-2.7, 4.8}, {2.7, 4.8}, {0, 9.6}, {0, 12}};
    std::vector<Bar> bars{{0, 1}, {0, 4}, {1, 4}, {2, 3}, {2, 5}, {3, 5},
                          {4, 5}, {4, 6}, {5, 6}, {4, 7}, {5, 7}, {6, 7}};
    // Aluminium tubes of 100 mm, with a weight on top that slows the sway to where the eye can follow it.
    return {
        .truss = Truss(2, std::move(nodes), std::move(bars)),
        .name = "A-frame",
        .material = {.youngsModulus = PerBar{7e10},
                     .area = PerBar{5e-4},
                     .density = PerBar{2700},
                     .width = PerBar{0.1},
                     .pointMasses = std::vector<PointMass>{{.node = 7, .mass = 8000}}},
    };
}

}  // namespace sway
