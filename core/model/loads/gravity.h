#pragma once

#include "core/model/loads/kind.h"

namespace sway {

struct GravityLoad {
    static constexpr const char* name = "gravity";
    static constexpr const char* label = "Gravity";

    double acceleration = 9.81;

    LoadKeys keys() {
        return {{"acceleration", &acceleration, "Acceleration", "downward", Quantity::Acceleration}};
    }
    [[nodiscard]] static std::string summary(const Truss&, const WithUnit&) { return label; }
    [[nodiscard]] Vec3 accelerationIn(const Truss& truss) const {
        return Vec3{} - acceleration * unitAxis(truss.upAxis());
    }
    bool operator==(const GravityLoad&) const = default;
};

}  // namespace sway
