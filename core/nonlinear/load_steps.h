#pragma once

#include "core/nonlinear/static_equations.h"

namespace sway {

/// A stable equilibrium, and what happened on the way to it.
struct LoadedState {
    StaticPoint point;
    std::optional<double> snappedAt;  ///< It passed its first limit point at this factor on the loads.
    std::optional<double> buckledAt;  ///< Its path branched there, and it took one of the stable branches.

    /// Says those things, and which members broke.
    [[nodiscard]] Warnings describe(const Truss& truss) const;
};

struct LoadStepOptions {
    bool breaking = true;  ///< A member breaks at its strength.
    bool endsAtCriticalPoint =
        false;  ///< The loads rise no further once the structure has snapped or buckled.
};

/// Finds stable equilibria of StaticEquations that are `definite`.
///
/// It raises the loads in steps, with Newton's method in each. A step is taken only if the tangent stays
/// positive and the answer is near its prediction, so that it cannot leap over a limit point unseen. Where
/// even a tiny step fails, the structure goes downhill to the next stable shape, as it would in a viscous
/// fluid.
class LoadStepper {
public:
    explicit LoadStepper(StaticEquations& equations) : equations_(&equations) {}

    /// Raises the loads from zero to their full size. Throws MechanismError if nothing holds the structure,
    /// and SolveError if no equilibrium is found.
    LoadedState raiseLoads(LoadStepOptions options);

    /// Goes downhill from `point` under this factor, by Newton's method damped in the manner of Levenberg and
    /// Marquardt.
    StaticPoint settle(StaticPoint point, double factor);

private:
    std::optional<StaticPoint> follow(StaticPoint point, double factor, bool mustBeSmooth);

    /// Factorises the tangent with no more shift than a loose part needs, and returns whether it is positive.
    bool factorIfStable(const StaticPoint& point);

    /// A small move along the mode in which a stationary point is unstable.
    [[nodiscard]] Vector wayDown(const StaticPoint& point, const Vector& lastChange) const;

    /// Goes on to `factor` where follow() cannot, and notes why it could not.
    void passCriticalPoint(LoadedState& state, double factor);

    void breakOverloaded(StaticPoint& point);

    StaticEquations* equations_;
    double shift_ = 0;          ///< That of the last factorIfStable().
    bool metUnstable_ = false;  ///< The last settle() passed shapes that are not stable.
    bool wasNudged_ = false;    ///< One of them was an equilibrium.
};

/// The members whose force is furthest past their strength, and that force as a multiple of it. Several share
/// that place only by symmetry.
struct Overload {
    double ratio = 0;
    std::vector<int> members;
};

Overload overloadOf(const System& system, const Vector& strains, const SharedBreaks& breaks);

/// The equilibrium of a nonlinear model under these amplitudes of its loads and values of its prescribed
/// motions.
LoadedState loadedStateOf(const CoupledModel& model, const Vector& amplitudes, const Vector& signals,
                          LoadStepOptions options = {});

}  // namespace sway
