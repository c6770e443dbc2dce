#pragma once

#include "core/analysis/structure_analysis.h"
#include "core/nonlinear/arc_length.h"

namespace sway {

/// The equilibrium path of a scene's mean loads, whose geometry is taken to be nonlinear.
struct TracedPath : EquilibriumPath {
    std::shared_ptr<const Assembly> assembly;  ///< The points have its rows.

    [[nodiscard]] Vec3 displacementOf(int node, std::size_t point) const {
        return assembly->layout().at(points[point]->displacements, node);
    }

    /// The node that has moved furthest at the end.
    [[nodiscard]] int furthestNode() const {
        return assembly->layout().largest(points.back()->displacements).node;
    }
};

/// See followPath(). `onPoint` sees the path grow.
TracedPath tracePath(Scene scene, std::optional<double> distance, const Progress& progress = {},
                     const std::function<void(const TracedPath&)>& onPoint = {});

}  // namespace sway
