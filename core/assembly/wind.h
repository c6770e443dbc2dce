#pragma once

#include "core/assembly/assembly.h"

// Drag on a bar is ½·ρ·Cd·width·|Uₙ|·Uₙ per length, with Uₙ the normal part of the wind at its middle; half
// goes to each end. It ignores the bar's own velocity. All patterns have dN rows.

namespace sway {

/// The force of the mean wind.
Vector meanDrag(const Assembly& assembly, const WindLoad& wind);

/// Adds to one column for each channel of Turbulence the change of force, to first order, when that channel
/// is 1. Between the channels' heights the fluctuation is interpolated linearly.
void addTurbulentDrag(Eigen::Ref<Matrix> patterns, const Assembly& assembly, const WindLoad& wind);

/// Smooth combinations of those columns at unit intensity: along the wind and across it,
/// both varying over the height as cos(π · order · z / height).
Matrix gustShapes(const Assembly& assembly, WindLoad wind, int order);

}  // namespace sway
