#include <algorithm>

#include "core/model/examples/examples.h"

namespace sway {

Model makeCableStayedBridge(double detail) {
    constexpr double mainSpan = 100;
    constexpr double pylonTop = 28;  // m above the deck
    constexpr double pierFoot = -12;
    constexpr double deckMass = 6000;  // kg/m, with its slab
    constexpr double stayArea = 3e-3;
    const int stays = std::max(2, static_cast<int>(std::lround(5 * detail)));  // on each side of a pylon
    const double bay = mainSpan / (2 * stays + 1);
    const int deckNodes = 4 * stays + 2;

    std::vector<Vec3> nodes;
    std::vector<Bar> bars;
    for (int node = 0; node < deckNodes; ++node) {
        nodes.emplace_back(bay * (node - 0.5 * (deckNodes - 1)), 0);
        if (node > 0) {
            bars.push_back({node - 1, node});
        }
    }
    const NodeList deck = allIndices(deckNodes);
    const Section girder{.shape = Section::Shape::Box, .width = 4, .depth = 1.2, .thickness = 0.02};
    MemberGroups members{
        {{transformed(allIndices(deckNodes - 1), [](int bar) { return std::int64_t{bar + 1}; })},
         {.section = girder, .density = deckMass / constantsOf(girder).area}}};
    NodeList feet;
    for (const int pier : {stays, deckNodes - 1 - stays}) {
        const auto top = static_cast<int>(nodes.size());
        nodes.insert(nodes.end(), {{nodes[pier][0], pylonTop}, {nodes[pier][0], pierFoot}});
        feet.push_back(top + 1);
        bars.insert(bars.end(), {{top + 1, pier}, {pier, top}});
        for (int node = pier - stays; node <= pier + stays; ++node) {
            if (node == pier) {
                continue;
            }
            // Each stay is to lift one bay of the deck. The pylon and the deck shorten under that, and give
            // back a tenth.
            const double lift = 1.1 * deckMass * GravityLoad{}.acceleration * bay;
            bars.push_back({top, node});
            members.push_back(
                {{std::vector<std::int64_t>{std::ssize(bars)}},
                 {.element = ElementKind::Cable,
                  .section = Section{.area = stayArea},
                  .prestress = 1e3 * std::round(1e-3 * lift * norm(nodes[top] - nodes[node]) / pylonTop)}});
        }
    }
    return {
        .truss = Truss(2, std::move(nodes), std::move(bars)),
        .name = "Cable-stayed bridge",
        .material = {.element = ElementKind::Beam,
                     .section =
                         Section{.shape = Section::Shape::Box, .width = 2, .depth = 2, .thickness = 0.03},
                     .members = members},
        .supports = Supports{{.nodes = feet, .fixed = 0b11, .fixedRotations = 0b100},
                             {.nodes = {deck.front(), deck.back()}, .fixed = 0b10}},
        .loads = Loads{{.kind = GravityLoad{}},
                       {.kind = MovingLoad{.path = deck, .force = {0, -400e3}, .speed = 25, .repeat = 0}}}};
}

}  // namespace sway
