#include "core/playback/shown_results.h"

#include "core/analysis/reactions.h"
#include "core/assembly/load_patterns.h"
#include "core/assembly/remeshing.h"
#include "core/assembly/span_loads.h"
#include "core/base/text.h"
#include "core/linalg/repeats.h"
#include "core/model/defaults.h"
#include "core/model/unit_labels.h"
#include "core/nonlinear/load_steps.h"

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

/// Where there is no equilibrium, it is the drawn shape with a note that says so.
Shape largeStaticShape(const Setup& setup, const Loads& loads) {
    const CoupledModel& model = *setup.dynamics.model;
    const System& system = *model.system;
    const Vector amplitudes = model.excitation.meanAmplitudes();
    try {
        const LoadedState loaded =
            loadedStateOf(model, amplitudes, Vector::Ones(model.excitation.motionCount()));
        const StaticPoint& point = loaded.point;
        Shape shape{.nodal = point.deformation.nodal,
                    .rest = point.linkage,
                    .isFullOrder = true,
                    .law = system.law(point.breaks),
                    .notes = loaded.describe(system.truss())};
        shape.balance = balanceOf(model, {shape.nodal, shape.law}, meanForce(*system.assembly, loads),
                                  shape.rest, amplitudes);
        return shape;
    } catch (const SolveError& error) {
        return {.nodal = Vector::Zero(system.layout().size()),
                .rest = {.bodies = std::vector<BodyState>(setup.scene.bodies.size())},
                .notes = {std::string("It is shown as drawn, since ") + error.what()}};
    }
}

/// The bodies stay where they were drawn.
std::optional<Shape> bucklingShape(const Setup& setup, Index mode) {
    const Progress progress = ProgressScope::current() != nullptr ? *ProgressScope::current() : Progress{};
    const Buckling& buckling = bucklingModesOf(setup, progress);
    if (mode >= buckling.factors.size()) {
        return std::nullopt;
    }
    return Shape{.nodal = buckling.shapes.col(mode),
                 .rest = {.bodies = std::vector<BodyState>(setup.scene.bodies.size())},
                 .isFullOrder = true,
                 .assembly = buckling.assembly};
}

