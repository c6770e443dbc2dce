#include "core/model/units.h"

#include <algorithm>
#include <cmath>

namespace sway {
namespace {

struct Dimension {
    int force = 0;
    int length = 0;
    std::string symbol;
};

Dimension dimensionOf(Quantity quantity, const std::string& force, const std::string& length) {
    const bool si = force == "N" && length == "m";
    switch (quantity) {
        case Quantity::Time:
            return {0, 0, "s"};
        case Quantity::Frequency:
            return {0, 0, "Hz"};
        case Quantity::Length:
            return {0, 1, length};
        case Quantity::Area:
            return {0, 2, length + "²"};
        case Quantity::Speed:
            return {0, 1, length + "/s"};
        case Quantity::Acceleration:
            return {0, 1, length + "/s²"};
        case Quantity::Force:
            return {1, 0, force};
        case Quantity::ForcePerLength:
            return {1, -1, force + "/" + length};
        case Quantity::Stress:
            return {1, -2, si ? "Pa" : force + "/" + length + "²"};
        case Quantity::Energy:
            return {1, 1, si ? "J" : force + "·" + length};
        case Quantity::Moment:
            return {1, 1, force + "·" + length};
        case Quantity::Inertia:
            return {1, 1, si ? "kg·m²" : force + "·s²·" + length};
        case Quantity::Damping:
            return {1, -1, force + "·s/" + length};
        case Quantity::Mass:
            return {1, -1, si ? "kg" : force + "·s²/" + length};
        case Quantity::Density:
            return {1, -4, si ? "kg/m³" : force + "·s²/" + length + "⁴"};
    }
    return {};
}

}  // namespace

const std::vector<Unit>& lengthUnits() {
    static const std::vector<Unit> units{{"m", 1},    {"mm", 1e-3},   {"cm", 1e-2},
                                         {"km", 1e3}, {"in", 0.0254}, {"ft", 0.3048}};
    return units;
}

const std::vector<Unit>& forceUnits() {
    static const std::vector<Unit> units{{"N", 1},         {"kN", 1e3},         {"MN", 1e6},
                                         {"kgf", 9.80665}, {"lbf", poundForce}, {"kip", 1e3 * poundForce}};
    return units;
}

const std::vector<Unit>& stressUnits() {
    constexpr double psi = 6894.757293168361;
    static const std::vector<Unit> units{
        {"Pa", 1}, {"kPa", 1e3}, {"MPa", 1e6}, {"psi", psi}, {"ksi", 1e3 * psi}};
    return units;
}

double Units::fromSi(double value, Quantity quantity) const {
    const Dimension dimension = dimensionOf(quantity, force.name, length.name);
    return value / (std::pow(force.inSi, dimension.force) * std::pow(length.inSi, dimension.length));
}

std::string Units::symbol(Quantity quantity) const {
    return dimensionOf(quantity, force.name, length.name).symbol;
}

Units usualUnitsWith(const Unit& length) {
    return {length, *std::ranges::find(forceUnits(), length.name == "in" || length.name == "ft" ? "lbf" : "N",
                                       &Unit::name)};
}

}  // namespace sway
