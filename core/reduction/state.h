#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/elements/member_law.h"
#include "core/linalg/matrix.h"
#include "core/model/linkage_state.h"

namespace sway {

/// What acts on the truss at one instant at which the reduced equations hold.
struct Loading {
    Vector amplitudes;  ///< The factors a on the load patterns.
    Vector strained;    ///< v + βv̇, at which the internal force includes its damping.
    Vector ofJoints;    ///< Their forces on the attached unknowns, less the System's bracing; or empty.
};

struct State;

/// What the state of a nonlinear run has beside its coordinates.
struct NonlinearState {
    SharedBreaks breaks;

    /// The run has added these vectors to its basis. They are in the unknowns, and orthonormal to all before.
    std::vector<std::shared_ptr<const Vector>> grown;
    Vector grownPosition;
    Vector grownVelocity;

    /// They leave out the bodies and the joints.
    struct Energies {
        double kinetic = 0;
        double elastic = 0;
        // These four are sums over the run.
        double work = 0;
        double dissipated = 0;
        double broken = 0;      ///< It was in members when they broke.
        double integrator = 0;  ///< What the rest leaves unexplained, the integrator has taken.
    } energies;

    /// How well a reduced basis serves.
    struct Indicator {
        double residual = 0;         ///< rᵀK₀⁻¹r
        double reference = 0;        ///< The recent peak of Σ (N − N_rest)²/k.
        double checked = 0;          ///< The full tangent was last factorised at this reference.
        bool isAtLimit = false;      ///< The basis would have grown, and could not.
        bool hidesBuckling = false;  ///< The full tangent has not been positive.
    } indicator;

    /// A state between two steps lies on the straight line between them, which shortens a member that turns.
    /// So its forces are those of the nearer step. This is null at a step.
    std::shared_ptr<const State> nearestStep;
};

/// The motion at one instant: coordinates v in a basis, their rates, and what moves beside them.
struct State {
    Vector position;
    Vector velocity;
    Vector supportMotion;  ///< The signals s of the moving supports. Empty means that all are zero.
    Vector supportRates;
    LinkageState linkage;
    /// With joints, the equations hold in the middle of a step. This is the middle of the last one.
    std::optional<Loading> midway;

    std::optional<NonlinearState> nonlinear;

    /// A state with the velocities in place of the displacements.
    [[nodiscard]] State rates() const {
        State rates{.position = velocity, .supportMotion = supportRates};
        if (nonlinear) {
            rates.nonlinear = {.grown = nonlinear->grown, .grownPosition = nonlinear->grownVelocity};
        }
        return rates;
    }

    /// The state that has this one's forces.
    [[nodiscard]] const State& strained() const {
        return nonlinear && nonlinear->nearestStep ? *nonlinear->nearestStep : *this;
    }

    [[nodiscard]] SharedBreaks breaks() const { return nonlinear ? nonlinear->breaks : nullptr; }
    [[nodiscard]] Index grownCount() const { return nonlinear ? std::ssize(nonlinear->grown) : 0; }
};

}  // namespace sway
