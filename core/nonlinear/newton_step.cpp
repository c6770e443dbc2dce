// One step of GeneralisedAlpha, by Newton's method.

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/nonlinear/generalised_alpha.h"

namespace sway {

namespace {

constexpr double spectralRadius = 0.8;  // at an infinite frequency
constexpr double alphaM = (2 * spectralRadius - 1) / (spectralRadius + 1);
constexpr double alphaF = spectralRadius / (spectralRadius + 1);
constexpr double newmarkGamma = 0.5 - alphaM + alphaF;
constexpr double newmarkBeta = 0.25 * (1 - alphaM + alphaF) * (1 - alphaM + alphaF);

/// The rate at the end of a step, of anything that changes by so much in it.
auto endRate(const auto& change, const Vector& firstRate, const Vector& firstAcceleration, double h) {
    constexpr double ratio = newmarkGamma / newmarkBeta;
    return (ratio / h) * change + (1 - ratio) * firstRate + (h * (1 - ratio / 2)) * firstAcceleration;
}

/// The same with the acceleration.
struct EndRates {
    Vector acceleration;
    Vector rate;

    EndRates(const auto& change, const Vector& firstRate, const Vector& firstAcceleration, double h)
        : acceleration((1 / (newmarkBeta * h * h)) * (change - h * firstRate) -
                       (0.5 / newmarkBeta - 1) * firstAcceleration),
          rate(endRate(change, firstRate, firstAcceleration, h)) {}
};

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
        const auto members = std::make_shared<MemberState>();
        Instant to{.time = from_.time + h_,
                   .position = moved(from_.position, change_),
                   .velocity = rates.rate,
                   .acceleration = rates.acceleration,
                   .netForce = (inertia(rates) - carried_) / (1 - alphaF) - ofJoints_,
                   .members = members,
                   .constraints = from_.constraints,
                   .linkage = from_.linkage,
                   .extras = from_.extras,
                   .loose = from_.loose};
        members->deformation = {system(), space().expand(to.position), signals_};
        members->nodalForce = std::move(nodalForce_);
        const Vector nodalChange = system().spinUnknowns.empty()
                                       ? Vector(members->deformation.nodal - from_.members->deformation.nodal)
                                       : Vector(system().dofs.toNodes(change_));
        if (const auto [member, angle] = law().surelyTurnsLessThan(nodalChange, largestTurn)
                                             ? NonlinearForce::Turn{}
                                             : law().largestTurn(nodalChange, breaks());
            !(angle <= largestTurn)) {
            method_.trouble_ = formatted(
                "member {} moves too quickly to follow, as one does if it is loaded and has no mass",
                system().truss().barNumbers()[member]);
            return std::nullopt;
        }
        const Vector& strains = members->deformation.strains;
        parallelInvoke(
            30.0 * static_cast<double>(strains.size()), [&] { addStrainRates(*members); },
            [&] { addEnergiesOfMembers(to.extras.energies, strains); });
        if (linkageStep_) {
            finishLinkage(to, *linkageStep_);
        }
        addOtherEnergies(to);
        return to;
    }

private:
    [[nodiscard]] const System& system() const { return *method_.system_; }
    [[nodiscard]] const NonlinearForce& law() const { return *system().nonlinearForce; }
    [[nodiscard]] Rayleigh rayleigh() const { return method_.dampingAt(from_); }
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

    [[nodiscard]] Vector damped(const Vector& strains) const {
        const MemberState& first = *from_.members;
        return strains + rayleigh().beta * endRate(strains - first.deformation.strains, first.strainRates,
                                                   first.strainAccelerations, h_);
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
                    ? from_.members->stresses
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
            method_.trouble_ = formatted(
                "the structure buckles {}, with little or no mass to slow it",
                placeOfLargest(system(), space.isFull() ? Vector::Unit(system().size(), space.failedUnknown())
                                                        : space.expand(residual_)));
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

    void addStrainRates(MemberState& last) const {
        const MemberState& first = *from_.members;
        EndRates rates(last.deformation.strains - first.deformation.strains, first.strainRates,
                       first.strainAccelerations, h_);
        last.stresses = law().stresses(last.deformation.strains + rayleigh().beta * rates.rate, breaks());
        last.strainRates = std::move(rates.rate);
        last.strainAccelerations = std::move(rates.acceleration);
    }

    /// The sums here and below are by the midpoint rule, as in a linear run.
    void addEnergiesOfMembers(NonlinearState::Energies& sums, const Vector& strains) const {
        sums.elastic = law().energy(strains, breaks());
        if (rayleigh().beta > 0) {
            const Vector stretch = strains - from_.members->deformation.strains;
            const Vector middle = strains - 0.5 * stretch;
            sums.dissipated +=
                stretch.dot(law().stresses(middle + (rayleigh().beta / h_) * stretch, breaks()) -
                            law().stresses(middle, breaks()));
        }
    }

    void addOtherEnergies(Instant& to) const {
        NonlinearState::Energies& sums = to.extras.energies;
        sums.kinetic = 0.5 * to.velocity.dot(space().massTimes(to.velocity));
        sums.dissipated += change_.dot(method_.drag(from_, change_)) / h_;
        double work = change_.dot(method_.load(from_, meanAmplitudes_));
        if (const Index moving = std::ssize(system().motions); moving > 0) {
            work += 0.5 * (from_.members->nodalForce + to.members->nodalForce)
                              .dot(system().supportDisplacement(
                                  (signals_ - excitation_.motions(from_.time)).head(moving)));
        }
        sums.work += work;
        const auto accountedFor = [](const Instant& at) {
            const NonlinearState::Energies& own = at.extras.energies;
            return own.kinetic + own.elastic + own.dissipated + at.linkage.kinetic + at.linkage.elastic +
                   at.linkage.dissipated - at.linkage.work;
        };
        sums.integrator += work - (accountedFor(to) - accountedFor(from_));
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
