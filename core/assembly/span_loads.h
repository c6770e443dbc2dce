#pragma once

#include <vector>

#include "core/assembly/excitation.h"

// The loads between the nodes of the members. Nothing is spread along the bars of a truss.

namespace sway {

/// With every signal at 1, the wind at its mean, and moving loads standing.
SpanLoads meanSpanLoads(const Assembly& assembly, const Loads& loads);

/// With these amplitudes of the load patterns, and these axles. `patterns` is Excitation::patternsOfLoads().
SpanLoads spanLoadsAt(const Assembly& assembly, const Loads& loads, const std::vector<Index>& patterns,
                      const Vector& amplitudes, const std::vector<Axle>& axles);

}  // namespace sway
