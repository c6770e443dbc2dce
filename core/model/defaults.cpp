#include "core/model/defaults.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/model/node_sets.h"
#include "core/model/text.h"

namespace sway {
namespace {

bool isClassroom(const Scene& scene) {
    return presetOf(scene) == Preset::Classroom;
}

/// The classroom preset sets aside the material, loads and start that came with a physical model.
bool takesModelsOwn(const Scene& scene) {
    return !isClassroom(scene) || scene.model->preset == Preset::Classroom;
}

/// The horizontal axis along which the model is over three times as long as it is high.
std::optional<int> spanAxis(const Truss& truss) {
    const Vec3 extent = truss.bounds().extent();
    const int axis = truss.dimension() == 3 && extent[1] > extent[0] ? 1 : 0;
    return extent[axis] > 3 * truss.height() ? std::optional(axis) : std::nullopt;
}

/// The lowest nodes at each end of a span, or all of an end if those could not stop it from rolling.
NodeList endNodes(const Truss& truss, int axis) {
    const Box& bounds = truss.bounds();
    const double tolerance = 1e-3 * bounds.extent()[axis];
    NodeList held;
    for (const double end : {bounds.low[axis], bounds.high[axis]}) {
        NodeList nodes = truss.usedNodes();
        std::erase_if(nodes, [&](int node) { return std::abs(truss.nodes()[node][axis] - end) > tolerance; });
        const double lowest =
            truss.heightOf(std::ranges::min(nodes, {}, [&](int n) { return truss.heightOf(n); }));
        NodeList feet = nodes;
        std::erase_if(feet, [&](int node) { return truss.heightOf(node) > lowest + 1e-3 * truss.height(); });
        const NodeList& chosen = std::ssize(feet) >= truss.dimension() - 1 ? feet : nodes;
        held.insert(held.end(), chosen.begin(), chosen.end());
    }
    return sortedUnique(held);
}

void announce(Warnings* warnings, std::string text) {
    if (warnings != nullptr) {
        warnings->push_back(std::move(text));
    }
}

}  // namespace

Preset presetOf(const Scene& scene) {
    return scene.preset.value_or(scene.model->preset);
}

Units unitsOf(const Scene& scene) {
    return scene.units.value_or(scene.model->units.value_or(Units{}));
}

bool unitsAreAssumed(const Scene& scene) {
    return !isClassroom(scene) && !scene.units && !scene.model->units;
}

std::string unitLabel(const Scene& scene, Quantity quantity) {
    return isClassroom(scene) ? "" : unitsOf(scene).symbol(quantity);
}

std::string withUnit(const Scene& scene, double value, Quantity quantity, int digits) {
    const std::string unit = unitLabel(scene, quantity);
    return formatNumber(value, digits) + (unit.empty() ? "" : " " + unit);
}

MaterialInUse materialOf(const Scene& scene) {
    const Material none;
    const Material& given = scene.material;
    const Material& own = takesModelsOwn(scene) ? scene.model->material : none;
    const auto inUse = [&](std::optional<PerBar> Material::* property, double steel, Quantity quantity) {
        const double preset = isClassroom(scene) ? 1 : unitsOf(scene).fromSi(steel, quantity);
        return (given.*property).value_or((own.*property).value_or(PerBar{preset}));
    };
    MaterialInUse material{
        .youngsModulus = inUse(&Material::youngsModulus, 2e11, Quantity::Stress),
        .area = inUse(&Material::area, 0.01, Quantity::Area),
        .density = inUse(&Material::density, 7850, Quantity::Density),
        .stiffness =
            given.stiffness.value_or(isClassroom(scene) ? StiffnessSource::Unit : StiffnessSource::Physical),
        .massMatrix = given.massMatrix.value_or(own.massMatrix.value_or(MassMatrix::Lumped)),
        .pointMasses = given.pointMasses.value_or(own.pointMasses.value_or(std::vector<PointMass>{})),
    };
    PerBar squareSide = material.area;
    std::ranges::transform(squareSide, squareSide.begin(), [](double area) { return std::sqrt(area); });
    material.width = given.width.value_or(own.width.value_or(squareSide));
    return material;
}

InitialState initialStateOf(const Scene& scene) {
    return scene.initial.value_or(takesModelsOwn(scene) ? scene.model->initial : InitialState::Rest);
}

Damping dampingOf(const Scene& scene) {
    const Damping& given = scene.damping;
    if (given.mass || given.stiffness) {
        return {.mass = given.mass.value_or(0), .stiffness = given.stiffness.value_or(0)};
    }
    return {.ratio = given.ratio.value_or(isClassroom(scene) ? 0 : 0.02)};
}

Supports supportsOf(const Scene& scene, Warnings* warnings) {
    if (const auto& known = scene.supports ? scene.supports : scene.model->supports) {
        return *known;
    }
    const Truss& truss = scene.truss();
    const std::optional<int> span = spanAxis(truss);
    Support guess{.set = Support::Set::Base, .fixed = allDirections(truss.dimension())};
    if (span) {
        guess.set = Support::Set::Listed;
        guess.nodes = endNodes(truss, *span);
    }
    announce(warnings,
             std::format("No supports were given, so {} fixed ({}).", span ? "the ends are" : "the base is",
                         counted(std::ssize(nodesOf(truss, guess)), "node")));
    return {guess};
}

Loads loadsOf(const Scene& scene, Warnings* warnings) {
    if (scene.loads) {
        return *scene.loads;
    }
    if (scene.model->loads && takesModelsOwn(scene)) {
        return *scene.model->loads;
    }
    const std::optional<int> span = spanAxis(scene.truss());
    const double direction = span == 0 ? 90 : 0;
    const char* axis = span == 0 ? "y" : "x";
    if (isClassroom(scene)) {
        announce(warnings, std::format("No loads were given, so the classroom wind blows along {}.", axis));
        return {{.kind = HeightLoad{.direction = direction}}};
    }
    WindLoad wind = defaultWind(unitsOf(scene));
    wind.direction = direction;
    if (span) {
        wind.exponent = 0;  // a span's lowest node is not the ground
    }
    announce(warnings, std::format("No loads were given, so a wind of {} blows along {}.",
                                   withUnit(scene, wind.speed, Quantity::Speed), axis));
    return {{.kind = wind}};
}

WindLoad defaultWind(const Units& units) {
    WindLoad wind;
    wind.speed = units.fromSi(wind.speed, Quantity::Speed);
    wind.airDensity = units.fromSi(wind.airDensity, Quantity::Density);
    return wind;
}

GravityLoad defaultGravity(const Units& units) {
    return {.acceleration = units.fromSi(GravityLoad{}.acceleration, Quantity::Acceleration)};
}

}  // namespace sway
