#include "core/nonlinear/generalised_alpha.h"

#include <algorithm>

#include "core/base/text.h"

namespace sway {

namespace {

constexpr double spectralRadius = 0.8;  // at an infinite frequency
constexpr double alphaM = (2 * spectralRadius - 1) / (spectralRadius + 1);
constexpr double alphaF = spectralRadius / (spectralRadius + 1);
constexpr double newmarkGamma = 0.5 - alphaM + alphaF;
constexpr double newmarkBeta = 0.25 * (1 - alphaM + alphaF) * (1 - alphaM + alphaF);

/// The rate and the acceleration at the end of a step, of anything that changes by so much in it.
struct EndRates {
    Vector acceleration;
    Vector rate;

    EndRates(const Vector& change, const Vector& firstRate, const Vector& firstAcceleration, double h)
        : acceleration((change - h * firstRate) / (newmarkBeta * h * h) -
                       (0.5 / newmarkBeta - 1) * firstAcceleration),
          rate(firstRate + h * ((1 - newmarkGamma) * firstAcceleration + newmarkGamma * acceleration)) {}
};

Vector joinedWith(const Vector& own, const Vector& grown) {
    Vector all(own.size() + grown.size());
    all << own, grown;
    return all;
}

/// Rayleigh's α suits the frequencies of the whole structure. What is left after a break may swing far more
/// slowly, and α would make it creep. So β takes over the ratio at the first frequency, where ω² = α/10β. An
/// α on its own is a drag, and stays.
Rayleigh dampingAfter(const SharedBreaks& breaks, const Rayleigh& whole) {
    return breaks && whole.alpha > 0 && whole.beta > 0 ? Rayleigh{.beta = 11 * whole.beta} : whole;
}

}  // namespace

/// One try at one step.
class GeneralisedAlpha::Attempt {
public:
    Attempt(GeneralisedAlpha& method, const Instant& from, const Excitation& excitation, double h)
        : method_(method),
          from_(from),
          excitation_(excitation),
          h_(h),
          signals_(excitation.motions(from.time + h)),
          massFactor_((1 - alphaM) / ((1 - alphaF) * newmarkBeta * h * h) +
                      rayleigh().alpha * newmarkGamma / (newmarkBeta * h)),
          lastLoad_(method.load(from, excitation.amplitudes(from.time + h))),
          meanAmplitudes_(0.5 * (excitation.amplitudes(from.time) + excitation.amplitudes(from.time + h))),
          carried_(alphaF * from.netForce),
          isLinked_(method.model_->isCoupled() || (excitation.pull && !method.model_->attached.empty())) {
        if (const Vector missed = excitation.missedMean(from.time, h); missed.size() > 0) {
            meanAmplitudes_ += missed;
            carried_ += method.load(from, missed);
        }
        if (isLinked_ && excitation.pull) {
            mouse_ = method.mouse_.condensed(*excitation.pull, from.constraints.pose,
                                             method.stateOf(from, excitation), h);
        }
    }

    /// With `fresh`, every iteration has its own tangent.
    bool converge(bool fresh) {
        constexpr int mostIterations = 16;
        // A reduced run is off by its basis's error, so it need not solve its steps as closely.
        const double tolerance = space().isFull() ? 1e-5 : 1e-3;
        predict();
        bool renews = fresh || method_.freshSteps_ > 0 || method_.factoredStep_ != h_;
        double before = 0;
        for (int iteration = 0; iteration < mostIterations; ++iteration) {
            ProgressScope::report("Integrating");
            evaluate();
            if ((renews && !renewTangent(iteration)) || !correct()) {
                return false;
            }
            const double whole = massFactor_ * change_.dot(space().massTimes(change_)) +
                                 std::abs(change_.dot(netForce_ - from_.netForce));
            const double allowed = tolerance * tolerance * whole + roundingEnergy(system(), now_.nodal) +
                                   1e-24 * from_.extras.energies.elastic;
            double left = 1;  // The part of this correction that the next would be.
            if (iteration > 0) {
                const double ratio = std::sqrt(correctionEnergy_ / before);
                left = ratio < 0.5 ? ratio / (1 - ratio) : 1;
                method_.contraction_ = iteration == 1 ? std::max(left, 1e-6) : method_.contraction_;
                renews = fresh || ratio > 0.1 || iteration == 3;
            } else if (correctionEnergy_ < (space().isFull() ? 1e-3 : 2e-2) * whole && !isRough()) {
                // It ages, and so is measured again.
                left = method_.contraction_ = std::pow(method_.contraction_, space().isFull() ? 0.9 : 0.97);
                renews = false;
            } else {
                renews = fresh;
            }
            if (left * left * correctionEnergy_ <= allowed && (!isRough() || correctionEnergy_ <= allowed)) {
                return true;
            }
            if (renews && !fresh) {
                method_.freshSteps_ = 4;
            }
            before = correctionEnergy_;
        }
        method_.trouble_ =
            "the forces did not come into balance " + placeOfLargest(system(), space().expand(residual_));
        return false;
    }

