#include "core/reduction/reduced_model.h"

namespace sway {
namespace {

/// The columns of `forces` are BᵀKu, BᵀMu and BᵀMu̇.
State nearestState(const ModalForm& modes, const Matrix& forces) {
    const Matrix modal = modes.shapes.transpose() * forces;
    Vector position(modes.size());
    Vector velocity(modes.size());
    for (Index i = 0; i < modes.size(); ++i) {
        position[i] = modes.stiffness[i] > 0 ? modal(i, 0) / modes.stiffness[i] : modal(i, 1) / modes.mass[i];
        velocity[i] = modes.mass[i] > 0 ? modal(i, 2) / modes.mass[i] : 0;
    }
    return {.position = modes.shapes * position, .velocity = modes.shapes * velocity};
}

ModalForm modesOf(const Basis& basis, Index size) {
    const Matrix& noise = basis.stiffnessNoise;
    return diagonalise(basis.stiffness.topLeftCorner(size, size), basis.mass.topLeftCorner(size, size),
                       noise.size() > 0 ? noise.topLeftCorner(size, size) : noise);
}

SparseMatrix leadingPart(const Matrix& matrix, Index size) {
    return matrix.topLeftCorner(size, size).sparseView();
}

}  // namespace

std::shared_ptr<const InternalForce> linearForceIn(const std::shared_ptr<const System>& system,
                                                   const Basis& basis, Index size) {
    return std::make_shared<LinearForce>(
        basis.sparseSize > 0 ? std::shared_ptr<const SparseMatrix>(system, &system->stiffness)
                             : std::make_shared<SparseMatrix>(
                                   leadingPart(basis.stiffness, std::min(size + basis.added, basis.size()))));
}

ReducedModel::ReducedModel(Parts parts)
    : system(std::move(parts.system)),
      basis(std::move(parts.basis)),
      requestedSize(parts.requestedSize),
      internalForce(std::move(parts.internalForce)),
      mass(hasModes() ? leadingPart(basis->mass, stiffness().rows()) : system->mass),
      modes(hasModes() ? modesOf(*basis, size()) : ModalForm{}),
      rayleigh(parts.rayleigh),
      loads(parts.loads.topRows(size())),
      patternScales(std::move(parts.patternScales)),
      windForce(parts.windForce),
      excitation(std::move(parts.excitation)),
      attached(std::move(parts.attached)),
      attachedRows(basis->rowsAt(attached, size())),
      enrichment(parts.enrichment),
      stiffnessFactor_(std::move(parts.stiffnessFactor)),
      patterns_(std::move(parts.patterns)) {
    assertThat(loads.cols() == excitation.size(), "each load pattern has an amplitude");
    assertThat(std::ranges::is_sorted(attached), "the attached unknowns ascend");
    if (!system->motions.empty()) {
        supportForms_ = -(system->supportShapes.transpose() * system->motionPatterns());
    }
    if (const Index signal = system->prestressSignal; signal >= 0) {
        const Index count = supportForms_.rows();
        supportForms_.row(signal).head(count) = supportForms_.col(signal).eval();
        supportForms_(signal, signal) = system->assembly->elements.prestressForm();
    }
}

bool ReducedModel::hasMechanism() const {
    return hasModes() ? (modes.stiffness.array() == 0).any() : !stiffnessFactor_;
}

bool ReducedModel::hasMasslessCoordinate() const {
    return ((hasModes() ? modes.mass : Vector(mass.diagonal())).array() == 0).any();
}

Vector ReducedModel::displacements(const State& state) const {
    Vector unknowns = basis->expand(state.position);
    for (Index k = 0; state.nonlinear && k < state.grownCount(); ++k) {
        unknowns += state.nonlinear->grownPosition[k] * *state.nonlinear->grown[k];
    }
    Vector nodal = system->dofs.toNodes(unknowns);
    if (state.supportMotion.size() > 0) {
        nodal += system->supportDisplacement(state.supportMotion);
    }
    return nodal;
}

double ReducedModel::unknownIn(const State& state, Index unknown) const {
    double value = basis->expandAt(unknown, state.position);
    for (Index k = 0; state.nonlinear && k < state.grownCount(); ++k) {
        value += state.nonlinear->grownPosition[k] * (*state.nonlinear->grown[k])[unknown];
    }
    return value;
}

MemberLaw ReducedModel::lawOf(const State& state) const {
    if (state.nonlinear) {
        return system->law(state.breaks());
    }
    const bool isPrestressed = system->prestressSignal >= 0 && state.supportMotion.size() > 0;
    return {.prestress = isPrestressed ? state.supportMotion[system->prestressSignal] : 0,
            .stiffening = system->stiffening};
}

State ReducedModel::stateWith(const Vector& unknowns, const Vector& rates) const {
    if (basis->isIdentity()) {
        return {.position = unknowns, .velocity = rates, .nonlinear = NonlinearState{}};
    }
    State state{innerProducts(vectors(), unknowns), innerProducts(vectors(), rates)};
    NonlinearState& more = state.nonlinear.emplace();
    Vector left = unknowns - basis->expand(state.position);
    if (enrichment != Enrichment::Growing) {
        state.position = solveStatic(innerProducts(vectors(), system->stiffness * unknowns));
    } else if (left.norm() > 1e-10 * unknowns.norm()) {
        subtractCombinations(left, vectors(), innerProducts(vectors(), left));
        const auto vector = std::make_shared<const Vector>(left.normalized());
        more = {.grown = {vector},
                .grownPosition = Vector::Constant(1, vector->dot(unknowns)),
                .grownVelocity = Vector::Constant(1, vector->dot(rates))};
    }
    return state;
}

Vec3 ReducedModel::displacementOf(int node, const State& state) const {
    const DofLayout& layout = system->layout();
    Vec3 displacement;
    for (int axis = 0; axis < layout.dimension(); ++axis) {
        if (const Index unknown = system->dofs.unknownOf(node, axis); unknown >= 0) {
            displacement = displacement + unknownIn(state, unknown) * system->dofs.axisOf(node, axis);
        }
        if (state.supportMotion.size() > 0) {
            displacement[axis] += system->supportShapes.row(layout.row(node, axis)).dot(state.supportMotion);
        }
    }
    return displacement;
}

NodeMotion ReducedModel::motionOf(int node, const State& state) const {
    const DofLayout& layout = system->layout();
    Vec3 arc;
    for (int axis = layout.firstRotationAxis(); axis < 3; ++axis) {
        if (const Index unknown = system->dofs.unknownOf(node, 3 + axis); unknown >= 0) {
            arc = arc + unknownIn(state, unknown) * system->dofs.axisOf(node, 3 + axis);
        }
        if (state.supportMotion.size() > 0) {
            arc[axis] += system->supportShapes.row(layout.rotationRow(node, axis)).dot(state.supportMotion);
        }
    }
    return {displacementOf(node, state), (1 / layout.arm()) * arc};
}

double ReducedModel::axialForceOf(int bar, const State& state) const {
    return system->assembly->elements.axialForce(
        bar, [&](int node) { return motionOf(node, state.strained()); }, lawOf(state));
}

Vector ReducedModel::netForce(const Vector& load, const Vector& position, const Vector& velocity) const {
    return load - rayleigh.alpha * (mass * velocity) -
           internalForce->force(position + rayleigh.beta * velocity);
}

Loading ReducedModel::loadingAt(const State& state, const Vector& amplitudes) const {
    return state.midway ? *state.midway
                        : Loading{amplitudes, state.position + rayleigh.beta * state.velocity};
}

Vector ReducedModel::unbalanced(const Loading& loading) const {
    Vector force = loads * loading.amplitudes - internalForce->force(loading.strained);
    if (loading.ofJoints.size() > 0) {
        force += attachedRows.transpose() * loading.ofJoints;
    }
    return force;
}

ConstMatrixRef ReducedModel::ofSupports(Form form) const {
    return supportForms_.middleCols(form * supportForms_.rows(), supportForms_.rows());
}

ConstMatrixRef ReducedModel::supportLoads(Form form) const {
    return loads.rightCols(supportForms_.cols())
        .middleCols(form * supportForms_.rows(), supportForms_.rows());
}

double ReducedModel::supportTerms(Form form, const Vector& coordinates, const Vector& supportMotion) const {
    return supportMotion.size() == 0 ? 0
                                     : supportMotion.dot(ofSupports(form) * supportMotion) -
                                           2 * coordinates.dot(supportLoads(form) * supportMotion);
}

double ReducedModel::stiffnessForm(const Vector& coordinates, const Vector& supportMotion) const {
    // Rounding can take the sum below zero when the supports move the truss without straining it.
    return std::max(
        coordinates.dot(stiffness() * coordinates) + supportTerms(Stiffness, coordinates, supportMotion),
        0.0);
}

double ReducedModel::massForm(const Vector& coordinates, const Vector& supportMotion) const {
    return coordinates.dot(mass * coordinates) + supportTerms(Mass, coordinates, supportMotion);
}

double ReducedModel::kineticEnergy(const State& state) const {
    return (state.nonlinear ? state.nonlinear->energies.kinetic
                            : 0.5 * massForm(state.velocity, state.supportRates)) +
           state.linkage.kinetic;
}

double ReducedModel::elasticEnergy(const State& state) const {
    if (state.nonlinear) {
        return state.nonlinear->energies.elastic + state.linkage.elastic;
    }
    const double ofTruss = internalForce->energy(state.position) +
                           0.5 * supportTerms(Stiffness, state.position, state.supportMotion);
    return std::max(ofTruss, 0.0) + state.linkage.elastic;
}

double ReducedModel::supportWork(const State& from, const State& to, double time) const {
    const auto strained = [&](const Vector& before, const Vector& after) -> Vector {
        return 0.5 * (before + after) + rayleigh.beta / time * (after - before);
    };
    const Vector moved = to.supportMotion - from.supportMotion;
    const Vector inertial =
        (to.velocity - from.velocity + rayleigh.alpha * (to.position - from.position)) / time;
    const Vector ownInertial = (to.supportRates - from.supportRates + rayleigh.alpha * moved) / time;
    return moved.dot(ofSupports(Stiffness) * strained(from.supportMotion, to.supportMotion) +
                     ofSupports(Mass) * ownInertial) -
           strained(from.position, to.position).dot(supportLoads(Stiffness) * moved) -
           inertial.dot(supportLoads(Mass) * moved);
}

Vector ReducedModel::solveStatic(const Vector& force) const {
    if (hasModes()) {
        return modes.solveStatic(force);
    }
    return stiffnessFactor_ ? stiffnessFactor_->solve(force) : Matrix::Zero(size(), 1);
}

Matrix ReducedModel::solveStatics(const Matrix& forces) const {
    assertThat(!hasMechanism(), "the stiffness is regular");
    return hasModes() ? Matrix(modes.shapes * modes.stiffness.cwiseInverse().asDiagonal() *
                               (modes.shapes.transpose() * forces).eval())
                      : stiffnessFactor_->solve(forces);
}

Factorisation ReducedModel::factorise(double massFactor, double dampingFactor, double stiffnessFactor) const {
    auto factor =
        Factorisation::ofPositiveDefinite((massFactor + dampingFactor * rayleigh.alpha) * mass +
                                          (stiffnessFactor + dampingFactor * rayleigh.beta) * stiffness());
    if (!factor) {
        throw SolveError("part of the truss has neither mass nor stiffness, so its motion is undefined.");
    }
    return std::move(*factor);
}

std::function<Vector(const Vector&)> ReducedModel::massSolver() const {
    if (!hasModes()) {  // Q would be dense, and as large as the model squared.
        return [factor = factorise(1, 0, 0)](const Vector& force) -> Vector { return factor.solve(force); };
    }
    return [qr = factorQr(mass)](const Vector& force) -> Vector {
        return qr.r.triangularView<Eigen::Upper>().solve((qr.q.transpose() * force).eval());
    };
}

Vector ReducedModel::inertialPart(const Vector& force) const {
    if (!hasModes()) {
        return (Vector(mass.diagonal()).array() > 0).select(force, 0);
    }
    return (modes.mass.array() > 0).all() ? force : Vector(mass * modes.solveInertia(force));
}

Vector ReducedModel::criticalOmegas() const {
    if (hasModes()) {
        return 2 * pi * modes.frequencies();
    }
    // Power iteration finds the highest. It comes from below, so its result is raised by 2%.
    const auto solve = massSolver();
    Vector x = randomMatrix(size(), 1, 1);
    for (int iteration = 0; iteration < 200; ++iteration) {
        x = solve(symmetricTimes(stiffness(), x)).normalized();
    }
    return Vector::Constant(1, 1.02 * std::sqrt(stiffnessForm(x, {}) / massForm(x, {})));
}

State ReducedModel::project(const Vector& nodalDisplacement, const Vector& nodalVelocity) const {
    const DofMap& dofs = system->dofs;
    const Vector elastic =
        dofs.toUnknowns(symmetricTimes(system->internalForce->tangent(), nodalDisplacement)) +
        system->bracing * dofs.toUnknowns(nodalDisplacement);
    if (!hasModes()) {
        return {stiffnessFactor_ ? solveStatic(elastic) : Vector(dofs.toUnknowns(nodalDisplacement)),
                dofs.toUnknowns(nodalVelocity)};
    }
    const SparseMatrix& nodalMass = system->assembly->mass;
    Matrix forces(elastic.size(), 3);
    forces << elastic, dofs.toUnknowns(nodalMass * nodalDisplacement),
        dofs.toUnknowns(nodalMass * nodalVelocity);
    return nearestState(modes, innerProducts(vectors(), forces));
}

State ReducedModel::resized(const State& other) const {
    const auto part = [&](const Matrix& whole) { return whole.topLeftCorner(size(), other.position.size()); };
    Matrix forces(size(), 3);
    forces << part(basis->stiffness) * other.position, part(basis->mass) * other.position,
        part(basis->mass) * other.velocity;
    return nearestState(modes, forces);
}

}  // namespace sway
