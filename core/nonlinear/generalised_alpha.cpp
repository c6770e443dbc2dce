#include "core/nonlinear/generalised_alpha.h"

namespace sway {

namespace {

Vector joinedWith(const Vector& own, const Vector& grown) {
    Vector all(own.size() + grown.size());
    all << own, grown;
    return all;
}

}  // namespace

GeneralisedAlpha::GeneralisedAlpha(const CoupledModel& model, const Subspace::Vectors& grown)
    : model_(&model),
      system_(model.system.get()),
      space_(model, grown),
      solver_(makeSolver(model.linkage(), model.coupling.method, model.coupling.rate)),
      mouse_(model) {}

Vector GeneralisedAlpha::load(const Instant& instant, const Vector& amplitudes) const {
    const Vector all = space_.load(amplitudes);
    return instant.loose->takesLoads.size() > 0 ? Vector(all.cwiseProduct(instant.loose->takesLoads)) : all;
}

Vector GeneralisedAlpha::drag(const Instant& instant, const Vector& velocity) const {
    const Vector& isHeld = instant.loose->isHeld;
    return dampingAt(instant).alpha *
           space_.massTimes(isHeld.size() > 0 ? Vector(velocity.cwiseProduct(isHeld)) : velocity);
}

bool GeneralisedAlpha::grow(const Vector& vector, Instant& instant) {
    if (!space_.grow(vector)) {
        return false;
    }
    fitToSpace(instant);
    factoredStep_ = 0;
    return true;
}

void GeneralisedAlpha::fitToSpace(Instant& instant) const {
    if (const Index added = space_.size() - instant.position.size(); added > 0) {
        for (Vector* values :
             {&instant.position, &instant.velocity, &instant.acceleration, &instant.netForce}) {
            values->conservativeResizeLike(Vector::Zero(space_.size()));
        }
        instant.netForce.tail(added) =
            (space_.massTimes(instant.acceleration) - space_.project(jointForces(*model_, instant.linkage)))
                .tail(added);
    }
}

/// The coupling describes a linear truss, whose bracing it takes out again. A nonlinear force has none.
void GeneralisedAlpha::describeLinkage(Instant& instant, double work, double dissipated) const {
    const Coupling& coupling = model_->coupling;
    const Vector& z = instant.constraints.pose.truss;
    LinkageState now =
        coupling.describe(instant.constraints, solver_->storedEnergy(instant.constraints.rows.values));
    now.elastic += z.size() > 0 ? 0.5 * z.dot(coupling.bracing * z) : 0;
    now.work = instant.linkage.work + work;
    now.dissipated = instant.linkage.dissipated + dissipated;
    instant.linkage = std::move(now);
}

/// It moves the bodies and the nodes as a sudden blow would. The stiffness of the rest state spreads that
/// over the truss.
void GeneralisedAlpha::closeJoints(Instant& instant, const Excitation& excitation) {
    const Linkage& linkage = model_->linkage();
    const SparseMatrix& toInterface = space_.toInterface();
    Pose pose = poseOf(*model_,
                       {instant.position.head(model_->size()),
                        instant.velocity.head(model_->size()),
                        {},
                        {},
                        instant.linkage},
                       excitation.motions(instant.time));
    pose.truss = toInterface * instant.position;
    pose.trussRate = toInterface * instant.velocity;
    instant.constraints = constraintStateAt(linkage, pose);
    const bool isOpen = !solver_->isSoft() &&
                        linkage.violation(instant.constraints.rows.values) > 1e-13 * linkage.extentOf(pose);
    const Vector rates = excitation.motionRates(instant.time);
    if (isOpen || largestOf(constraintVelocities(linkage, instant.constraints, rates)) > 0) {
        const double massFactor = 1e4 * model_->coupling.rate;
        const Factorisation blow = model_->factorise(massFactor, 0, 1);
        const Condensed truss(model_->coupling.toInterface,
                              [&](const Matrix& forces) { return blow.solve(forces); });
        CondensedSystem masses = model_->coupling.condensedSystem(
            truss.stiffness, Vector::Zero(pose.truss.size()), Vector::Zero(excitation.size()));
        masses.stiffness += massFactor * linkage.massMatrix(pose.bodies);
        if (isOpen) {
            instant.constraints = assembled(linkage, pose, masses);
            instant.position.head(model_->size()) +=
                truss.shapes * (instant.constraints.pose.truss - pose.truss);
        }
        const Vector change = velocityProjection(linkage, instant.constraints, masses.stiffness,
                                                 constraintVelocities(linkage, instant.constraints, rates));
        linkage.setVelocities(instant.constraints.pose,
                              linkage.velocities(instant.constraints.pose) + change);
        instant.velocity.head(model_->size()) += truss.shapes * change.head(pose.truss.size());
    }
    const std::vector<JointState> loaded = instant.linkage.joints;
    describeLinkage(instant, 0, 0);
    // The joints keep their loads until the first step.
    for (std::size_t joint = 0; joint < loaded.size(); ++joint) {
        const Vec3 angles = instant.linkage.joints[joint].angles;
        instant.linkage.joints[joint] = loaded[joint];
        instant.linkage.joints[joint].angles = angles;
    }
}

Instant GeneralisedAlpha::start(const State& state, const Excitation& excitation, double time) {
    const NonlinearForce& law = *system_->nonlinearForce;
    const NonlinearState given = state.nonlinear.value_or(NonlinearState{});
    Instant instant{
        .time = time,
        .position = joinedWith(state.position, given.grownPosition),
        .velocity = joinedWith(state.velocity, given.grownVelocity),
        .linkage = state.linkage,
        .extras = {.breaks = given.breaks, .energies = given.energies, .indicator = given.indicator},
        .loose = std::make_shared<LooseParts>(*model_, given.breaks)};
    closeJoints(instant, excitation);
    const auto members = std::make_shared<MemberState>();
    instant.members = members;
    const auto& [unknowns, nodal, strains] =
        members->deformation = {*system_, space_.expand(instant.position), excitation.motions(time)};
    const Vector ofSupports =
        system_->supportDisplacement(excitation.motionRates(time).head(std::ssize(system_->motions)));
    members->strainRates =
        law.strainChanges(nodal, system_->dofs.toNodes(space_.expand(instant.velocity)) + ofSupports);
    members->stresses = law.stresses(strains + dampingAt(instant).beta * members->strainRates, given.breaks);
    members->nodalForce = law.force(nodal, members->stresses);
    const Vector ofJoints = jointForces(*model_, instant.linkage);
    instant.acceleration =
        space_.acceleration(load(instant, excitation.amplitudes(time)) - drag(instant, instant.velocity) +
                            space_.project(ofJoints - system_->dofs.toUnknowns(members->nodalForce)));
    instant.netForce = space_.massTimes(instant.acceleration) - space_.project(ofJoints);
    // They count for a hundredth in the next rates. After a sudden load, those of stiff parts are so large
    // that their damping would still throw the step far off.
    members->strainAccelerations = Vector::Zero(strains.size());
    instant.extras.energies.kinetic = 0.5 * instant.velocity.dot(space_.massTimes(instant.velocity));
    instant.extras.energies.elastic = law.energy(strains, given.breaks);
    if (!instant.acceleration.allFinite()) {
        throw SolveError("the motion is too large to compute with; check the units.");
    }
    factoredStep_ = 0;
    return instant;
}

State GeneralisedAlpha::stateOf(const Instant& instant, const Excitation& excitation) const {
    const Index own = model_->size();
    const Index moving = std::ssize(system_->motions);
    State state{instant.position.head(own), instant.velocity.head(own),
                excitation.motions(instant.time).head(moving),
                excitation.motionRates(instant.time).head(moving), instant.linkage};
    NonlinearState& extras = state.nonlinear.emplace(instant.extras);
    extras.grownPosition = instant.position.tail(instant.position.size() - own);
    extras.grownVelocity = instant.velocity.tail(instant.velocity.size() - own);
    extras.grown.assign(space_.grown().begin(), space_.grown().begin() + extras.grownPosition.size());
    return state;
}

}  // namespace sway
