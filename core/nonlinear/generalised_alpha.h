#pragma once

#include <optional>

#include "core/constraints/linkage_step.h"
#include "core/constraints/mouse_spring.h"
#include "core/nonlinear/loose_parts.h"
#include "core/nonlinear/subspace.h"

namespace sway {

/// The part of an instant that grows with the model, even in a reduced run.
struct MemberState {
    Deformation deformation;
    Vector strainRates;
    Vector strainAccelerations;
    Vector stresses;    ///< They include the damping.
    Vector nodalForce;  ///< The force of those stresses.
};

/// All that a step of a nonlinear run goes on from. The vectors are in the coordinates of a Subspace.
struct Instant {
    double time = 0;
    Vector position;
    Vector velocity;
    Vector acceleration;
    Vector netForce;  ///< n = g − f − αMv, without the joints' forces.
    std::shared_ptr<const MemberState> members;
    ConstraintState constraints;
    LinkageState linkage;
    NonlinearState extras;  ///< Its grown vectors and their coordinates are left out.
    std::shared_ptr<const LooseParts> loose;
};

/// The generalised-α method of Chung and Hulbert, with Newton's method in each step:
///
///     M ((1 − αₘ) a₁ + αₘ a₀) = (1 − α_f) n₁ + α_f n₀ + (the mean force of the joints),
///
/// with Newmark's formulas for x₁ and v₁. It is of second order, and takes a fifth of the amplitude of the
/// highest frequencies in each step. Without that, stiff members that turn would gain energy until the run
/// blew up.
///
/// The strains have rates of their own by the same formulas, which the damping β acts on. So a rigid motion
/// is not damped at all. Bodies and joints take their own step, against the tangent condensed onto their
/// nodes.
class GeneralisedAlpha {
public:
    /// The model must outlive it.
    GeneralisedAlpha(const CoupledModel& model, const Subspace::Vectors& grown);

    [[nodiscard]] const Subspace& space() const { return space_; }

    /// Adds a vector to the subspace, and fits `instant` to that. Returns false if it cannot.
    bool grow(const Vector& vector, Instant& instant);

    /// Gives an instant zeros for the vectors that were added since.
    void fitToSpace(Instant& instant) const;

    /// Closes the joints, and finds the accelerations and the energies of a state.
    Instant start(const State& state, const Excitation& excitation, double time);

    [[nodiscard]] State stateOf(const Instant& instant, const Excitation& excitation) const;

    /// Returns nothing if Newton's method does not converge, or if a member would turn too far.
    std::optional<Instant> step(const Instant& from, const Excitation& excitation, double h);

    /// Says where the last step failed.
    [[nodiscard]] const std::string& trouble() const { return trouble_; }

private:
    class Attempt;  ///< It is in newton_step.cpp.

    void closeJoints(Instant& instant, const Excitation& excitation);
    void describeLinkage(Instant& instant, double work, double dissipated) const;

    [[nodiscard]] Rayleigh dampingAt(const Instant& instant) const {
        return instant.extras.breaks ? model_->rayleigh.afterBreak() : model_->rayleigh;
    }

    /// The load g in the coordinates, and the damping force αMv.
    [[nodiscard]] Vector load(const Instant& instant, const Vector& amplitudes) const;
    [[nodiscard]] Vector drag(const Instant& instant, const Vector& velocity) const;

    const CoupledModel* model_;
    const System* system_;
    Subspace space_;
    std::unique_ptr<Solver> solver_;
    MouseSpring mouse_;
    std::string trouble_;

    // The factorised tangent serves for as long as Newton's method converges quickly with it.
    double factoredStep_ = 0;   ///< It is 0 if there is none.
    double bracingFactor_ = 1;  ///< It has so many times the system's bracing.
    std::optional<Condensed> condensed_;
    int freshSteps_ = 0;      ///< So many more steps start with a new one.
    double contraction_ = 1;  ///< The part of a correction that is thought to be left after it.
    bool hasAssembled_ = false;
};

}  // namespace sway
