#include "core/model/support.h"

#include <algorithm>
#include <iterator>

#include "core/model/node_sets.h"

namespace sway {

namespace {

bool areOfAKind(const Support& a, const Support& b) {
    return !a.isPlain() && a.normal.has_value() == b.normal.has_value() &&
           a.stiffness.has_value() == b.stiffness.has_value();
}

Support freedOf(Support support, Directions directions) {
    support.fixed &= ~directions;
    for (int axis = 0; axis < 3; ++axis) {
        if (!directions[axis]) {
            continue;
        }
        support.displacement[axis] = 0;
        if (support.normal && (*support.normal)[axis] != 0) {
            support.normal.reset();
        }
        if (support.stiffness) {
            (*support.stiffness)[axis] = 0;
        }
    }
    if (support.stiffness == Vec3{}) {
        support.stiffness.reset();
    }
    return support;
}

}  // namespace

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
    const auto others = std::ranges::stable_partition(supports, &Support::isPlain);
    const Supports special(others.begin(), others.end());
    supports = withFreed(truss, {supports.begin(), others.begin()}, added, directions);
    supports.insert(supports.end(), special.begin(), special.end());
    const auto alike = std::ranges::find_if(supports, [&](const Support& support) {
        return support.set == Support::Set::Listed && support.fixed == directions && support.isPlain();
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
        Support loosened = freedOf(support, directions);
        const bool unchanged = loosened == support;
        loosened.set = Support::Set::Listed;
        loosened.nodes.clear();
        std::ranges::set_intersection(held, chosen, std::back_inserter(loosened.nodes));
        if (loosened.nodes.empty() || unchanged) {
            result.push_back(support);
            continue;
        }
        Support untouched = support;
        untouched.set = Support::Set::Listed;
        untouched.nodes.clear();
        std::ranges::set_difference(held, chosen, std::back_inserter(untouched.nodes));
        for (const Support& part : {untouched, loosened}) {
            if (!part.nodes.empty() && (part.fixed.any() || !part.isPlain())) {
                result.push_back(part);
            }
        }
    }
    return result;
}

const Support* supportLike(const Truss& truss, const Supports& supports, const Support& like, int node) {
    const auto found = std::ranges::find_if(supports, [&](const Support& support) {
        return areOfAKind(support, like) && std::ranges::binary_search(nodesOf(truss, support), node);
    });
    return found == supports.end() ? nullptr : &*found;
}

Supports withSupport(const Truss& truss, const Supports& supports, const Support& entry) {
    const Directions all = allDirections(truss.dimension());
    Directions replaced = entry.normal ? all : Directions{};
    for (int axis = 0; axis < 3 && entry.stiffness; ++axis) {
        replaced[axis] = (*entry.stiffness)[axis] > 0;
    }
    Supports result;
    for (const Support& support : supports) {
        const Supports left =
            withFreed(truss, {support}, entry.nodes, areOfAKind(support, entry) ? all : replaced);
        result.insert(result.end(), left.begin(), left.end());
    }
    if (entry.isPlain()) {
        return withFixed(truss, result, entry.nodes, entry.fixed);
    }
    if (entry.normal != Vec3{} && entry.stiffness != Vec3{}) {
        result.push_back(entry);
    }
    return result;
}

}  // namespace sway