    std::optional<Instant> finish() {
        constexpr double largestTurn = 0.25;
        const EndRates rates(change_, from_.velocity, from_.acceleration, h_);
        Instant to{.time = from_.time + h_,
                   .position = moved(from_.position, change_),
                   .velocity = rates.rate,
                   .acceleration = rates.acceleration,
                   .netForce = (inertia(rates) - carried_) / (1 - alphaF) - ofJoints_,
                   .nodalForce = std::move(nodalForce_),
                   .constraints = from_.constraints,
                   .linkage = from_.linkage,
                   .extras = from_.extras,
                   .loose = from_.loose};
        to.deformation = {system(), space().expand(to.position), signals_};
        const Vector nodalChange = system().spinUnknowns.empty()
                                       ? Vector(to.deformation.nodal - from_.deformation.nodal)
                                       : Vector(system().dofs.toNodes(change_));
        if (const auto [member, angle] = law().surelyTurnsLessThan(nodalChange, largestTurn)
                                             ? NonlinearForce::Turn{}
                                             : law().largestTurn(nodalChange, breaks());
            !(angle <= largestTurn)) {
            method_.trouble_ =
                formatted("member {} moves too quickly to follow", system().truss().barNumbers()[member]);
            return std::nullopt;
        }
        EndRates ofStrains = strainRatesAt(to.deformation.strains);
        to.stresses = law().stresses(to.deformation.strains + rayleigh().beta * ofStrains.rate, breaks());
        to.strainRates = std::move(ofStrains.rate);
        to.strainAccelerations = std::move(ofStrains.acceleration);
        if (linkageStep_) {
            finishLinkage(to, *linkageStep_);
        }
        addEnergies(to);
        return to;
    }

private:
    [[nodiscard]] const System& system() const { return *method_.system_; }
    [[nodiscard]] const NonlinearForce& law() const { return *system().nonlinearForce; }
    [[nodiscard]] Rayleigh rayleigh() const { return dampingAfter(breaks(), method_.model_->rayleigh); }
    [[nodiscard]] const Subspace& space() const { return method_.space_; }
    [[nodiscard]] const SharedBreaks& breaks() const { return from_.extras.breaks; }

    /// Whether the force has corners, so that one correction says nothing of the next.
    [[nodiscard]] bool isRough() const { return hasCables_ || isLinked_; }

    [[nodiscard]] Vector moved(const Vector& coordinates, const Vector& change) const {
        return space().isFull() ? system().moved(coordinates, change) : Vector(coordinates + change);
    }

    [[nodiscard]] Vector inertia(const EndRates& rates) const {
        return space().massTimes((1 - alphaM) * rates.acceleration + alphaM * from_.acceleration);
    }

    [[nodiscard]] EndRates strainRatesAt(const Vector& strains) const {
        return {strains - from_.deformation.strains, from_.strainRates, from_.strainAccelerations, h_};
    }

    [[nodiscard]] Vector damped(const Vector& strains) const {
        return rayleigh().beta > 0 ? Vector(strains + rayleigh().beta * strainRatesAt(strains).rate)
                                   : strains;
    }

    /// A sudden load gives stiff parts accelerations that last for only a small part of the step.
    void predict() {
        change_ = h_ * from_.velocity;
        if (const Vector more = (h_ * h_ / 2) * from_.acceleration; more.norm() < 0.5 * change_.norm()) {
            change_ += more;
        }
        ofJoints_ = Vector::Zero(change_.size());
    }

    void evaluate() {
        earlier_ = std::exchange(now_, {system(), space().expand(moved(from_.position, change_)), signals_});
        strains_ = damped(now_.strains);
        nodalForce_ = law().force(now_.nodal, law().stresses(strains_, breaks()));
        const EndRates rates(change_, from_.velocity, from_.acceleration, h_);
        netForce_ = lastLoad_ - space().project(system().dofs.toUnknowns(nodalForce_)) -
                    method_.drag(from_, rates.rate);
        residual_ = netForce_ + (carried_ - inertia(rates)) / (1 - alphaF);
    }

