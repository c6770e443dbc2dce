#include "core/analysis/tuned_damper.h"

#include "core/base/text.h"
#include "core/model/defaults.h"
#include "core/model/joint_edits.h"
#include "core/model/unit_labels.h"

namespace sway {

namespace {

/// A mode shape, scaled to a modal mass of 1.
struct Mode {
    double omega = 0;
    Vector nodal;
};

Mode firstMode(const Setup& setup, const Progress& progress) {
    const CoupledModel& model = *setup.dynamics.model;
    if (const auto& together = setup.vibration;
        together && (setup.scene.bodies.empty() || setup.structure->system->bracingScale > 0) &&
        together->firstPeriod()) {
        const Index first = (together->frequencies.array() == 0).count();
        return {2 * pi * together->frequencies[first], model.toNodes(together->coordinates.col(first))};
    }
    if (setup.structure->factor) {
        const LowestEigenpairs modes = lowestModes(*setup.structure, {}, progress);
        return modes.values.size() == 0
                   ? Mode{}
                   : Mode{std::sqrt(modes.values[0]), setup.structure->system->dofs.toNodes(modes.vectors)};
    }
    if (model.modes.frequencies().size() == 0) {
        return {};
    }
    return {2 * pi * model.modes.frequencies()[0],
            model.toNodes(model.modes.shapes.col(0)) / std::sqrt(model.modes.mass[0])};
}

double gravityOf(const Loads& loads) {
    double sum = 0;
    for (const Load& load : loads) {
        const auto* gravity = std::get_if<GravityLoad>(&load.kind);
        sum += gravity != nullptr && load.enabled ? gravity->acceleration : 0;
    }
    return sum;
}

}  // namespace

TunedDamper tuneDamper(const Setup& setup, std::optional<int> node, const Progress& progress) {
    const Truss& truss = setup.scene.truss();
    const Mode mode = firstMode(setup, progress);
    if (mode.omega == 0) {
        throw InputError("the truss has no first mode to tune a damper to.");
    }
    const DofLayout::Largest largest = truss.layout().largest(mode.nodal);
    TunedDamper damper{.node = node.value_or(largest.node)};
    const Vec3 move = truss.layout().at(mode.nodal, damper.node);
    if (norm(move) < 0.2 * largest.size) {
        throw InputError(formatted(
            "the first mode hardly moves node {}, so a damper there would do little; node {} moves most.",
            truss.numberOf(damper.node), truss.numberOf(largest.node)));
    }
    const double mu = TunedDamper::massRatio;
    damper.direction = normalised(move);
    damper.mass = mu / dot(move, move);
    damper.omega = mode.omega / (1 + mu);
    damper.damping = 2 * std::sqrt(3 * mu / (8 * (1 + mu))) * damper.mass * damper.omega;
    const double own = gravityOf(loadsOf(setup.scene));
    damper.gravity = own != 0 ? own : usual<GravityLoad>(unitsOf(setup.scene)).acceleration;
    const double length = damper.gravity / (damper.omega * damper.omega);
    if (std::abs(damper.direction[truss.upAxis()]) < 0.3 && length > 0.002 * truss.bounds().size() &&
        length < 0.3 * truss.bounds().size()) {
        damper.length = length;
    }
    return damper;
}

Scene withDamper(Scene scene, const TunedDamper& damper) {
    const int up = scene.truss().upAxis();
    const Vec3 at = scene.truss().nodes()[damper.node];
    const JointEnd node{JointEnd::Kind::Node, damper.node};
    const JointEnd body{JointEnd::Kind::Body, static_cast<int>(scene.bodies.size())};
    scene.bodies.push_back(
        {unusedBodyName(scene.bodies, "damper"), damper.mass, at - damper.length.value_or(0) * unitAxis(up)});
    const bool vertical = std::abs(damper.direction[up]) > 0.7;
    Joint dashpot{.type = Joint::Type::Custom, .a = node, .b = body};
    for (int k = 0; k < 6; ++k) {
        Joint::Coordinate& coordinate = dashpot.coordinates.at(k);
        const bool works = k <= up && (damper.length ? k < up : vertical == (k == up));
        coordinate.free = works || k >= 3 || damper.length;
        if (works) {
            coordinate.damping = damper.damping;
            coordinate.stiffness =
                damper.length ? std::nullopt : std::optional(damper.mass * damper.omega * damper.omega);
        }
    }
    if (damper.length) {
        scene = withJoint(scene, {.type = Joint::Type::Link, .a = node, .b = body});
        if (Loads& loads = scene.loads.emplace(loadsOf(scene)); gravityOf(loads) == 0) {
            loads.emplace_back().kind = GravityLoad{damper.gravity};
        }
        scene.initial = InitialState::Static;
    }
    return withJoint(scene, dashpot);
}

std::string describe(const Scene& scene, const TunedDamper& damper) {
    return formatted("The damper on node {} has {}, 5% of the mode's mass there, and is tuned to {} {}.",
                     scene.truss().numberOf(damper.node), withUnit(scene, damper.mass, Quantity::Mass),
                     withUnit(scene, damper.omega / (2 * pi), Quantity::Frequency),
                     damper.length ? formatted("by a pendulum of {}; gravity is on",
                                               withUnit(scene, *damper.length, Quantity::Length))
                                   : "by springs, since no sensible pendulum would follow this mode");
}

}  // namespace sway
