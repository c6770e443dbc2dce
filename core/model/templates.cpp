#include "core/model/templates.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/model/drawing.h"
#include "core/model/edits.h"
#include "core/model/examples/examples.h"
#include "core/model/examples/lattice.h"
#include "core/model/node_sets.h"

namespace sway {
namespace {

constexpr double kilonewton = 1000;

int countIn(double value) {
    return static_cast<int>(std::lround(value));
}

/// A round area of steel that carries `force` at 100 MPa or less, and is no thinner than a small tube.
PerBar areaToCarry(double force) {
    return {roundUpNicely(std::max(force / 100e6, 1e-3))};
}

/// A plane truss on a pin and a roller, with a load on some nodes.
Model simplySupported(const Truss& truss, int lastSupport, const NodeList& loaded, double load) {
    // No chord carries more than W L / 4 h, and no diagonal much more than W.
    const double total = load * static_cast<double>(loaded.size());
    const double slenderness = truss.bounds().extent()[0] / truss.height();
    // The strain at which a girder snaps flat falls with the square of its slenderness.
    const double force =
        total * std::max(1.0, slenderness / 4) * std::max(1.0, std::pow(slenderness / 65, 2));
    return {.truss = truss,
            .material = {.area = areaToCarry(force)},
            .supports = Supports{{.nodes = {0}, .fixed = 0b011}, {.nodes = {lastSupport}, .fixed = 0b010}},
            .loads = transformed(loaded, [&](int node) { return Load{PointLoad{node, {0, -load}}}; })};
}

/// The nodes of the lower chord come first, from left to right.
struct Girder {
    Girder(int bays, double span) {
        for (int node = 0; node <= bays; ++node) {
            nodes.emplace_back(span * node / bays, 0);
        }
        for (int node = 1; node <= bays; ++node) {
            bars.push_back({node - 1, node});
        }
    }