/// The point must have been traced for a scene with the same members.
std::optional<Shape> shapeOnPath(const Setup& setup, const PathPoint& point) {
    const System& system = *setup.structure->system;
    if (!system.nonlinearForce || std::ssize(point.displacements) != system.layout().size() ||
        setup.dynamics.model->isCoupled()) {
        return std::nullopt;
    }
    return Shape{.nodal = Eigen::Map<const Vector>(point.displacements.data(), system.layout().size()),
                 .isFullOrder = true,
                 .law = system.law()};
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
    shape.law = system.law();
    shape.balance =
        balanceOf(model, {shape.nodal, shape.law}, force, shape.rest, model.excitation.meanAmplitudes());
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
    if (kind == ShownResult::Kind::Buckling) {
        const Buckling* found = setup.later->bucklingModes.ifReady();
        return found != nullptr ? found->factors.size() : 0;
    }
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

namespace {

std::optional<Shape> unscaledShapeOf(const Setup& setup, const ShownResult& shownResult) {
    const CoupledModel& model = *setup.dynamics.model;
    switch (shownResult.kind) {
        case ShownResult::Kind::Run:
            return std::nullopt;
        case ShownResult::Kind::Static:
            return model.isNonlinear()
                       ? largeStaticShape(setup, loadsOf(setup.scene))
                       : staticShape(setup, shownResult.loads ? *shownResult.loads : loadsOf(setup.scene));
        case ShownResult::Kind::OnPath:
            return shownResult.point ? shapeOnPath(setup, *shownResult.point) : std::nullopt;
        case ShownResult::Kind::Buckling:
            return bucklingShape(setup, shownResult.index);
        default:
            break;
    }
    if (shownResult.index >= shapeCount(setup, shownResult.kind)) {
        return std::nullopt;
    }
    Shape shape = shownResult.kind == ShownResult::Kind::Mode && setup.vibration
                      ? coupledMode(model, *setup.vibration, shownResult.index)
                      : trussShape(model, coordinatesOf(model, shownResult.kind).col(shownResult.index));
    if (model.isNonlinear() && !model.isCoupled() && !model.system->layout().hasRotations()) {
        shape.about = model.system->rest;
    }
    return shape;
}

std::string titleOf(const Setup& setup, const ShownResult& shown) {
    switch (shown.kind) {
        case ShownResult::Kind::BasisVector:
            return formatted("Basis vector {}", shown.index + 1);
        case ShownResult::Kind::Mode: {
            const Vector frequencies = setup.frequencies();
            return formatted("Mode {}, {}", shown.index + 1,
                             shown.index < frequencies.size()
                                 ? withUnit(setup.scene, frequencies[shown.index], Quantity::Frequency)
                                 : "massless");
        }
        case ShownResult::Kind::Buckling:
            return formatted("Buckling mode {}, at {} × the loads", shown.index + 1,
                             formatNumber(bucklingModesOf(setup).factors[shown.index], 3));
        case ShownResult::Kind::OnPath:
            return formatted("{} at {} × the loads", shown.point->isStable ? "Stable" : "Unstable",
                             formatNumber(shown.point->factor, 3));
        default:
            return shown.loads ? "Static, under the unit load alone" : "Static, under the mean loads";
    }
}

/// Gives the snapshot of an equilibrium the loads that it stands under.
void addStaticLoads(Snapshot& snapshot, const Setup& setup, const ShownResult& shown) {
    const Assembly& assembly = *snapshot.assembly;
    const double factor = shown.point ? shown.point->factor : 1;
    const Loads loads = shown.loads ? *shown.loads : loadsOf(setup.scene);
    snapshot.windFactor = shown.loads ? 0 : factor;
    snapshot.loads = shown.loads;
    snapshot.axles = standingAxles(assembly, loads);
    if (shown.point) {
        snapshot.loadFactors.assign(loads.size(), factor);
    }
    if (snapshot.hasBeams()) {
        SpanLoads spans = meanSpanLoads(assembly, loads);
        std::ranges::for_each(spans.spread, [&](Vec3& load) { load = factor * load; });
        std::ranges::for_each(spans.points,
                              [&](ForceOnMember& point) { point.force = factor * point.force; });
        snapshot.spanLoads = [spans] { return spans; };
    }
}

}  // namespace

std::optional<Shape> shapeOf(const Setup& setup, const ShownResult& shownResult) {
    const CoupledModel& model = *setup.dynamics.model;
    std::optional<Shape> found = unscaledShapeOf(setup, shownResult);
    if (found && !found->assembly) {
        found->assembly = model.system->assembly;
    }
    if (!found || !shownResult.isShape()) {
        return found;
    }
    Shape& shape = *found;
    const DofLayout& layout = shape.assembly->layout();
    double factor =
        shownResult.amplitude / apparentSize(setup.scene.truss(), layout.largestDisplacement(shape.nodal),
                                             layout.largestRotation(shape.nodal));
    for (std::size_t body = 0; body < shape.moves.size(); ++body) {
        constexpr double widestSwing = 0.3;  // radians, for a linear mode to look right
        const double length = model.linkage().length;
        factor = std::min(
            {factor, widestSwing * length / norm(shape.moves[body]), widestSwing / norm(shape.turns[body])});
    }
    shape.nodal *= factor;
    shape.peaks = peaksOf(*shape.assembly, shape.nodal, {});
    for (std::size_t body = 0; body < shape.moves.size(); ++body) {
        shape.moves[body] = factor * shape.moves[body];
        shape.turns[body] = factor * shape.turns[body];
    }
    return found;
}

Snapshot snapshotOf(const Setup& setup, const ShownResult& shownResult, const Shape& shape, double swing) {
    const CoupledModel& model = *setup.dynamics.model;
    const Vector& displacement = shape.nodal;
    Snapshot snapshot = makeSnapshot(shape.assembly, displacement, shape.law);
    snapshot.linkage = shape.linkageAt(1);
    const std::vector<double> swings = swingsOf(model, snapshot, {});
    snapshot = makeSnapshot(shape.assembly, swing * displacement, shape.law);
    if (shape.about.size() > 0) {
        std::ranges::transform(snapshot.displacements, shape.about, snapshot.displacements.begin(),
                               std::plus());
    }
    snapshot.linkage = shape.linkageAt(swing);
    snapshot.swings = swings;
    snapshot.balance = shape.balance;
    snapshot.title = titleOf(setup, shownResult);
    snapshot.isFullOrder = shape.isFullOrder;
    snapshot.notes = shape.notes;
    snapshot.shapePeaks = shape.peaks;
    if (shownResult.isShape()) {
        return snapshot;
    }
    addStaticLoads(snapshot, setup, shownResult);
    if (shownResult.loads || shownResult.point) {
        return snapshot;
    }
    if (const Shared<OwnResult>& own = setup.scene.compare.result; own && own->isStatic()) {
        const Vector ghost = ownResultAt(*own, 0, 1).value_or(displacement);
        snapshot.readings.errors =
            ReferenceSolution(*model.system, displacement, shape.law.breaks).measure(ghost, shape.law.breaks);
        attachGhost(snapshot, displacement, ghost);
    } else if (const auto linear =
                   setup.linearTwin ? shapeOf(*setup.linearTwin, shownResult) : std::nullopt) {
        attachGhost(snapshot, displacement, remeshed(linear->nodal, *linear->assembly, *shape.assembly));
        snapshot.ghostIsKept = true;
    }
    return snapshot;
}

double amplitudeToShow(const Truss& truss, double peak, double scale) {
    return peak > 0 ? 0.7 * peak : 0.05 * truss.bounds().size() / scale;
}

}  // namespace sway
