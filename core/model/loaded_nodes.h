#pragma once

#include <vector>

#include "core/model/support.h"

// Where loads act, for the supports that Swaylab adds by itself. Loads that are switched off do not count.

namespace sway {

/// For each node, the size of the forces that are put on it by number. Wind and weight are not among them.
std::vector<double> nodalForceSizes(const Truss& truss, const Loads& loads);

/// For each node, the axes along which any load pushes it by more than rounding error.
std::vector<Directions> loadedDirections(const Truss& truss, const Loads& loads);

}  // namespace sway
