#pragma once

#include <all_loads.h>  // made by the build, with each header of core/model/loads

#include "core/model/signal.h"

namespace sway {

/// The register of loads; loads/kind.h says what one has.
using LoadKind = std::variant<PointLoad, HeightLoad, WindLoad, GravityLoad, VectorLoad, GroundLoad>;

/// One of each kind, in that order, with its defaults in `units`.
std::vector<LoadKind> usualLoads(const Units& units);

template <class Kind>
Kind usual(const Units& units) {
    return std::get<Kind>(usualLoads(units)[LoadKind(Kind{}).index()]);
}

const char* nameOf(const LoadKind& kind);
const char* labelOf(const LoadKind& kind);
/// They point into `kind`.
LoadKeys keysOf(LoadKind& kind);
std::string summaryOf(const LoadKind& kind, const Truss& truss, const WithUnit& withUnit);
/// The nodes that its keys name.
NodeList nodesOf(LoadKind kind);
/// Of a load that acts on every mass alike; else empty.
std::optional<Vec3> accelerationOf(const LoadKind& kind, const Truss& truss);

struct Load {
    LoadKind kind;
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
