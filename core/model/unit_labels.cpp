#include "core/model/unit_labels.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/model/defaults.h"

namespace sway {

std::string unitLabel(const Scene& scene, Quantity quantity) {
    return isClassroom(scene) ? "" : unitsOf(scene).symbol(quantity);
}

std::string withUnit(const Scene& scene, double value, Quantity quantity, int digits) {
    return ShownUnit{unitLabel(scene, quantity)}.format(value, digits);
}

ShownUnit shownUnit(const Scene& scene, const DisplayUnits& chosen, Quantity quantity) {
    if (quantity == Quantity::Moment && chosen.force && !isClassroom(scene)) {
        // The chosen length is for displacements, and nobody writes kN·mm. So the force decides the arm.
        const Units own = unitsOf(scene);
        const bool isImperial = chosen.force->name == "lbf" || chosen.force->name == "kip";
        const char* arm = !isImperial ? "m" : (own.length.name == "in" ? "in" : "ft");
        const Units shown{*std::ranges::find(lengthUnits(), arm, &Unit::name), *chosen.force};
        return {shown.symbol(quantity), shown.fromSi(1, quantity) / own.fromSi(1, quantity), true};
    }
    for (const auto& [kind, unit] : {std::pair{Quantity::Length, &chosen.length},
                                     {Quantity::Force, &chosen.force},
                                     {Quantity::Stress, &chosen.stress}}) {
        if (kind == quantity && *unit && !isClassroom(scene)) {
            return {(*unit)->name, 1 / unitsOf(scene).fromSi((*unit)->inSi, quantity), true};
        }
    }
    return {unitLabel(scene, quantity)};
}

ShownUnit loadUnit(const Scene& scene, Quantity quantity) {
    const ShownUnit shown = shownUnit(scene, {.force = scene.view.units.force}, quantity);
    const std::string& unit = shown.symbol;
    return scene.view.grid && !shown.isChosen && (unit == "N" || unit == "N/m" || unit == "N·m")
               ? ShownUnit{"k" + unit, 1e-3}
               : shown;
}

std::string ShownUnit::format(double value, int digits) const {
    return formatNumber(factor * value, digits) + (symbol.empty() ? "" : " " + symbol);
}

std::string describeAcceleration(const Scene& scene, double acceleration) {
    const std::string plain = withUnit(scene, acceleration, Quantity::Acceleration);
    const double gravity = usual<GravityLoad>(unitsOf(scene)).acceleration;
    return isClassroom(scene) ? plain
                              : formatted("{} ({} g)", plain, formatNumber(acceleration / gravity, 3));
}

std::string describeMass(const Scene& scene, double mass) {
    const double kilogram = isClassroom(scene) ? 1 : unitsOf(scene).fromSi(1, Quantity::Mass);
    return withUnit(scene, mass, Quantity::Mass, 4) +
           (kilogram == 1 ? "" : formatted(" ({} kg)", formatNumber(mass / kilogram)));
}

}  // namespace sway
