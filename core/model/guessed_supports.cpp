#include "core/model/guessed_supports.h"

#include <algorithm>

#include "core/model/node_sets.h"

namespace sway {
namespace {

int longerSide(const Truss& truss) {
    const Vec3 extent = truss.bounds().extent();
    return truss.dimension() == 3 && extent[1] > extent[0] ? 1 : 0;
}

/// Those of `nodes` that lie on the edge of their convex hull, seen from above.
NodeList rimOf(const Truss& truss, NodeList nodes) {
    const auto plan = [&](int node) { return Vec3{truss.nodes()[node][0], truss.nodes()[node][1]}; };
    const auto leftOf = [&](int from, int to, int node) {
        return cross(plan(to) - plan(from), plan(node) - plan(from))[2];
    };
    std::ranges::sort(nodes, {}, [&](int node) { return plan(node).coordinates; });
    NodeList hull;  // by Andrew's monotone chain, anticlockwise and closed
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const int node : nodes) {
            while (hull.size() >= start + 2 && leftOf(hull[hull.size() - 2], hull.back(), node) <= 0) {
                hull.pop_back();
            }
            hull.push_back(node);
        }
        std::ranges::reverse(nodes);
    }
    const double tolerance = 1e-3 * truss.bounds().size();
    std::erase_if(nodes, [&](int node) {
        return std::ranges::adjacent_find(hull, [&](int from, int to) {
                   return leftOf(from, to, node) < tolerance * norm(plan(to) - plan(from));
               }) == hull.end();
    });
    return sortedUnique(nodes);
}

}  // namespace

std::optional<int> spanAxis(const Truss& truss) {
    const int axis = longerSide(truss);
    return truss.bounds().extent()[axis] > 3 * truss.height() ? std::optional(axis) : std::nullopt;
}

NodeList endNodes(const Truss& truss) {
    const int axis = longerSide(truss);
    const Box& bounds = truss.bounds();
    const double tolerance = 1e-3 * bounds.extent()[axis];
    NodeList held;
    for (const double end : {bounds.low[axis], bounds.high[axis]}) {
        NodeList nodes = truss.usedNodes();
        std::erase_if(nodes, [&](int node) { return std::abs(truss.nodes()[node][axis] - end) > tolerance; });
        const double lowest =
            truss.heightOf(std::ranges::min(nodes, {}, [&](int n) { return truss.heightOf(n); }));
        NodeList feet = nodes;
        std::erase_if(feet, [&](int node) { return truss.heightOf(node) > lowest + 1e-3 * truss.height(); });
        const NodeList& chosen = std::ssize(feet) >= truss.dimension() - 1 ? feet : nodes;
        held.insert(held.end(), chosen.begin(), chosen.end());
    }
    return sortedUnique(held);
}

GuessedSupport guessSupport(const Truss& truss) {
    const Directions all = allDirections(truss.dimension());
    const std::optional<int> span = spanAxis(truss);
    if (!span) {
        return {{.set = Support::Set::Base, .fixed = all}, "the base is"};
    }
    const Vec3 extent = truss.bounds().extent();
    if (truss.dimension() == 3 && truss.height() > 0 && 2 * extent[1 - *span] > extent[*span]) {
        const NodeList rim = rimOf(truss, baseNodes(truss));
        return {{.nodes = rim.size() >= 3 ? rim : rimOf(truss, truss.usedNodes()), .fixed = all},
                "the rim is"};
    }
    return {{.nodes = endNodes(truss), .fixed = all}, "the ends are"};
}

}  // namespace sway