    /// See StaticPoint::predictedStrains for the stresses that it takes.
    bool renewTangent(int iteration) {
        Subspace& space = method_.space_;
        const double factor = 1 + rayleigh().beta * newmarkGamma / (newmarkBeta * h_);
        const bool isAtHand =
            !space.isFull() && !method_.hasAssembled_ && iteration == 0 && method_.freshSteps_ == 0;
        if (isAtHand) {
            space.setTangentOfRest(factor);
        } else {
            const Vector stresses =
                iteration == 0
                    ? from_.stresses
                    : law().stresses(
                          damped(earlier_.strains +
                                 law().strainChanges(earlier_.nodal,
                                                     system().dofs.toNodes(space.expand(correction_)))),
                          breaks());
            space.setTangent(
                system().dofs.eliminate(law().tangent(now_.nodal, {strains_, stresses, factor, breaks()})));
            method_.hasAssembled_ = true;
        }
        method_.bracingFactor_ = isAtHand ? factor : 1;
        method_.factoredStep_ = 0;
        method_.condensed_.reset();
        if (!space.factor(massFactor_, 1e-14) && !space.factor(massFactor_, 1e-10)) {
            method_.trouble_ = "the structure buckles where it has no mass to slow it, or very little";
            return false;
        }
        method_.factoredStep_ = h_;
        return true;
    }

    bool correct() {
        correction_ = space().solve(residual_);
        if (isLinked_ && !correctWithLinkage()) {
            return false;
        }
        correctionEnergy_ = std::abs(correction_.dot(residual_ + ofJoints_));
        change_ = moved(change_, correction_);
        if (!std::isfinite(correctionEnergy_)) {
            method_.trouble_ = "the forces grew too large to compute with " +
                               placeOfLargest(system(), space().expand(residual_));
        }
        return std::isfinite(correctionEnergy_);
    }

    bool correctWithLinkage() {
        const Coupling& coupling = method_.model_->coupling;
        const SparseMatrix& toInterface = space().toInterface();
        if (!method_.condensed_) {
            method_.condensed_.emplace(toInterface,
                                       [&](const Matrix& forces) { return space().solve(forces); });
        }
        const Condensed& truss = *method_.condensed_;
        const Matrix bracing = method_.bracingFactor_ * coupling.bracing;
        const Vector sofar = toInterface * change_;
        const Vector predicted = sofar + toInterface * correction_;
        CondensedSystem condensed = coupling.condensedSystem(
            (1 - alphaF) * (truss.stiffness - bracing),
            (1 - alphaF) * (truss.stiffness * predicted - bracing * sofar), meanAmplitudes_);
        weights_ = condensed.force.tail(coupling.linkage.size() - sofar.size());
        if (mouse_.force.size() > 0) {
            condensed.stiffness += mouse_.stiffness;
            condensed.force += mouse_.force;
        }
        Vector gaps;
        linkageStep_ = takeStep(coupling.linkage, *method_.solver_, from_.constraints, condensed, h_,
                                signals_, excitation_.motionRates(from_.time + h_), gaps);
        if (!linkageStep_) {
            method_.trouble_ =
                "the joints did not converge; look for joints that lock or contradict each other";
            return false;
        }
        const Vector move = linkageStep_->move.head(sofar.size());
        correction_ += truss.shapes * (move - predicted);
        ofJoints_ =
            toInterface.transpose() * (truss.stiffness * (move - predicted) - bracing * (move - sofar));
        return true;
    }

    void finishLinkage(Instant& to, LinkageStep& step) {
        const Index z = space().toInterface().rows();
        if (method_.condensed_) {
            to.velocity += method_.condensed_->shapes * step.velocityJump.head(z);
        }
        to.constraints = std::move(step.end);
        to.constraints.pose.trussRate = space().toInterface() * to.velocity;
        const double ofMouse =
            mouse_.force.size() > 0 ? step.move.dot(mouse_.force - mouse_.stiffness * step.move) : 0;
        method_.describeLinkage(to, step.work + weights_.dot(step.move.tail(weights_.size())) + ofMouse,
                                step.dissipated);
    }