    std::vector<Vec3> nodes;
    std::vector<Bar> bars;
};

NodeList nodesFromTo(int first, int last) {
    return transformed(allIndices(last - first + 1), [&](int node) { return first + node; });
}

Model warrenBridge(const Template::Values& values) {
    const int bays = countIn(values[0]);
    Girder girder(bays, values[1]);
    for (int bay = 0; bay < bays; ++bay) {
        const int apex = bays + 1 + bay;
        girder.nodes.emplace_back(values[1] * (bay + 0.5) / bays, values[2]);
        girder.bars.insert(girder.bars.end(), {{bay, apex}, {apex, bay + 1}});
        if (bay > 0) {
            girder.bars.push_back({apex - 1, apex});
        }
    }
    return simplySupported({2, girder.nodes, girder.bars}, bays, nodesFromTo(1, bays - 1),
                           values[3] * kilonewton);
}

/// A truss with a post on each inner node of its lower chord. Pratt's diagonals fall toward the middle, and
/// Howe's rise toward it.
Truss withPosts(int bays, double span, bool diagonalsFall, const std::function<double(int post)>& heightOf) {
    Girder girder(bays, span);
    const auto top = [&](int post) { return post == 0 || post == bays ? post : bays + post; };
    for (int bay = 0; bay < bays; ++bay) {
        girder.bars.push_back({top(bay), top(bay + 1)});
        if (bay > 0) {
            girder.nodes.emplace_back(girder.nodes[bay][0], heightOf(bay));
            girder.bars.push_back({bay, top(bay)});
        }
        if (bay > 0 && bay < bays - 1) {
            girder.bars.push_back((2 * bay < bays) == diagonalsFall ? Bar{top(bay), bay + 1}
                                                                    : Bar{bay, top(bay + 1)});
        }
    }
    return {2, girder.nodes, girder.bars};
}

template <bool IsPratt>
Model bridgeWithPosts(const Template::Values& values) {
    const int bays = countIn(values[0]);
    return simplySupported(withPosts(bays, values[1], IsPratt, [&](int) { return values[2]; }), bays,
                           nodesFromTo(1, bays - 1), values[3] * kilonewton);
}

Model roofTruss(const Template::Values& values) {
    const int bays = 2 * countIn(values[0]);
    const auto heightOf = [&](int post) { return values[2] * 2 * std::min(post, bays - post) / bays; };
    return simplySupported(withPosts(bays, values[1], true, heightOf), bays,
                           nodesFromTo(bays + 1, 2 * bays - 1), values[3] * kilonewton);
}

Model storeyFrame(const Template::Values& values) {
    constexpr double floorLoad = 25 * kilonewton;  // per metre, about the weight of the floors' masses
    const int storeys = countIn(values[0]);
    const int bays = countIn(values[1]);
    Model model = makeRegularFrame(storeys, bays, values[2], values[3]);
    Loads loads{{LineLoad{model.material.members.front().bars, {0, -floorLoad}}}};
    for (int floor = 1; floor <= storeys && values[4] > 0; ++floor) {
        loads.push_back({PointLoad{floor * (bays + 1), {values[4] * kilonewton, 0}}});
    }
    model.loads = loads;
    return model;
}

Model latticeTower(const Template::Values& values) {
    enum Part : std::uint8_t { Leg, Braces };
    const int storeys = countIn(values[0]);
    Lattice lattice;
    const auto sections = transformed(allIndices(storeys + 1), [&](int level) {
        const double half = std::lerp(values[2], values[3], 1.0 * level / storeys) / 2;
        const double z = values[1] * level / storeys;
        return lattice.addSection({{{half, -half, z}, {half, half, z}, {-half, half, z}, {-half, -half, z}}});
    });
    lattice.addGirder(sections, Leg, Braces, Lattice::Lacing::Zigzag);
    const double legArea = roundUpNicely(std::max(2e-3, 3e-4 * values[1] / values[2]));
    return {.truss = lattice.truss(),
            .material = {.area = lattice.byPart({legArea, 0.4 * legArea})},
            .loads = Loads{{WindLoad{.speed = values[4]}}}};
}

Model lamellaDome(const Template::Values& values) {
    const double opening = 2 * std::atan(2 * values[2] / 100);  // The rise is r tan(opening / 2).
    Model model =
        makeLamellaDome(countIn(values[0]), values[1] / 2 / std::sin(opening), opening / radians(1));
    model.loads = Loads{{GravityLoad{}}};
    return model;
}

/// Two layers of squares. Each node of the upper one is the apex of a pyramid on a square of the lower.
Model spaceGrid(const Template::Values& values) {
    constexpr double roofMass = 100;  // kg/m²
    const int alongX = countIn(values[0]);
    const int alongY = countIn(values[1]);
    const double bay = values[2];
    Lattice lattice;
    const auto addLayer = [&](int columns, int rows, const Vec3& corner) {
        NodeList layer;
        for (int place = 0; place < columns * rows; ++place) {
            const auto [row, column] = std::div(place, columns);
            layer.push_back(lattice.addNode(corner + Vec3{bay * column, bay * row}));
            for (const int back : {column > 0 ? 1 : 0, row > 0 ? columns : 0}) {
                if (back > 0) {
                    lattice.addBar(layer.back() - back, layer.back(), 0);
                }
            }
        }
        return layer;
    };
    const NodeList lower = addLayer(alongX + 1, alongY + 1, {});
    const NodeList upper = addLayer(alongX, alongY, {bay / 2, bay / 2, values[3]});
    for (const int apex : upper) {
        lattice.tieToNearest(apex, lower, 4, 0);
    }
    const double weight = 9.81 * roofMass * bay * bay * alongX * alongY;
    const auto masses = transformed(upper, [&](int node) { return PointMass{node, roofMass * bay * bay}; });
    const double slenderness = std::max(1.0, bay * std::max(alongX, alongY) / (8 * values[3]));
    return {.truss = lattice.truss(),
            .material = {.area = areaToCarry(weight * slenderness / 3), .pointMasses = masses},
            .supports = Supports{{.nodes = {0, alongX, lower.back() - alongX, lower.back()}, .fixed = 0b111}},
            .loads = Loads{{GravityLoad{}}}};
}

}  // namespace

const std::vector<Template>& templates() {
    const auto ofBridge = [](double bays, double span) {
        return std::vector<Template::Parameter>{{"Bays", "", 2, bays, 20},
                                                {"Span", "m", 4, span, 100},
                                                {"Height", "m", 1, 3, 15},
                                                {"Load on a node", "kN", 1, 10, 200}};
    };
    static const std::vector<Template> all{
        {"Warren bridge", ofBridge(5, 20), warrenBridge},
        {"Pratt bridge", ofBridge(6, 24), bridgeWithPosts<true>},
        {"Howe bridge", ofBridge(6, 24), bridgeWithPosts<false>},
        {"Roof truss",
         {{"Bays of a slope", "", 1, 3, 8},
          {"Span", "m", 4, 12, 40},
          {"Height", "m", 1, 3, 10},
          {"Load on a node", "kN", 1, 10, 100}},
         roofTruss},
        {"Storey frame",
         {{"Storeys", "", 1, 3, 12},
          {"Bays", "", 1, 2, 8},
          {"Bay width", "m", 3, 6, 10},
          {"Storey height", "m", 2.5, 3.5, 6},
          {"Push on a floor", "kN", 0, 20, 40}},
         storeyFrame},
        {"Lattice tower",
         {{"Storeys", "", 4, 8, 24},
          {"Height", "m", 5, 30, 80},
          {"Base width", "m", 3, 6, 20},
          {"Top width", "m", 1, 2, 10},
          {"Wind speed", "m/s", 1, 25, 50}},
         latticeTower},
        {"Dome",
         {{"Rings", "", 2, 4, 12}, {"Span", "m", 10, 30, 80}, {"Rise over span", "%", 15, 30, 50}},
         lamellaDome},
        {"Space grid",
         {{"Bays along x", "", 2, 5, 12},
          {"Bays along y", "", 2, 4, 12},
          {"Bay width", "m", 1, 3, 4},
          {"Depth", "m", 1, 1.5, 4}},
         spaceGrid},
    };
    return all;
}

Scene makeFromTemplate(const Template& kind, const Template::Values& values) {
    Model model = kind.generate(values);
    const int dimension = model.truss.dimension();
    model.name = kind.name;
    model.supports = model.supports.value_or(Supports{{.nodes = baseNodes(model.truss),
                                                       .fixed = allDirections(dimension),
                                                       .fixedRotations = allRotations(dimension)}});
    Scene scene = newScene(dimension, Units{});
    scene.supports.reset();
    scene.loads.reset();
    scene.view.grid.reset();
    scene.view.values = scene.view.reactions = dimension == 2;
    if (model.material.element == ElementKind::Beam) {
        scene.view.diagram = Diagram::Moment;
    }
    scene.model = std::make_shared<Model>(std::move(model));
    scene.view.grid = gridOf(scene);
    return detached(scene);
}

}  // namespace sway
