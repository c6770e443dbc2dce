#include "core/playback/shown_results.h"

#include "core/analysis/reactions.h"
#include "core/assembly/load_patterns.h"
#include "core/assembly/span_loads.h"
#include "core/base/text.h"
#include "core/linalg/repeats.h"
#include "core/model/defaults.h"
#include "core/model/unit_labels.h"

namespace sway {
namespace {

/// BᵀM times a unit translation along each axis.
Matrix reducedInertia(const CoupledModel& model) {
    return model.vectors().transpose() * (model.system->mass * model.system->translations()).eval();
}

/// A column for each shape. The modes of a repeated frequency are turned to lie along the axes.
Matrix coordinatesOf(const CoupledModel& model, ShownResult::Kind kind) {
    if (kind != ShownResult::Kind::Mode) {
        return Matrix::Identity(model.size(), model.size());
    }
    const Vector frequencies = model.modes.frequencies();
    const Vector norms = model.modes.mass.head(frequencies.size()).cwiseSqrt();
    Matrix shapes = model.modes.shapes;
    Eigenpairs pairs{frequencies, shapes.leftCols(norms.size()) * norms.cwiseInverse().asDiagonal()};
    alignRepeats(pairs, model.mass,
                 pairs.vectors * (pairs.vectors.transpose() * reducedInertia(model)).eval());
    shapes.leftCols(norms.size()) = pairs.vectors * norms.asDiagonal();
    return shapes;
}

std::optional<Shape> staticShape(const Setup& setup, const Loads& loads) {
    const CoupledModel& model = *setup.dynamics.model;
    const System& system = *model.system;
    const Vector force = meanForce(*system.assembly, loads);
    Shape shape;
    if (const auto& factor = setup.structure->factor; factor && !model.isCoupled()) {
        shape = {.nodal = staticDisplacement(
                     system, force, [&](const Vector& free) -> Vector { return factor->solve(free); }),
                 .isFullOrder = true};
    } else {
        try {
            const State rest = meanStaticStateOf(model).state;
            shape = {model.displacements(rest), rest.linkage};
        } catch (const SolveError&) {
            return std::nullopt;
        }
    }
    shape.balance = balanceOf(model, shape.nodal, force, shape.rest, model.excitation.meanAmplitudes());
    return shape;
}

/// A shape of the truss alone, which carries the bodies along.
Shape trussShape(const CoupledModel& model, const Vector& coordinates) {
    Shape shape{model.toNodes(coordinates)};
    const Linkage& linkage = model.linkage();
    shape.rest.bodies.resize(linkage.bodies.size());
    shape.moves = shape.turns = std::vector<Vec3>(linkage.bodies.size());
    for (const BodyGroup& group : linkage.groups) {
        for (const int body : group.bodies) {
            shape.moves[body] =
                group.carriedBy([&](int node) { return model.displacementOf(node, {coordinates}); });
        }
    }
    return shape;
}

/// The truss swings about its undeformed shape, so the bodies leave out its part of their equilibrium.
Shape coupledMode(const CoupledModel& model, const Vibration& vibration, Index mode) {
    const Linkage& linkage = model.linkage();
    Shape shape = trussShape(model, vibration.coordinates.col(mode));
    const Shape sag = trussShape(model, vibration.rest.state.position);
    for (int body = 0; body < std::ssize(linkage.bodies); ++body) {
        const BodyState& resting = vibration.rest.state.linkage.bodies[body];
        shape.rest.bodies[body] = {resting.displacement - sag.moves[body], resting.rotation};
        shape.moves[body] = linkage.translationIn(vibration.moves.col(mode), body);
        shape.turns[body] = linkage.turnIn(vibration.moves.col(mode), body);
    }
    return shape;
}

std::vector<ShapeFacts> describeCoupledModes(const CoupledModel& model, const Vibration& vibration) {
    const Linkage& linkage = model.linkage();
    const Matrix translations = model.system->translations();
    const Matrix inertia = reducedInertia(model);
    std::vector<ShapeFacts> facts(vibration.frequencies.size());
    for (int axis = 0; axis < linkage.dimension; ++axis) {
        const Vector ofBodies = linkage.weights(unitAxis(axis));
        const double total =
            translations.col(axis).dot(model.system->mass * translations.col(axis)) + ofBodies.sum();
        for (Index mode = 0; mode < std::ssize(facts); ++mode) {
            const double share = vibration.coordinates.col(mode).dot(inertia.col(axis)) +
                                 vibration.moves.col(mode).dot(ofBodies);
            facts[mode].frequency = vibration.frequencies[mode];
            facts[mode].dampingRatio = vibration.damping(mode, mode) / (4 * pi * vibration.frequencies[mode]);
            facts[mode].effectiveMass[axis] = total > 0 ? share * share / total : 0;
        }
    }
    return facts;
}

}  // namespace

Index shapeCount(const Setup& setup, ShownResult::Kind kind) {
    const CoupledModel& model = *setup.dynamics.model;
    return kind == ShownResult::Kind::Mode && model.isCoupled() ? setup.frequencies().size()
                                                                : model.modes.size();
}

std::vector<ShapeFacts> describeShapes(const Setup& setup, ShownResult::Kind kind) {
    const CoupledModel& model = *setup.dynamics.model;
    if (shapeCount(setup, kind) == 0) {
        return {};
    }
    if (kind == ShownResult::Kind::Mode && setup.vibration) {
        return describeCoupledModes(model, *setup.vibration);
    }
    const System& system = *model.system;
    const Matrix translations = system.translations();
    const Vector total = translations.cwiseProduct(system.mass * translations).colwise().sum();
    const Matrix shapes = coordinatesOf(model, kind);
    const Matrix participation = shapes.transpose() * reducedInertia(model);
    const bool modal = kind == ShownResult::Kind::Mode;
    std::vector<ShapeFacts> facts(model.size());
    for (Index i = 0; i < model.size(); ++i) {
        const double mass = modal ? model.modes.mass[i] : model.mass.coeff(i, i);
        const double stiffness =
            modal ? model.modes.stiffness[i] : std::max(0.0, model.stiffness().coeff(i, i));
        facts[i].frequency = mass > 0 ? std::sqrt(stiffness / mass) / (2 * pi) : HUGE_VAL;
        facts[i].dampingRatio = model.rayleigh.ratioAt(facts[i].frequency);
        for (int axis = 0; axis < total.size(); ++axis) {
            facts[i].effectiveMass[axis] =
                mass > 0 && total[axis] > 0 ? std::pow(participation(i, axis), 2) / (mass * total[axis]) : 0;
        }
    }
    return facts;
}

LinkageState Shape::linkageAt(double swing) const {
    LinkageState linkage = rest;
    for (std::size_t body = 0; body < moves.size(); ++body) {
        BodyState& state = linkage.bodies[body];
        state = {state.displacement + swing * moves[body],
                 Rotation::about(swing * turns[body]) * state.rotation};
    }
    return linkage;
}

std::optional<Shape> shapeOf(const Setup& setup, const ShownResult& shownResult) {
    const CoupledModel& model = *setup.dynamics.model;
    if (shownResult.kind == ShownResult::Kind::Static) {
        return staticShape(setup, shownResult.loads ? *shownResult.loads : loadsOf(setup.scene));
    }
    if (!shownResult.isShape() || shownResult.index >= shapeCount(setup, shownResult.kind)) {
        return std::nullopt;
    }
    Shape shape = shownResult.kind == ShownResult::Kind::Mode && setup.vibration
                      ? coupledMode(model, *setup.vibration, shownResult.index)
                      : trussShape(model, coordinatesOf(model, shownResult.kind).col(shownResult.index));
    double factor = shownResult.amplitude /
                    apparentSize(setup.scene.truss(), model.system->layout().largestDisplacement(shape.nodal),
                                 model.system->layout().largestRotation(shape.nodal));
    for (std::size_t body = 0; body < shape.moves.size(); ++body) {
        constexpr double widestSwing = 0.3;  // radians, for a linear mode to look right
        const double length = model.linkage().length;
        factor = std::min(
            {factor, widestSwing * length / norm(shape.moves[body]), widestSwing / norm(shape.turns[body])});
    }
    shape.nodal *= factor;
    for (std::size_t body = 0; body < shape.moves.size(); ++body) {
        shape.moves[body] = factor * shape.moves[body];
        shape.turns[body] = factor * shape.turns[body];
    }
    return shape;
}

Snapshot snapshotOf(const Setup& setup, const ShownResult& shownResult, const Shape& shape, double swing) {
    const CoupledModel& model = *setup.dynamics.model;
    const Assembly& assembly = *model.system->assembly;
    const Vector& displacement = shape.nodal;
    Snapshot snapshot = makeSnapshot(model.system->assembly, displacement);
    snapshot.linkage = shape.linkageAt(1);
    const std::vector<double> swings = swingsOf(model, snapshot, {});
    snapshot = makeSnapshot(model.system->assembly, swing * displacement);
    snapshot.linkage = shape.linkageAt(swing);
    snapshot.swings = swings;
    snapshot.balance = shape.balance;
    if (shownResult.kind == ShownResult::Kind::BasisVector) {
        snapshot.title = formatted("Basis vector {}", shownResult.index + 1);
    } else if (shownResult.kind == ShownResult::Kind::Mode) {
        const Vector frequencies = setup.frequencies();
        snapshot.title =
            formatted("Mode {}, {}", shownResult.index + 1,
                      shownResult.index < frequencies.size()
                          ? withUnit(setup.scene, frequencies[shownResult.index], Quantity::Frequency)
                          : "massless");
    } else {
        snapshot.title =
            shownResult.loads ? "Static, under the unit load alone" : "Static, under the mean loads";
        snapshot.windFactor = shownResult.loads ? 0 : 1;
        snapshot.loads = shownResult.loads;
        const Loads loads = shownResult.loads ? *shownResult.loads : loadsOf(setup.scene);
        snapshot.axles = standingAxles(assembly, loads);
        if (snapshot.hasBeams()) {
            snapshot.spanLoads = [spans = meanSpanLoads(assembly, loads)] { return spans; };
        }
        snapshot.isFullOrder = shape.isFullOrder;
        if (const Shared<OwnResult>& own = setup.scene.compare.result;
            own && own->isStatic() && !shownResult.loads) {
            const Vector ghost = ownResultAt(*own, 0, 1).value_or(displacement);
            snapshot.readings.errors = ReferenceSolution(assembly, displacement).measure(ghost);
            attachGhost(snapshot, displacement, ghost);
        }
    }
    return snapshot;
}

double amplitudeToShow(const Truss& truss, double peak, double scale) {
    return peak > 0 ? 0.7 * peak : 0.05 * truss.bounds().size() / scale;
}

}  // namespace sway
