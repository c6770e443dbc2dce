#pragma once

#include "core/model/loads/kind.h"

namespace sway {

/// A vehicle, a train or a walker: equal forces that travel along a chain of members. They have no mass.
struct MovingLoad {
    static constexpr const char* name = "moving";
    static constexpr const char* label = "Moving load";

    NodeList path;
    Vec3 force;  ///< That of each axle.
    double speed = 20;
    double start = 0;           ///< s
    std::vector<double> axles;  ///< See distancesBehind().
    /// The seconds from one crossing's start to the next's. At 0, each begins as the one before ends.
    std::optional<double> repeat;
    std::optional<double> footfall;  ///< Hz
    double bounce = 0.4;
    std::optional<double> at;

    LoadKeys keys() {
        return {{"path", &path, "Path", "nodes, each joined to the next by a member"},
                {"force", &force, "Force", "a vector, for each axle", Quantity::Force},
                {.name = "speed",
                 .value = &speed,
                 .label = "Speed",
                 .help = "along the path",
                 .quantity = Quantity::Speed,
                 .least = LoadKey::aboveZero,
                 .isRequired = true},
                {"start", &start, "Start", "when it is on the first node, in s", Quantity::Time},
                {"axles", &axles, "Axles", "their distances behind the first", Quantity::Length, 0},
                {"repeat", RepeatKey{&repeat}, "Repeat",
                 "true to set out again as soon as it is gone, or the seconds from one start to the next"},
                {"footfall", &footfall, "Footfall", "a walker's steps in a second", Quantity::Frequency,
                 LoadKey::aboveZero},
                {"bounce", &bounce, "Bounce", "the part of the force that swings with the footfall", {}, 0},
                {"at", &at, "Stands at",
                 "how far along the path the first axle stands in statics; by default the load is halfway",
                 Quantity::Length, 0}};
    }

    /// One for each axle, ascending from 0. The first axle is there whether `axles` lists it or not.
    [[nodiscard]] std::vector<double> distancesBehind() const {
        std::vector<double> distances = axles;
        if (std::ranges::count(distances, 0) == 0) {
            distances.push_back(0);
        }
        std::ranges::sort(distances);
        return distances;
    }

    [[nodiscard]] std::string summary(const Truss&, const WithUnit& withUnit) const {
        const auto count = std::ssize(distancesBehind());
        return formatted("{} of {} at {}",
                         count > 1 ? counted(count, "axle") : (footfall ? "Walker" : "Axle"),
                         withUnit(norm(force), Quantity::Force), withUnit(speed, Quantity::Speed));
    }

    /// Its timing does not change the forces that it puts on the nodes.
    double normalise() {
        *this = {.path = path, .force = force, .axles = axles, .at = at};
        return 1;
    }

    bool operator==(const MovingLoad&) const = default;
};

}  // namespace sway
