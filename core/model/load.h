#pragma once

#include <all_loads.h>  // made by the build, with each header of core/model/loads

#include "core/model/signal.h"

namespace sway {

/// The register of loads; loads/kind.h says what one has.
using LoadKind =
    std::variant<PointLoad, HeightLoad, WindLoad, GravityLoad, VectorLoad, GroundLoad, LineLoad, MovingLoad>;

/// One of each kind, in that order, with its defaults in `units`.
std::vector<LoadKind> usualLoads(const Units& units);

template <class Kind>
Kind usual(const Units& units) {
    return std::get<Kind>(usualLoads(units)[LoadKind(Kind{}).index()]);
}

const char* nameOf(const LoadKind& kind);
const char* labelOf(const LoadKind& kind);
/// The keys point into `kind`.
LoadKeys keysOf(LoadKind& kind);
std::string summaryOf(const LoadKind& kind, const Truss& truss, const WithUnit& withUnit);
/// The single nodes that its keys name.
NodeList nodesOf(LoadKind kind);
/// Calls visit(node, force) for each force that the load puts directly on a node.
void forEachNodalForce(const LoadKind& kind, const Truss& truss,
                       const std::function<void(int, const Vec3&)>& visit);
/// Sets the strength of a wind to 1, and returns the factor that was taken out. That is 1 for other loads.
double normalise(LoadKind& kind);
/// Empty unless the load acts on every mass alike.
std::optional<Vec3> accelerationOf(const LoadKind& kind, const Truss& truss);

struct Load {
    LoadKind kind;
    Signal signal;
    bool enabled = true;

    /// Where a wind blows to, in degrees. It is null for any other load.
    [[nodiscard]] double* windDirection();
    [[nodiscard]] bool isWind() const;
    /// Whether it puts forces on nodes by their numbers, unlike a wind or a weight.
    [[nodiscard]] bool isNodalForce() const;
    /// Null unless the load is a physical wind with turbulence.
    [[nodiscard]] const WindLoad* turbulentWind() const;
    /// Null unless it is a moving load.
    [[nodiscard]] const MovingLoad* moving() const { return std::get_if<MovingLoad>(&kind); }
    /// Whether it is the weight of the structure, which is switched on.
    [[nodiscard]] bool isWeight() const { return enabled && std::holds_alternative<GravityLoad>(kind); }
    /// Whether it is an acceleration of the ground that varies, and is switched on.
    [[nodiscard]] bool isEarthquake() const {
        return enabled && std::holds_alternative<GroundLoad>(kind) && signal.type != Signal::Type::Constant;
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
