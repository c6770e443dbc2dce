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

/// The axial forces under λ times the loads are λN₁ + λ²N₂ + …, where N₁ is linear theory's. This gives the
/// work of λ²N₂ in a buckling mode with that factor, as a part of the work of λN₁. It is 1 for two shallow
/// bars, and about 0 for a tower. The structure must be regular, and the mode has nodal rows.
double growthOfForces(const Structure& structure, const PieceForces& forces, const Vector& mode,
                      double factor);

/// The loads stay short of a limit load if linear theory finds no buckling under these forces. They are N₁
/// and a multiple of any compression in N₂.
Vector forcesForSafety(const Structure& structure, const PieceForces& forces);

/// Raises the scene's sized loads under nonlinear geometry, up to the factor `largest`. With `atPeaks`, each
/// signal is at its peak. It is empty if the structure stands that, or cannot be analysed so.
std::optional<LimitLoad> limitLoadOf(Scene scene, double largest, bool atPeaks, const Progress& progress);

}  // namespace sway
