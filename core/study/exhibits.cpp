#include "core/study/exhibits.h"

#include "core/assembly/load_patterns.h"
#include "core/linalg/repeats.h"
#include "core/model/defaults.h"
#include "core/model/text.h"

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

Vector staticDisplacement(const Setup& setup) {
    const ReducedModel& model = *setup.dynamics.model;
    const System& system = *model.system;
    if (const auto& factor = setup.structure->factor) {
        return system.dofs.toNodes(
            factor->solve(system.dofs.toUnknowns(meanForce(*system.assembly, loadsOf(setup.scene)))));
    }
    return model.toNodes(model.solveStatic(model.loads * model.excitation.meanAmplitudes()));
}

}  // namespace

std::vector<ShapeFacts> describeShapes(const ReducedModel& model, Exhibit::Kind kind) {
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
        for (int axis = 0; axis < total.size(); ++axis) {
            facts[i].effectiveMass[axis] =
                mass > 0 && total[axis] > 0 ? std::pow(participation(i, axis), 2) / (mass * total[axis]) : 0;
        }
    }
    return facts;
}

std::optional<Vector> displacementOf(const Setup& setup, const Exhibit& exhibit) {
    const ReducedModel& model = *setup.dynamics.model;
    if (exhibit.kind == Exhibit::Kind::Static) {
        return staticDisplacement(setup);
    }
    if (!exhibit.isShape() || !model.hasModes() || exhibit.index >= model.size()) {
        return std::nullopt;
    }
    const Vector shape = model.toNodes(coordinatesOf(model, exhibit.kind).col(exhibit.index));
    return exhibit.amplitude / largestNodalNorm(shape, setup.scene.truss().dimension()) * shape;
}

Picture pictureOf(const Setup& setup, const Exhibit& exhibit, const Vector& displacement, double swing) {
    const ReducedModel& model = *setup.dynamics.model;
    const Assembly& assembly = *model.system->assembly;
    Picture picture{.frame = makeFrame(assembly, swing * displacement)};
    if (exhibit.kind == Exhibit::Kind::BasisVector) {
        picture.exhibit = formatted("Basis vector {}", exhibit.index + 1);
    } else if (exhibit.kind == Exhibit::Kind::Mode) {
        const Vector frequencies = model.modes.frequencies();
        picture.exhibit =
            formatted("Mode {}, {}", exhibit.index + 1,
                      exhibit.index < frequencies.size()
                          ? withUnit(setup.scene, frequencies[exhibit.index], Quantity::Frequency)
                          : "massless");
    } else {
        picture.exhibit = "Static, under the mean loads";
        picture.frame.windFactor = 1;
        picture.isFullOrder = setup.structure->factor.has_value();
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
