#pragma once

#include "core/analysis/linearisation.h"

// Linear theory finds a buckling factor in the drawn shape. A shallow arch or dome flattens under its loads,
// and gives way at as little as a fifth of that.
namespace sway {

/// The structure gives way at this factor on its loads, once its deflection is taken into account.
struct LimitLoad {
    double factor = 0;
    bool snaps = false;  ///< It jumps to another shape. Otherwise its path branches.
};

/// No limit load is known to lie below this part of the first buckling factor. That of two shallow bars is
/// 0.19 of it.
constexpr double leastShareOfLimit = 1.0 / 6;

/// The part of a buckling mode's stiffness that the deflection at its factor takes away, beyond what linear
/// theory counts. It does so in two ways: the members turn, and their axial forces outgrow the loads. It is 3
/// for two shallow bars, and about 0 for a tower. The structure must be regular, and the mode has nodal rows.
double softeningByDeflection(const Structure& structure, const PieceForces& forces, const Vector& mode,
                             double factor);

/// Raises the scene's sized loads under nonlinear geometry, up to the factor `largest`. It is empty if the
/// structure stands that, or cannot be analysed so.
std::optional<LimitLoad> limitLoadOf(Scene scene, double largest, SignalLevel level,
                                     const Progress& progress);

}  // namespace sway
