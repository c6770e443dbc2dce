#pragma once

#include <cstdint>
#include <string>

#include "core/model/scene.h"

namespace sway::test {

struct RandomScene {
    Scene scene;  ///< with no basis, step, duration or damping of its own
    std::string description;
};

/// A tower, a roof or a wall under a wind, an earthquake, a sine or a pulse, with or without gravity. Any 24
/// seeds in a row give each combination once.
RandomScene randomScene(std::uint64_t seed);

}  // namespace sway::test
