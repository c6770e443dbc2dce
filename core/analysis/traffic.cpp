#include "core/analysis/traffic.h"

#include "core/model/defaults.h"
#include "core/model/paths.h"
#include "core/model/unit_labels.h"

namespace sway {

MovingLoad suggestedTraffic(Traffic kind, const Scene& scene, const NodeList& path) {
    const Units units = unitsOf(scene);
    const auto weight = [&](double newtons) {
        return Vec3{} - units.fromSi(newtons, Quantity::Force) * unitAxis(scene.truss().upAxis());
    };
    if (kind == Traffic::Walker) {
        return withFootfall({.path = path, .force = weight(700), .repeat = 0}, 2, units);
    }
    const bool isTrain = kind == Traffic::Train;
    const double metre = units.fromSi(1, Quantity::Length);
    const double part = lengthOf(scene.truss(), path) / (8 * metre);
    const double size = metre * (part < 1 ? roundDown125(part) : 1);
    MovingLoad load{.path = path,
                    .force = weight(isTrain ? 150e3 : 100e3),
                    .speed = (isTrain ? 30 : 20) * size,
                    .repeat = 0};
    // A train has three coaches of 20 m, each on two bogies.
    const std::vector<double> axles =
        isTrain ? std::vector<double>{0, 2.5, 13, 15.5, 20, 22.5, 33, 35.5, 40, 42.5, 53, 55.5}
                : std::vector<double>{0, 4};
    load.axles = transformed(axles, [&](double distance) { return size * distance; });
    return load;
}

std::optional<double> frequencyUnder(const Setup& setup, std::size_t index) {
    const CoupledModel& model = *setup.dynamics.model;
    const Vector frequencies = setup.frequencies();
    const Index first = model.excitation.patternsOfLoads().at(index);
    if (frequencies.size() == 0 || first < 0) {
        return std::nullopt;
    }
    const Loads loads = loadsOf(setup.scene);
    const Route route(*model.system->assembly, loads[index].moving()->path, loads[index].moving()->force);
    const Matrix shapes =
        (setup.vibration ? setup.vibration->coordinates : model.modes.shapes).leftCols(frequencies.size());
    const Eigen::ArrayXd stiffness = setup.vibration ? Vector(frequencies.cwiseAbs2())
                                                     : Vector(model.modes.stiffness.head(frequencies.size()));
    Eigen::ArrayXd work = Eigen::ArrayXd::Zero(frequencies.size());
    constexpr int places = 50;
    for (int place = 0; place < places; ++place) {
        Vector force = Vector::Zero(model.size());
        route.forEachLoad((place + 0.5) / places * route.length(),
                          [&](Index row, double load) { force += load * model.loads.col(first + 1 + row); });
        work += (stiffness > 0).select((shapes.transpose() * force).array().square() / stiffness, 0);
    }
    Index mode = 0;
    return work.maxCoeff(&mode) > 0 ? std::optional(frequencies[mode]) : std::nullopt;
}

MovingLoad withFootfall(MovingLoad walker, double frequency, const Units& units) {
    walker.footfall = frequency;
    walker.speed =
        units.fromSi(0.75, Quantity::Length) * std::clamp(frequency, slowestFootfall, fastestFootfall);
    return walker;
}

DisplayUnits unitsOfInfluence(const Scene& scene, DisplayUnits chosen) {
    const Units own = unitsOf(scene);
    if (!chosen.force && own.force.name == "N") {
        chosen.force = *std::ranges::find(forceUnits(), "kN", &Unit::name);
    }
    if (!chosen.length && own.length.name == "m") {
        chosen.length = *std::ranges::find(lengthUnits(), "mm", &Unit::name);
    }
    return chosen;
}

MovingLoad unitTraffic(const Scene& scene, const DisplayUnits& chosen) {
    const double size = 1 / shownUnit(scene, unitsOfInfluence(scene, chosen), Quantity::Force).factor;
    for (const Load& load : loadsOf(scene)) {
        if (const MovingLoad* moving = load.moving(); moving != nullptr && moving->force != Vec3{}) {
            return {.path = moving->path, .force = size * normalised(moving->force)};
        }
    }
    return {.path = deckOf(scene.truss()), .force = -size * unitAxis(scene.truss().upAxis())};
}

}  // namespace sway
