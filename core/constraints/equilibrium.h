#pragma once

#include "core/constraints/solver.h"

namespace sway {

/// All but the joints and the bodies' inertia: force − stiffness · (the move) acts on the unknowns.
struct Surroundings {
    Matrix stiffness;
    Vector force;
};

/// A pose, and the loads that hold there.
struct Stance {
    Pose pose;
    Rows rows;
    Vector loads;
    int iterations = 0;
};

/// With the springs' loads, and none yet on the rows that hold.
Stance stanceAt(const Linkage& linkage, Pose pose);

/// Closes the joints by the shortest move, as measured by the surroundings' stiffness. Throws SolveError,
/// naming the joint and the coordinate, if they contradict each other.
Stance assembled(const Linkage& linkage, Pose pose, Surroundings surroundings);

/// The same with every unknown alike.
Stance assembled(const Linkage& linkage, Pose pose);

/// The static equilibrium that the linkage sinks into from `pose`. `rate` is a typical ω². Throws SolveError.
Stance equilibrium(const Linkage& linkage, Solver& solver, const Pose& pose, Surroundings surroundings,
                   double rate);

/// Throws SolveError if a held row is further from zero than `tolerance`, a length.
void requireHeld(const Linkage& linkage, const Vector& values, double tolerance,
                 const std::string& when = "");

}  // namespace sway
