#include "core/model/loaded_nodes.h"

namespace sway {
namespace {

/// The forces have the right directions, but are those of unit masses and unit bars.
template <class Kind>
void forEachDistributedForce(const Truss& truss, const Kind& load, const auto& visit) {
    if constexpr (requires { load.accelerationIn(truss); }) {
        for (const int node : truss.usedNodes()) {
            visit(node, load.accelerationIn(truss));
        }
    } else if constexpr (requires { load.path; }) {
        for (const int node : load.path) {
            visit(node, load.force);
        }
    } else if constexpr (requires { load.barForces(Units{}); }) {
        const Units units;
        const auto forceOn = load.barForces(units);
        for (const int bar : barsUnder(load, truss)) {
            const Bar& ends = truss.bars()[bar];
            if (truss.hasLength(bar)) {
                const Vec3 force = forceOn(Member{bar, ends, normalised(truss.span(bar)), 1, 1, 1, 1});
                visit(ends[0], force);
                visit(ends[1], force);
            }
        }
    }
}

}  // namespace

std::vector<double> nodalForceSizes(const Truss& truss, const Loads& loads) {
    std::vector<double> sizes(truss.nodeCount());
    for (const Load& load : loads) {
        if (load.enabled && load.isNodalForce()) {
            forEachNodalForce(load.kind, truss, [&](int node, const Vec3& force) {
                sizes[node] += truss.isUsed(node) ? norm(force) : 0;
            });
        }
    }
    return sizes;
}

std::vector<Directions> loadedDirections(const Truss& truss, const Loads& loads) {
    constexpr double rounding = 1e-6;  // a deck's direction cosines have about seven digits
    std::vector<Directions> loaded(truss.nodeCount());
    const auto mark = [&](int node, const Vec3& force) {
        for (int axis = 0; axis < 3 && truss.isUsed(node); ++axis) {
            loaded[node][axis] = loaded[node][axis] || std::abs(force[axis]) > rounding * norm(force);
        }
    };
    for (const Load& load : loads) {
        if (load.enabled) {
            forEachNodalForce(load.kind, truss, mark);
            std::visit([&](const auto& kind) { forEachDistributedForce(truss, kind, mark); }, load.kind);
        }
    }
    return loaded;
}

}  // namespace sway
