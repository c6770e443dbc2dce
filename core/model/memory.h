#pragma once

#include <string>

namespace sway {

/// In bytes: what this process could still take without swapping. SWAYLAB_MEMORY_GB overrides it.
double availableMemory();

/// Throws SolveError, with the estimate and then `advice`, if `job` would not fit.
void requireMemory(double bytes, const std::string& job, const std::string& advice);

}  // namespace sway
