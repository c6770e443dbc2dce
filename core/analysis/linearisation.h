#pragma once

#include "core/analysis/structure.h"
#include "core/constraints/coupling.h"

// These give a structure the stiffness that it has under load. Of their `linkage` they read the model, the
// bodies, the joints and the constraint settings.
namespace sway {

/// The full model under loads without their turbulence. It has no modes, and so costs little at any size.
std::shared_ptr<const CoupledModel> staticModelOf(const SharedStructure& structure, const Scene& linkage,
                                                  Loads loads);

/// The axial force in each piece by linear theory. A force that is only rounding is 0.
struct PieceForces {
    Vector ofPrestress;
    Vector ofLoads;
    Vector displacements;  ///< Those of the loads.
};

/// A prestress may hold what would otherwise be a
/// mechanism. Throws MechanismError.
PieceForces pieceForcesOf(const SharedStructure& linear, const Scene& linkage, const Loads& loads,
                          SignalLevel level = SignalLevel::One);

/// The structure with K + K_G of these forces. It has no factorisation unless that is positive.
Structure withGeometricStiffness(const Structure& linear, const Vector& pieceForces);

/// The structure has buckled, so that it has no linear response.
class BucklingError : public SolveError {
public:
    using SolveError::SolveError;
};

/// The structure of stiffened geometry. Throws BucklingError.
Structure stiffenedStructure(const SharedStructure& linear, const Scene& linkage, const Loads& loads,
                             const Progress& progress);

/// A nonlinear structure with its tangent at an equilibrium.
Structure linearisedAt(const Structure& drawn, const Vector& displacements, const SharedBreaks& breaks,
                       const Progress& progress);

/// The same at its equilibrium under these loads. If it has none, or with `mustStand` if it first snaps or
/// buckles, the structure stays as drawn.
Structure linearisedUnder(const SharedStructure& drawn, const Scene& linkage, const Loads& loads,
                          bool mustStand, const Progress& progress);

}  // namespace sway
