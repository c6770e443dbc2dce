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
    return system->dofs.toNodes(vectors() * coordinates);
}

Matrix ReducedModel::rowsOf(int node) const {
    Matrix rows = Matrix::Zero(system->truss().dimension(), size());
    for (int direction = 0; direction < rows.rows(); ++direction) {
        if (const Index unknown = system->dofs.unknownOf(node, direction); unknown >= 0) {
            rows.row(direction) = vectors().row(unknown);
        }
    }
    return rows;
}

double ReducedModel::energy(const State& state) const {
    return 0.5 * (state.velocity.dot(mass * state.velocity) + state.position.dot(stiffness * state.position));
}

State ReducedModel::project(const Vector& nodalDisplacement, const Vector& nodalVelocity) const {
    const Assembly& assembly = *system->assembly;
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
    model.mass = model.basis->mass.topLeftCorner(n, n);
    model.stiffness = model.basis->stiffness.topLeftCorner(n, n);
    const Matrix& noise = model.basis->stiffnessNoise;
    model.modes =
        diagonalise(model.stiffness, model.mass, noise.size() > 0 ? noise.topLeftCorner(n, n) : noise);
    return model;
}

}  // namespace sway
