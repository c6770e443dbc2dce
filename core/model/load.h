#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "core/model/table.h"
#include "core/model/vec3.h"

namespace sway {

/// Samples of a signal: linear between them, and 0 outside.
struct Record {
    std::filesystem::path file;  ///< empty if the samples are written in the scene
    std::optional<double> step;  ///< s, for a file that has no times
    std::vector<double> times;   ///< ascending
    std::vector<double> values;

    bool operator==(const Record&) const = default;
};

/// A factor on a load, as a function of time. Times are in s and frequencies in Hz.
struct Signal {
    enum class Type : std::uint8_t { Constant, Ramp, Sine, Gust, Sweep, Record };

    Type type = Type::Constant;
    double start = 0;      ///< gust
    double duration = 1;   ///< ramp, gust, sweep
    double frequency = 1;  ///< sine
    double from = 0;       ///< sweep
    double to = 1;         ///< sweep

    Shared<Record> record;

    bool operator==(const Signal&) const = default;
};

struct PointLoad {
    int node = 0;
    Vec3 force;

    bool operator==(const PointLoad&) const = default;
};

/// The classroom wind: on each node, gradient × its height above the lowest node.
struct HeightLoad {
    std::optional<double> gradient;  ///< force per length; without it, sized for a sway of 5% of the height
    double direction = 0;            ///< degrees from +x toward +y

    bool operator==(const HeightLoad&) const = default;
};

/// Drag on every bar. The defaults are SI: make one with defaultWind(), which converts them.
struct WindLoad {
    double speed = 25;     ///< mean, at the reference height of 10 m
    double direction = 0;  ///< degrees from +x toward +y, where the wind blows to
    double exponent = 0.14;
    double turbulence = 0.15;  ///< standard deviation over mean speed, along the wind
    std::int64_t seed = 1;
    double dragCoefficient = 1.2;
    double airDensity = 1.225;

    bool operator==(const WindLoad&) const = default;
};

/// The default is SI: make one with defaultGravity(), which converts it.
struct GravityLoad {
    double acceleration = 9.81;

    bool operator==(const GravityLoad&) const = default;
};

/// A force on every unknown.
struct VectorLoad {
    Shared<Table> forces;  ///< dN; with no file if the values are written in the scene

    bool operator==(const VectorLoad&) const = default;
};

/// An earthquake. Displacements are relative to the ground, so it acts as the force −M a.
struct GroundLoad {
    Vec3 acceleration;

    bool operator==(const GroundLoad&) const = default;
};

struct Load {
    std::variant<PointLoad, HeightLoad, WindLoad, GravityLoad, VectorLoad, GroundLoad> kind;
    Signal signal;
    bool enabled = true;

    /// The direction of a classroom or physical wind; null for any other load.
    [[nodiscard]] double* windDirection() {
        if (auto* wind = std::get_if<WindLoad>(&kind)) {
            return &wind->direction;
        }
        auto* height = std::get_if<HeightLoad>(&kind);
        return height != nullptr ? &height->direction : nullptr;
    }
    [[nodiscard]] bool isWind() const {
        return std::holds_alternative<WindLoad>(kind) || std::holds_alternative<HeightLoad>(kind);
    }
    bool operator==(const Load&) const = default;
};

using Loads = std::vector<Load>;

/// One callable from several lambdas, for std::visit.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

}  // namespace sway
