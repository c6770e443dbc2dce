#include "core/reduction/reduced_model.h"

#include <algorithm>
#include <utility>

namespace sway {

Rayleigh Rayleigh::fromRatio(double ratio, double frequency) {
    // ζ(ω) = α/2ω + βω/2
    const double low = 2 * pi * frequency;
    const double high = 10 * low;
    return {.alpha = 2 * ratio * low * high / (low + high), .beta = 2 * ratio / (low + high)};
}

Vector ReducedModel::toNodes(const Vector& coordinates) const {
    return system->dofs.toNodes(basis->type == BasisType::Full ? coordinates
                                                               : Vector(vectors() * coordinates));
}

Vec3 ReducedModel::displacementOf(int node, const Vector& coordinates) const {
    Vec3 displacement;
    for (int direction = 0; direction < system->truss().dimension(); ++direction) {
        if (const Index unknown = system->dofs.unknownOf(node, direction); unknown >= 0) {
            displacement[direction] = basis->type == BasisType::Full
                                          ? coordinates[unknown]
                                          : vectors().row(unknown).dot(coordinates);
        }
    }
    return displacement;
}

double ReducedModel::axialForceOf(int bar, const Vector& coordinates) const {
    const auto [from, to] = system->truss().bars()[bar];
    const Member& member = system->assembly->members[bar];
    return member.stiffness *
           dot(member.direction, displacementOf(to, coordinates) - displacementOf(from, coordinates));
}

Vector ReducedModel::solveStatic(const Vector& force) const {
    if (hasModes()) {
        return modes.solveStatic(force);
    }
    return fullStiffness ? fullStiffness->solve(force) : Matrix::Zero(size(), 1);
}

Vector ReducedModel::inertialPart(const Vector& force) const {
    if (!hasModes()) {
        return (Vector(mass.diagonal()).array() > 0).select(force, 0);
    }
    return (modes.mass.array() > 0).all() ? force : Vector(mass * modes.solveInertia(force));
}

State ReducedModel::project(const Vector& nodalDisplacement, const Vector& nodalVelocity) const {
    const Assembly& assembly = *system->assembly;
    if (!hasModes()) {
        const DofMap& dofs = system->dofs;
        return {fullStiffness ? solveStatic(dofs.toUnknowns(assembly.stiffness * nodalDisplacement))
                              : Vector(dofs.toUnknowns(nodalDisplacement)),
                dofs.toUnknowns(nodalVelocity)};
    }
    const auto modalShare = [&](const Vector& nodalForce) -> Vector {
        return modes.shapes.transpose() *
               (vectors().transpose() * system->dofs.toUnknowns(nodalForce)).eval();
    };
    const Vector elastic = modalShare(assembly.stiffness * nodalDisplacement);
    const Vector inertial = modalShare(assembly.mass * nodalDisplacement);
    const Vector momentum = modalShare(assembly.mass * nodalVelocity);
    Vector position(size());
    Vector velocity(size());
    for (Index i = 0; i < size(); ++i) {
        position[i] = modes.stiffness[i] > 0 ? elastic[i] / modes.stiffness[i] : inertial[i] / modes.mass[i];
        velocity[i] = modes.mass[i] > 0 ? momentum[i] / modes.mass[i] : 0;
    }
    return {.position = modes.shapes * position, .velocity = modes.shapes * velocity};
}

ReducedModel reduce(std::shared_ptr<const System> system, std::shared_ptr<const Basis> basis, Index size,
                    const Matrix& projectedLoads) {
    const Index n = std::min(size, basis->size());
    ReducedModel model{
        .system = std::move(system), .basis = std::move(basis), .loads = projectedLoads.topRows(n)};
    if (!model.hasModes()) {
        model.mass = model.system->mass;
        model.stiffness = model.system->stiffness;
        return model;
    }
    const Matrix mass = model.basis->mass.topLeftCorner(n, n);
    const Matrix stiffness = model.basis->stiffness.topLeftCorner(n, n);
    const Matrix& noise = model.basis->stiffnessNoise;
    model.mass = mass.sparseView();
    model.stiffness = stiffness.sparseView();
    model.modes = diagonalise(stiffness, mass, noise.size() > 0 ? noise.topLeftCorner(n, n) : noise);
    return model;
}

}  // namespace sway
