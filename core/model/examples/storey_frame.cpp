#include <algorithm>

#include "core/model/examples/examples.h"

namespace sway {

Model makeRegularFrame(int storeys, int bays, double bayWidth, double storeyHeight) {
    constexpr double floorMass = 2500;  // kg/m

    std::vector<Vec3> nodes;
    std::vector<Bar> bars;
    std::vector<std::int64_t> floorBeams;
    std::vector<PointMass> masses;
    for (int floor = 0; floor <= storeys; ++floor) {
        for (int line = 0; line <= bays; ++line) {
            const auto node = static_cast<int>(nodes.size());
            nodes.emplace_back(line * bayWidth, floor * storeyHeight);
            if (floor > 0) {
                bars.push_back({node - bays - 1, node});
                masses.push_back(
                    {.node = node, .mass = floorMass * bayWidth / (line == 0 || line == bays ? 2 : 1)});
            }
            if (floor > 0 && line > 0) {
                bars.push_back({node - 1, node});
                floorBeams.push_back(std::ssize(bars));
            }
        }
    }

    // These are the sizes of an HEB 300 and an IPE 400, without their fillets.
    const Section column{
        .shape = Section::Shape::I, .width = 0.3, .depth = 0.3, .flange = 0.019, .web = 0.011};
    const Section beam{
        .shape = Section::Shape::I, .width = 0.18, .depth = 0.4, .flange = 0.0135, .web = 0.0086};
    return {.truss = Truss(2, std::move(nodes), std::move(bars)),
            .name = "Storey frame",
            .material = {.pointMasses = masses,
                         .element = ElementKind::Beam,
                         .section = column,
                         .members = {{{floorBeams}, {.section = beam}}}},
            .loads = Loads{
                {.kind = GroundLoad{{0.5, 0}}, .signal = {.type = Signal::Type::Sine, .frequency = 0.7}}}};
}

Model makeStoreyFrame(double detail) {
    return makeRegularFrame(std::max(1, static_cast<int>(std::lround(5 * detail))), 3, 6, 3.5);
}

}  // namespace sway
