#include "core/model/support.h"

#include <algorithm>
#include <iterator>

#include "core/model/node_sets.h"

namespace sway {

std::string directionLetters(Directions directions) {
    std::string letters;
    for (int axis = 0; axis < 3; ++axis) {
        if (directions[axis]) {
            letters += static_cast<char>('x' + axis);
        }
    }
    return letters;
}

NodeList nodesOf(const Truss& truss, const Support& support) {
    if (support.set == Support::Set::Base) {
        return baseNodes(truss);
    }
    if (support.set == Support::Set::All) {
        return truss.usedNodes();
    }
    NodeList nodes = sortedUnique(support.nodes);
    std::erase_if(nodes, [&](int node) { return !truss.isUsed(node); });
    return nodes;
}

std::vector<Directions> fixedDirections(const Truss& truss, const Supports& supports) {
    std::vector<Directions> fixed(truss.nodeCount());
    for (const Support& support : supports) {
        for (const int node : nodesOf(truss, support)) {
            fixed[node] |= support.fixed;
        }
    }
    return fixed;
}

Supports withFixed(const Truss& truss, Supports supports, const NodeList& nodes, Directions directions) {
    const std::vector<Directions> fixed = fixedDirections(truss, supports);
    NodeList added = nodesOf(truss, {.nodes = nodes});
    std::erase_if(added, [&](int node) { return (directions & ~fixed[node]).none(); });
    if (added.empty()) {
        return supports;
    }
    supports = withFreed(truss, supports, added, directions);
    const auto alike = std::ranges::find_if(supports, [&](const Support& support) {
        return support.set == Support::Set::Listed && support.fixed == directions;
    });
    if (alike == supports.end()) {
        supports.push_back({.nodes = added, .fixed = directions});
    } else {
        added.insert(added.end(), alike->nodes.begin(), alike->nodes.end());
        alike->nodes = sortedUnique(added);
    }
    return supports;
}

Supports withFreed(const Truss& truss, const Supports& supports, const NodeList& nodes,
                   Directions directions) {
    const NodeList chosen = sortedUnique(nodes);
    Supports result;
    for (const Support& support : supports) {
        const NodeList held = nodesOf(truss, support);
        Support loosened{.fixed = support.fixed & ~directions};
        std::ranges::set_intersection(held, chosen, std::back_inserter(loosened.nodes));
        if (loosened.nodes.empty() || loosened.fixed == support.fixed) {
            result.push_back(support);
            continue;
        }
        Support untouched{.fixed = support.fixed};
        std::ranges::set_difference(held, chosen, std::back_inserter(untouched.nodes));
        for (const Support& part : {untouched, loosened}) {
            if (!part.nodes.empty() && part.fixed.any()) {
                result.push_back(part);
            }
        }
    }
    return result;
}

}  // namespace sway
