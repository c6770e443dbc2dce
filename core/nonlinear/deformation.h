#pragma once

#include "core/constraints/coupling.h"

namespace sway {

/// A displacement of a nonlinear system, in the three forms that its equations need.
struct Deformation {
    Deformation() = default;

    /// `signals` begins with those of the moving supports.
    Deformation(const System& system, Vector ofUnknowns, const Vector& signals);

    Vector unknowns;
    Vector nodal;
    Vector strains;
};

/// These amplitudes without the moving supports' elastic loads, which a nonlinear force has in itself.
Vector withoutSupportLoads(Vector amplitudes, const System& system);

/// The map Q from the unknowns to the linkage's interface coordinates.
SparseMatrix unknownsToInterface(const CoupledModel& model);

/// The forces of the joints on the unknowns.
Vector jointForces(const CoupledModel& model, const LinkageState& linkage);

/// Rounding leaves each strain wrong by about 10⁻¹⁶ of the displacements. This bounds the energy of that.
double roundingEnergy(const System& system, const Vector& nodal);

/// The displacement, in the unknowns, at which the members have the strains that linear theory gives them for
/// `linear`. Taken as it is, a linear displacement would stretch every member that it turns.
Vector withLinearStrains(const System& system, const Vector& linear, const Vector& signals);

/// Says where a force on the unknowns is largest, as in "at node 7" or "in member 3".
std::string placeOfLargest(const System& system, const Vector& force);

}  // namespace sway
