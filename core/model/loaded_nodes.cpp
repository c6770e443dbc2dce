#include "core/model/loaded_nodes.h"

#include <algorithm>

namespace sway {
namespace {

using TakeForce = std::function<void(int node, const Vec3& force)>;

void forEachNodalForce(const Truss& truss, const LoadKind& kind, const TakeForce& take) {
    if (const auto* point = std::get_if<PointLoad>(&kind)) {
        take(point->node, point->force);
    } else if (const auto* vector = std::get_if<VectorLoad>(&kind); vector != nullptr && vector->forces) {
        const std::ptrdiff_t dimension = truss.dimension();
        for (const int node : truss.usedNodes()) {
            Vec3 force;
            std::copy_n(vector->forces->values.begin() + dimension * node, dimension,
                        force.coordinates.begin());
            take(node, force);
        }
    }
}

/// The forces have the right directions, but are those of unit masses and unit bars.
template <class Kind>
void forEachDistributedForce(const Truss& truss, const Kind& load, const TakeForce& take) {
    if constexpr (requires { load.accelerationIn(truss); }) {
        for (const int node : truss.usedNodes()) {
            take(node, load.accelerationIn(truss));
        }
    } else if constexpr (requires { load.barForces(Units{}); }) {
        const Units units;
        const auto forceOn = load.barForces(units);
        for (int bar = 0; bar < truss.barCount(); ++bar) {
            const Bar& ends = truss.bars()[bar];
            if (truss.hasLength(bar)) {
                const Vec3 force = forceOn(LoadedBar{ends, normalised(truss.span(bar)), 1, 1, 1, 1});
                take(ends[0], force);
                take(ends[1], force);
            }
        }
    } else if constexpr (requires { load.forceOn(truss, 0); } && !std::is_same_v<Kind, PointLoad>) {
        for (const int node : truss.usedNodes()) {
            take(node, load.forceOn(truss, node));
        }
    }
}

}  // namespace

std::vector<double> nodalForceSizes(const Truss& truss, const Loads& loads) {
    std::vector<double> sizes(truss.nodeCount());
    for (const Load& load : loads) {
        if (load.enabled) {
            forEachNodalForce(truss, load.kind,
                              [&](int node, const Vec3& force) { sizes[node] += norm(force); });
        }
    }
    return sizes;
}

std::vector<Directions> loadedDirections(const Truss& truss, const Loads& loads) {
    constexpr double rounding = 1e-6;  // a deck's direction cosines have about seven digits
    std::vector<Directions> loaded(truss.nodeCount());
    const TakeForce mark = [&](int node, const Vec3& force) {
        for (int axis = 0; axis < 3; ++axis) {
            loaded[node][axis] = loaded[node][axis] || std::abs(force[axis]) > rounding * norm(force);
        }
    };
    for (const Load& load : loads) {
        if (load.enabled) {
            forEachNodalForce(truss, load.kind, mark);
            std::visit([&](const auto& kind) { forEachDistributedForce(truss, kind, mark); }, load.kind);
        }
    }
    return loaded;
}

}  // namespace sway