    /// The sums are by the midpoint rule, as in a linear run.
    void addEnergies(Instant& to) const {
        double work = change_.dot(method_.load(from_, meanAmplitudes_));
        if (const Index moving = std::ssize(system().motions); moving > 0) {
            work += 0.5 * (from_.nodalForce + to.nodalForce)
                              .dot(system().supportDisplacement(
                                  (signals_ - excitation_.motions(from_.time)).head(moving)));
        }
        double dissipated = change_.dot(method_.drag(from_, change_)) / h_;
        if (rayleigh().beta > 0) {
            const Vector stretch = to.deformation.strains - from_.deformation.strains;
            const Vector middle = from_.deformation.strains + 0.5 * stretch;
            dissipated += stretch.dot(law().stresses(middle + (rayleigh().beta / h_) * stretch, breaks()) -
                                      law().stresses(middle, breaks()));
        }
        NonlinearState::Energies& sums = to.extras.energies;
        sums.kinetic = 0.5 * to.velocity.dot(space().massTimes(to.velocity));
        sums.elastic = law().energy(to.deformation.strains, breaks());
        sums.work += work;
        sums.dissipated += dissipated;
        const auto heldIn = [](const Instant& at) {
            return at.extras.energies.kinetic + at.extras.energies.elastic + at.linkage.kinetic +
                   at.linkage.elastic + at.linkage.dissipated - at.linkage.work;
        };
        sums.integrator += work - dissipated - (heldIn(to) - heldIn(from_));
    }

    GeneralisedAlpha& method_;
    const Instant& from_;
    const Excitation& excitation_;
    double h_;
    Vector signals_;
    double massFactor_;
    Vector lastLoad_;
    Vector meanAmplitudes_;
    Vector carried_;  ///< α_f n₀, and any pulse that falls between the ends of the step.
    bool isLinked_;
    bool hasCables_ = system().assembly->elements.hasCables();
    CondensedSystem mouse_;

    Vector change_;  ///< x₁ − x₀
    Deformation now_;
    Deformation earlier_;
    Vector strains_;  ///< ε + β ε̇
    Vector nodalForce_;
    Vector netForce_;
    Vector residual_;
    Vector correction_;
    double correctionEnergy_ = 0;
    Vector ofJoints_;  ///< Their mean force, over 1 − α_f.
    Vector weights_;
    std::optional<LinkageStep> linkageStep_;
};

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
    return dampingAfter(instant.extras.breaks, model_->rayleigh).alpha *
           space_.massTimes(isHeld.size() > 0 ? Vector(velocity.cwiseProduct(isHeld)) : velocity);
}

Vector GeneralisedAlpha::jointForces(const LinkageState& linkage) const {
    Vector forces = Vector::Zero(system_->size());
    if (!linkage.joints.empty() && !model_->attached.empty()) {
        forces(model_->attached) =
            model_->coupling.forcesOnTruss(*model_, linkage, Vector::Zero(model_->linkage().trussSize()));
    }
    return forces;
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
            (space_.massTimes(instant.acceleration) - space_.project(jointForces(instant.linkage)))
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
    for (std::size_t joint = 0; joint < loaded.size();
         ++joint) {  // They keep their loads until the first step.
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
    instant.deformation = {*system_, space_.expand(instant.position), excitation.motions(time)};
    const Vector ofSupports =
        system_->supportDisplacement(excitation.motionRates(time).head(std::ssize(system_->motions)));
    instant.strainRates = law.strainChanges(
        instant.deformation.nodal, system_->dofs.toNodes(space_.expand(instant.velocity)) + ofSupports);
    instant.stresses = law.stresses(
        instant.deformation.strains + dampingAfter(given.breaks, model_->rayleigh).beta * instant.strainRates,
        given.breaks);
    instant.nodalForce = law.force(instant.deformation.nodal, instant.stresses);
    const Vector ofJoints = jointForces(instant.linkage);
    instant.acceleration =
        space_.acceleration(load(instant, excitation.amplitudes(time)) - drag(instant, instant.velocity) +
                            space_.project(ofJoints - system_->dofs.toUnknowns(instant.nodalForce)));
    instant.netForce = space_.massTimes(instant.acceleration) - space_.project(ofJoints);
    // They count for a hundredth in the next rates. After a sudden load, those of stiff parts are so large
    // that their damping would still throw the step far off.
    instant.strainAccelerations = Vector::Zero(instant.strainRates.size());
    instant.extras.energies.kinetic = 0.5 * instant.velocity.dot(space_.massTimes(instant.velocity));
    instant.extras.energies.elastic = law.energy(instant.deformation.strains, given.breaks);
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

std::optional<Instant> GeneralisedAlpha::step(const Instant& from, const Excitation& excitation, double h) {
    // The tangent of a small model costs little more than its force.
    const bool isSmall = system_->size() <= 300;
    freshSteps_ = std::max(0, freshSteps_ - 1);
    for (const bool fresh : {isSmall, true}) {
        if (Attempt attempt(*this, from, excitation, h); attempt.converge(fresh)) {
            return attempt.finish();
        }
        if (fresh) {
            break;
        }
        freshSteps_ = 8;
    }
    return std::nullopt;
}

}  // namespace sway
