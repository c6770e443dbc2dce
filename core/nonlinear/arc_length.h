#pragma once

#include <functional>
#include <optional>

#include "core/model/event_log.h"
#include "core/nonlinear/load_steps.h"

namespace sway {

/// The equilibria of a structure as its loads are scaled up and down, stable or not.
struct EquilibriumPath {
    std::vector<Shared<PathPoint>> points;
    std::vector<std::size_t> limitPoints;   ///< At these points the factor turns back.
    std::vector<std::size_t> branchPoints;  ///< At these another path crosses, and this one is kept.
    Warnings warnings;
};

/// Follows the path of the mean loads from zero, until a node has moved by `distance`. It steps along the
/// path's own length, with the factor as one more unknown, and corrects at right angles to the tangent
/// (Riks's method). So it goes round limit points, where steps in the load would jump. `onPoint` hears of
/// each new point.
///
/// Without a distance it goes on for a fifth of the model's size, but ends once it is well past a snap.
///
/// Throws InputError for a model with bodies or joints, or with no load.
EquilibriumPath followPath(const CoupledModel& model, std::optional<double> distance,
                           const std::function<void(const EquilibriumPath&)>& onPoint = {});

}  // namespace sway
