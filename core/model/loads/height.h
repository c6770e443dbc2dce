#pragma once

#include "core/model/loads/kind.h"

namespace sway {

/// The classroom wind: on each node, gradient × its height above the lowest node.
struct HeightLoad {
    static constexpr const char* name = "height";
    static constexpr const char* label = "Classroom wind";

    std::optional<double> gradient;  ///< counts as 1 until the analysis has sized it
    double direction = 0;

    LoadKeys keys() {
        return {{"gradient", &gradient, "Gradient",
                 "force per height; by default for a sway of 5% of the height", Quantity::ForcePerLength},
                directionKey(direction)};
    }
    [[nodiscard]] std::string summary(const Truss&, const WithUnit&) const {
        return formatted("Classroom wind toward {:.0f}°", direction);
    }
    [[nodiscard]] Vec3 forceOn(const Truss& truss, int node) const {
        return truss.heightOf(node) * (gradient.value_or(1) * heading(direction));
    }
    bool operator==(const HeightLoad&) const = default;
};

}  // namespace sway
