#pragma once

#include <optional>

#include "core/analysis/structure.h"

namespace sway {

// Stages that find how fast a structure moves of itself. The default damping, duration and step follow from
// them.

/// The lowest natural frequency that is not zero, in Hz. It is that of the `bare` truss, without its joints,
/// unless that has a mechanism without mass which only they hold. It solves for that one mode alone.
std::optional<double> lowestFrequency(const SharedStructure& structure, const SharedStructure& bare,
                                      const Progress& progress);

/// The period at which loads that come all at once set a stable truss ringing, from the Rayleigh quotient
/// ω² = xᵀf / xᵀMx of their static shape x. A tower's own weight rings far faster than it sways.
double suddenLoadPeriod(const SharedStructure& structure, const Loads& loads);

/// The first period of the scene's bodies and joints under their weight, on the static shapes of their nodes
/// alone. If nothing at all vibrates, it is the time in which they fall or move by a few times their size.
std::optional<double> linkagePeriod(const SharedStructure& structure, const Scene& scene,
                                    const Loads& weights, bool trussVibrates, const Progress& progress);

/// The frequency of a pendulum as long as the structure, under the acceleration that its loads give its mass.
/// It is empty without a load or a mass.
std::optional<double> swingFrequency(const System& system, const Loads& loads);

}  // namespace sway
