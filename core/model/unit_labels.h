#pragma once

#include <string>

#include "core/model/scene.h"

namespace sway {

/// Returns the unit for a label, which is empty in the classroom preset.
std::string unitLabel(const Scene& scene, Quantity quantity);
/// Returns text such as "12.5 m", or "12.5" in the classroom preset.
std::string withUnit(const Scene& scene, double value, Quantity quantity, int digits = 3);

/// The unit in which a result is shown.
struct ShownUnit {
    std::string symbol;
    double factor = 1;  ///< It multiplies a value that is in the scene's units.
    bool isChosen = false;

    [[nodiscard]] std::string format(double value, int digits = 3) const;
};
ShownUnit shownUnit(const Scene& scene, const DisplayUnits& chosen, Quantity quantity);
/// The unit in which a load is typed and listed. A drawing that counts in N has its loads in kN, as engineers
/// give them.
ShownUnit loadUnit(const Scene& scene, Quantity quantity);

/// Gives the value with its unit, and as a multiple of g except in the classroom preset.
std::string describeAcceleration(const Scene& scene, double acceleration);

/// Gives the mass with its unit, and also in kg if the unit is another.
std::string describeMass(const Scene& scene, double mass);

}  // namespace sway
