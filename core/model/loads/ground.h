#pragma once

#include "core/model/loads/kind.h"

namespace sway {

/// An earthquake. Displacements are relative to the ground, so it acts as the force −M a.
struct GroundLoad {
    static constexpr const char* name = "ground";
    static constexpr const char* label = "Ground acceleration";

    Vec3 acceleration;

    LoadKeys keys() {
        return {{"acceleration", &acceleration, "Acceleration", "a vector", Quantity::Acceleration}};
    }
    [[nodiscard]] static std::string summary(const Truss&, const WithUnit&) { return label; }
    [[nodiscard]] Vec3 accelerationIn(const Truss&) const { return -1 * acceleration; }
    bool operator==(const GroundLoad&) const = default;
};

}  // namespace sway
