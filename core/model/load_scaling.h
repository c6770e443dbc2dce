#pragma once

#include "core/model/load.h"

namespace sway {

/// Multiplies the forces of every load by a positive factor. The loads must have been sized.
Loads scaledLoads(Loads loads, double factor);

}  // namespace sway
