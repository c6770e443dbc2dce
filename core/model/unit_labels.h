#pragma once

#include <string>

#include "core/model/scene.h"

namespace sway {

/// The unit for a label; empty in the classroom preset.
std::string unitLabel(const Scene& scene, Quantity quantity);
/// "12.5 m", or "12.5" in the classroom preset.
std::string withUnit(const Scene& scene, double value, Quantity quantity, int digits = 3);

/// How a result is shown.
struct ShownUnit {
    std::string symbol;
    double factor = 1;  ///< on a value in the scene's units
    bool isChosen = false;

    [[nodiscard]] std::string format(double value, int digits = 3) const;
};
ShownUnit shownUnit(const Scene& scene, const DisplayUnits& chosen, Quantity quantity);

/// With its unit, and as a part of g unless it is in the classroom.
std::string describeAcceleration(const Scene& scene, double acceleration);

/// With its unit, and in kg too if that is another.
std::string describeMass(const Scene& scene, double mass);

}  // namespace sway
