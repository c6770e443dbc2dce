#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/model/scene.h"

namespace sway {

/// The first natural frequency of a scene, in Hz, with its loads multiplied by each of some rising factors.
/// The list ends where the structure has no frequency left.
std::vector<double> frequenciesUnderLoad(const Scene& scene, const std::vector<double>& factors,
                                         const Progress& progress = {});

}  // namespace sway
