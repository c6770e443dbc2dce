#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sway {

constexpr double poundForce = 4.4482216152605;  // N

struct Unit {
    std::string name;
    double inSi = 1;

    bool operator==(const Unit&) const = default;
};

const std::vector<Unit>& lengthUnits();
const std::vector<Unit>& forceUnits();
const std::vector<Unit>& stressUnits();

/// The units that results are shown in, whatever the model's.
struct DisplayUnits {
    std::optional<Unit> length;
    std::optional<Unit> force;
    std::optional<Unit> stress;

    bool operator==(const DisplayUnits&) const = default;
};

enum class Quantity : std::uint8_t {
    Time,
    Frequency,
    Length,
    Area,
    Speed,
    Acceleration,
    Force,
    ForcePerLength,
    Stress,
    Mass,
    Density,
    Energy,
    Moment,
    Inertia,
    Damping,
    SecondMoment,
    Ratio,
};

/// A consistent system: time is in seconds, so mass is force × s² / length.
struct Units {
    Unit length{.name = "m"};
    Unit force{.name = "N"};

    /// Converts a value from SI to these units.
    [[nodiscard]] double fromSi(double value, Quantity quantity) const;
    [[nodiscard]] std::string symbol(Quantity quantity) const;
    bool operator==(const Units&) const = default;
};

/// Pairs inches and feet with pounds, and any other length with newtons.
Units usualUnitsWith(const Unit& length);

}  // namespace sway
