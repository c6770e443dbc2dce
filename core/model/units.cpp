#include "core/model/units.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"

namespace sway {
namespace {

/// The powers of force and of length in a quantity; seconds need no conversion.
struct Dimension {
    int force = 0;
    int length = 0;
    std::string_view symbol;  ///< in which {0} is the unit of force and {1} that of length
    std::string_view inSi;    ///< if it has a name of its own there
};

/// In the order of Quantity.
constexpr auto dimensions = std::to_array<Dimension>({
    {0, 0, "s"},                      // time
    {0, 0, "Hz"},                     // frequency
    {0, 1, "{1}"},                    // length
    {0, 2, "{1}²"},                   // area
    {0, 1, "{1}/s"},                  // speed
    {0, 1, "{1}/s²"},                 // acceleration
    {1, 0, "{0}"},                    // force
    {1, -1, "{0}/{1}"},               // force per length
    {1, -2, "{0}/{1}²", "Pa"},        // stress
    {1, -1, "{0}·s²/{1}", "kg"},      // mass
    {1, -4, "{0}·s²/{1}⁴", "kg/m³"},  // density
    {1, 1, "{0}·{1}", "J"},           // energy
    {1, 1, "{0}·{1}"},                // moment
    {1, 1, "{0}·s²·{1}", "kg·m²"},    // inertia
    {1, -1, "{0}·s/{1}"},             // damping
    {0, 4, "{1}⁴"},                   // second moment of area
    {0, 0, ""},                       // ratio
});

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
    const Dimension& dimension = dimensions.at(static_cast<std::size_t>(quantity));
    return value / (std::pow(force.inSi, dimension.force) * std::pow(length.inSi, dimension.length));
}

std::string Units::symbol(Quantity quantity) const {
    const Dimension& dimension = dimensions.at(static_cast<std::size_t>(quantity));
    const bool isNamed = force.name == "N" && length.name == "m" && !dimension.inSi.empty();
    return formattedFrom(isNamed ? dimension.inSi : dimension.symbol,
                         std::make_format_args(force.name, length.name));
}

Units usualUnitsWith(const Unit& length) {
    return {length, *std::ranges::find(forceUnits(), length.name == "in" || length.name == "ft" ? "lbf" : "N",
                                       &Unit::name)};
}

}  // namespace sway
