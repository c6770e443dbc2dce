#pragma once

#include <string>
#include <vector>

#include "core/constraints/coupling.h"

namespace sway {

/// How a scene's constraints add up.
struct Census {
    ConstraintMethod method = ConstraintMethod::Direct;
    Index unknowns = 0;  ///< coordinates and multipliers
    Index multipliers = 0;
    std::vector<std::string> redundant;  ///< the rows that others imply, or that nothing can move
    std::vector<bool> determinate;       ///< for each joint, whether its load is the only one that would do
    Warnings warnings;
};

/// In a stance that holds; a model that is not coupled needs none.
Census takeCensus(const ReducedModel& model, const Stance& stance);

/// Where the joints start other than the scene puts their ends.
Warnings explainMisfits(const Scene& scene, const Linkage& linkage, const Vector& signals);

/// One joint's part in the equations.
struct JointMatrices {
    std::vector<std::string> rows;
    std::vector<std::string> columns;  ///< the motions of its ends that can move
    Matrix jacobian;
    Matrix yielding;  ///< J W Jᵀ, the inverse of the effective mass
};

/// Of its held rows, or else its others. For a node, W is the inverse of the step's mass, N + h/2 D + h²/4 L.
JointMatrices matricesOf(const ReducedModel& model, const State& state, int joint, double step);

}  // namespace sway
