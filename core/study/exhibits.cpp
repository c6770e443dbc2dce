#include "core/study/exhibits.h"

#include "core/assembly/load_patterns.h"
#include "core/linalg/repeats.h"
#include "core/model/defaults.h"
#include "core/model/text.h"
#include "core/model/unit_labels.h"
#include "core/study/reactions.h"

namespace sway {
namespace {

/// BᵀM times a unit translation along each axis.
Matrix reducedInertia(const ReducedModel& model) {
    return model.vectors().transpose() * (model.system->mass * model.system->translations()).eval();
}

/// A column for each shape. The modes of a repeated frequency are turned to lie along the axes.
Matrix coordinatesOf(const ReducedModel& model, Exhibit::Kind kind) {
    if (kind != Exhibit::Kind::Mode) {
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

std::optional<Shape> staticShape(const Setup& setup) {
    const ReducedModel& model = *setup.dynamics.model;
    const System& system = *model.system;
    const Vector force = meanForce(*system.assembly, loadsOf(setup.scene));
    Shape shape;
    if (const auto& factor = setup.structure->factor; factor && !isCoupled(model)) {
        const Vector moved = system.shifted(Vector::Ones(std::ssize(system.motions)));
        shape.nodal =
            system.dofs.toNodes(factor->solve(system.dofs.toUnknowns(force - system.elasticForces(moved)))) +
            moved;
    } else {
        try {
            const State rest = meanRestOf(model).state;
            shape = {model.displacements(rest), rest.linkage};
        } catch (const SolveError&) {
            return std::nullopt;
        }
    }
    Balance balance =
        balanceOf(system, reactions(system, shape.nodal, force + jointForces(model, shape.still)), force);
    if (isCoupled(model)) {
        addLinkage(balance, model, shape.still, model.excitation.meanAmplitudes());
    }
    shape.balance = balance;
    return shape;
}

/// A shape of the truss alone, which carries the bodies along.
Shape carrying(const ReducedModel& model, const Vector& coordinates) {
    Shape shape{model.toNodes(coordinates)};
    if (isCoupled(model)) {
        const Linkage& linkage = model.coupling->linkage;
        shape.still.bodies.resize(linkage.bodies.size());
        shape.moves = shape.turns = std::vector<Vec3>(linkage.bodies.size());
        for (const BodyGroup& group : linkage.groups) {
            for (const int body : group.bodies) {
                shape.moves[body] =
                    group.carriedBy([&](int node) { return model.displacementOf(node, {coordinates}); });
            }
        }
    }
    return shape;
}

/// The truss swings about its undeformed shape, so the bodies leave out its part of their equilibrium.
Shape coupledMode(const ReducedModel& model, const Vibration& vibration, Index mode) {
    const Linkage& linkage = model.coupling->linkage;
    Shape shape = carrying(model, vibration.coordinates.col(mode));
    const Shape sag = carrying(model, vibration.rest.state.position);
    for (int body = 0; body < std::ssize(linkage.bodies); ++body) {
        const BodyState& resting = vibration.rest.state.linkage.bodies[body];
        shape.still.bodies[body] = {resting.displacement - sag.moves[body], resting.rotation};
        shape.moves[body] = linkage.translationIn(vibration.moves.col(mode), body);
        shape.turns[body] = linkage.turnIn(vibration.moves.col(mode), body);
    }
    return shape;
}

std::vector<ShapeFacts> describeCoupledModes(const ReducedModel& model, const Vibration& vibration) {
    const Linkage& linkage = model.coupling->linkage;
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

std::vector<ShapeFacts> describeShapes(const Setup& setup, Exhibit::Kind kind) {
    const ReducedModel& model = *setup.dynamics.model;
    if (kind == Exhibit::Kind::Mode && isCoupled(model)) {
        return setup.vibration ? describeCoupledModes(model, *setup.vibration) : std::vector<ShapeFacts>{};
    }
    if (!model.hasModes() || model.size() == 0) {
        return {};
    }
    const System& system = *model.system;
    const Matrix translations = system.translations();
    const Vector total = translations.cwiseProduct(system.mass * translations).colwise().sum();
    const Matrix shapes = coordinatesOf(model, kind);
    const Matrix participation = shapes.transpose() * reducedInertia(model);
    const bool modal = kind == Exhibit::Kind::Mode;
    std::vector<ShapeFacts> facts(model.size());
    for (Index i = 0; i < model.size(); ++i) {
        const double mass = modal ? model.modes.mass[i] : model.mass.coeff(i, i);
        const double stiffness =
            modal ? model.modes.stiffness[i] : std::max(0.0, model.stiffness.coeff(i, i));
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
    LinkageState linkage = still;
    for (std::size_t body = 0; body < moves.size(); ++body) {
        BodyState& state = linkage.bodies[body];
        state = {state.displacement + swing * moves[body],
                 Rotation::about(swing * turns[body]) * state.rotation};
    }
    return linkage;
}

std::optional<Shape> shapeOf(const Setup& setup, const Exhibit& exhibit) {
    const ReducedModel& model = *setup.dynamics.model;
    if (exhibit.kind == Exhibit::Kind::Static) {
        return staticShape(setup);
    }
    const bool together = exhibit.kind == Exhibit::Kind::Mode && isCoupled(model);
    if (!exhibit.isShape() || !model.hasModes() ||
        exhibit.index >= (together ? setup.frequencies().size() : model.size())) {
        return std::nullopt;
    }
    Shape shape = together ? coupledMode(model, *setup.vibration, exhibit.index)
                           : carrying(model, coordinatesOf(model, exhibit.kind).col(exhibit.index));
    double factor = exhibit.amplitude / largestNodalNorm(shape.nodal, setup.scene.truss().dimension());
    for (std::size_t body = 0; body < shape.moves.size(); ++body) {
        constexpr double widestSwing = 0.3;  // radians, for a linear mode to look right
        const double length = model.coupling->linkage.length;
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

Picture pictureOf(const Setup& setup, const Exhibit& exhibit, const Shape& shape, double swing) {
    const ReducedModel& model = *setup.dynamics.model;
    const Assembly& assembly = *model.system->assembly;
    const Vector& displacement = shape.nodal;
    Picture picture{.frame = makeFrame(assembly, displacement)};
    picture.frame.linkage = shape.linkageAt(1);
    const std::vector<double> swings = swingsOf(model, picture.frame, {});
    picture.frame = makeFrame(assembly, swing * displacement);
    picture.frame.linkage = shape.linkageAt(swing);
    picture.frame.swings = swings;
    picture.frame.balance = shape.balance;
    if (exhibit.kind == Exhibit::Kind::BasisVector) {
        picture.exhibit = formatted("Basis vector {}", exhibit.index + 1);
    } else if (exhibit.kind == Exhibit::Kind::Mode) {
        const Vector frequencies = setup.frequencies();
        picture.exhibit =
            formatted("Mode {}, {}", exhibit.index + 1,
                      exhibit.index < frequencies.size()
                          ? withUnit(setup.scene, frequencies[exhibit.index], Quantity::Frequency)
                          : "massless");
    } else {
        picture.exhibit = "Static, under the mean loads";
        picture.frame.windFactor = 1;
        picture.isFullOrder = setup.structure->factor && !isCoupled(model);
        if (const Shared<OwnResult>& own = setup.scene.compare.result; own && own->isStatic()) {
            const Vector ghost = ownResultAt(*own, 0, 1).value_or(displacement);
            picture.readings.errors = Yardstick(assembly, displacement).measure(ghost);
            attachGhost(picture, displacement, ghost, assembly.truss().dimension());
        }
    }
    return picture;
}

double amplitudeToShow(const Truss& truss, double peak, double scale) {
    return peak > 0 ? 0.7 * peak : 0.05 * truss.bounds().size() / scale;
}

}  // namespace sway
