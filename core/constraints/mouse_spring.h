#pragma once

#include <map>

#include "core/constraints/coupling.h"

namespace sway {

/// The spring and the damper by which the mouse drags a node or a body. The model must outlive it.
class MouseSpring {
public:
    explicit MouseSpring(const CoupledModel& model) : model_(&model) {}

    /// What it does in a step of length h from `state`, condensed onto the linkage's unknowns.
    CondensedSystem condensed(const Pull& pull, const Pose& pose, const State& state, double h);

private:
    const CoupledModel* model_;
    std::map<int, double> stiffnessAt_;  ///< The key is the node.
};

}  // namespace sway
