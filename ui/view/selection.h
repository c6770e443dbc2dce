#pragma once

#include <optional>
#include <vector>

#include "core/model/truss.h"

namespace sway {

/// Bodies and a joint that the user has picked, by their places in the scene.
struct LinkageSelection {
    std::vector<int> bodies;  ///< in the order of picking
    std::optional<int> joint;

    [[nodiscard]] bool empty() const { return bodies.empty() && !joint; }
    bool operator==(const LinkageSelection&) const = default;
};

}  // namespace sway
