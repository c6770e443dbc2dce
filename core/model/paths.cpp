#include "core/model/paths.h"

#include <map>
#include <queue>

namespace sway {
namespace {

std::vector<NodeList> neighboursIn(const Truss& truss) {
    std::vector<NodeList> neighbours(truss.nodeCount());
    for (const auto& [first, second] : truss.bars()) {
        neighbours[first].push_back(second);
        neighbours[second].push_back(first);
    }
    return neighbours;
}

/// Follows each node's predecessor back from `last`, until there is none.
NodeList chainUpTo(int last, const NodeList& predecessors) {
    NodeList path;
    for (int node = last; node >= 0; node = predecessors[node]) {
        path.push_back(node);
    }
    std::ranges::reverse(path);
    return path;
}

/// Dijkstra's method. The path is empty if there is none.
NodeList shortestPath(const Truss& truss, const std::vector<NodeList>& neighbours, int from, int to) {
    std::vector<double> distances(truss.nodeCount(), HUGE_VAL);
    NodeList predecessors(truss.nodeCount(), -1);
    std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> queue;
    for (queue.emplace(distances[from] = 0, from); !queue.empty();) {
        const auto [distance, node] = queue.top();
        queue.pop();
        if (node == to) {
            return chainUpTo(to, predecessors);
        }
        for (const int next : neighbours[node]) {
            const double further = distance + norm(truss.nodes()[next] - truss.nodes()[node]);
            if (further < distances[next]) {
                predecessors[next] = node;
                queue.emplace(distances[next] = further, next);
            }
        }
    }
    return {};
}

/// The level direction in which the nodes spread most.
Vec3 headingOfPlan(const Truss& truss) {
    double difference = 0;
    double product = 0;
    for (const int node : truss.usedNodes()) {
        const Vec3 offset = truss.nodes()[node] - truss.bounds().centre();
        difference += offset[0] * offset[0] - offset[1] * offset[1];
        product += 2 * offset[0] * offset[1];
    }
    const double angle = std::atan2(product, difference) / 2;
    return {std::cos(angle), std::sin(angle), 0};
}

/// The best chain whose members all run within 25° of `heading`, and its merit.
std::pair<double, NodeList> deckAlong(const Truss& truss, const std::vector<NodeList>& neighbours,
                                      const Vec3& heading) {
    const auto& places = truss.nodes();
    NodeList nodes = truss.usedNodes();
    std::ranges::sort(nodes, {}, [&](int node) { return dot(places[node], heading); });
    std::vector<double> merits(truss.nodeCount());
    NodeList predecessors(truss.nodeCount(), -1);
    for (const int node : nodes) {
        const double aside = std::abs(cross(heading, places[node] - truss.bounds().centre())[2]);
        const double tieBreak = (1e-3 * truss.heightOf(node) + 1e-5 * aside) / truss.bounds().size();
        for (const int next : neighbours[node]) {
            const Vec3 step = places[next] - places[node];
            const double reach = dot(step, heading);
            const double merit = merits[node] + reach * (1 - tieBreak) - 2 * (norm(step) - reach);
            if (reach > 0.9 * norm(step) && merit > merits[next]) {
                merits[next] = merit;
                predecessors[next] = node;
            }
        }
    }
    const auto best = std::ranges::max_element(merits);
    return {*best, chainUpTo(static_cast<int>(best - merits.begin()), predecessors)};
}

NodeList mendedPath(const Truss& truss, const NodeList& path) {
    const std::vector<int> members = membersAlong(truss, path);
    if (std::ranges::count(members, -1) == 0) {
        return path;
    }
    const std::vector<NodeList> neighbours = neighboursIn(truss);
    std::vector<NodeList> stretches{{path.front()}};
    for (std::size_t step = 0; step < members.size(); ++step) {
        const NodeList ends{path[step], path[step + 1]};
        const NodeList way = members[step] >= 0 ? ends : shortestPath(truss, neighbours, ends[0], ends[1]);
        if (!way.empty() && lengthOf(truss, way) <= (1 + 1e-6) * lengthOf(truss, ends)) {
            stretches.back().insert(stretches.back().end(), way.begin() + 1, way.end());
        } else {
            stretches.push_back({ends[1]});
        }
    }
    return std::ranges::max(stretches, {}, [&](const NodeList& stretch) { return lengthOf(truss, stretch); });
}

/// The path of each moving load, in the nodes' numbers.
std::vector<std::vector<std::int64_t>> numberedPaths(const Scene& scene) {
    std::vector<std::vector<std::int64_t>> paths;
    for (const Load& load : scene.loads.value_or(Loads{})) {
        if (load.moving() != nullptr) {
            paths.push_back(scene.truss().nodeNumbers().of(load.moving()->path));
        }
    }
    return paths;
}

}  // namespace

std::vector<int> membersAlong(const Truss& truss, const NodeList& path) {
    std::vector<bool> isOnPath(truss.nodeCount());
    std::ranges::for_each(path, [&](int node) { isOnPath[node] = true; });
    std::map<std::pair<int, int>, int> joining;
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        if (const auto& [first, second] = truss.bars()[bar]; isOnPath[first] && isOnPath[second]) {
            joining.emplace(std::minmax(first, second), bar);
        }
    }
    std::vector<int> members;
    for (std::size_t next = 1; next < path.size(); ++next) {
        const auto found = joining.find(std::minmax(path[next - 1], path[next]));
        members.push_back(found != joining.end() ? found->second : -1);
    }
    return members;
}

double lengthOf(const Truss& truss, const NodeList& path) {
    double length = 0;
    for (std::size_t next = 1; next < path.size(); ++next) {
        length += norm(truss.nodes()[path[next]] - truss.nodes()[path[next - 1]]);
    }
    return length;
}

std::optional<std::string> faultOfPath(const Truss& truss, const NodeList& path) {
    const std::vector<int> members = membersAlong(truss, path);
    if (const auto gap = std::ranges::find(members, -1) - members.begin(); gap < std::ssize(members)) {
        return formatted("no member joins node {} to node {}. List every node on the way.",
                         truss.numberOf(path[gap]), truss.numberOf(path[gap + 1]));
    }
    if (std::ranges::none_of(members, [&](int bar) { return truss.hasLength(bar); })) {
        return "a path needs at least two nodes, at different places.";
    }
    return std::nullopt;
}

NodeList pathThrough(const Truss& truss, NodeList nodes) {
    const auto placeOf = [&](int node) { return truss.nodes()[node]; };
    const int axis = mainAxis(boxAround(nodes, placeOf).extent());
    std::ranges::stable_sort(nodes, {}, [&](int node) { return placeOf(node)[axis]; });
    const std::vector<NodeList> neighbours = neighboursIn(truss);
    NodeList path;
    for (std::size_t next = 1; next < nodes.size(); ++next) {
        const NodeList way = shortestPath(truss, neighbours, nodes[next - 1], nodes[next]);
        if (way.empty()) {
            return {};
        }
        path.insert(path.end(), way.begin() + (next == 1 ? 0 : 1), way.end());
    }
    return path;
}

NodeList deckOf(const Truss& truss) {
    if (truss.barCount() == 0) {
        return {};
    }
    const std::vector<NodeList> neighbours = neighboursIn(truss);
    auto best = deckAlong(truss, neighbours, unitAxis(0));
    for (const Vec3& heading : {unitAxis(1), headingOfPlan(truss)}) {
        if (auto other = deckAlong(truss, neighbours, heading);
            truss.dimension() == 3 && other.first > 1.01 * best.first) {
            best = std::move(other);
        }
    }
    return best.first > 0 ? best.second : NodeList{};
}

Loads withPathsThrough(Loads loads, int from, int to, int between) {
    for (Load& load : loads) {
        if (auto* moving = std::get_if<MovingLoad>(&load.kind)) {
            NodeList& path = moving->path;
            for (auto next = std::ssize(path) - 1; next > 0; --next) {
                if (std::minmax(path[next - 1], path[next]) == std::minmax(from, to)) {
                    path.insert(path.begin() + next, between);
                }
            }
        }
    }
    return loads;
}

Loads withPathsMended(Loads loads, const Truss& truss) {
    for (Load& load : loads) {
        if (auto* moving = std::get_if<MovingLoad>(&load.kind)) {
            moving->path = mendedPath(truss, moving->path);
        }
    }
    std::erase_if(loads, [&](const Load& load) {
        return load.moving() != nullptr && faultOfPath(truss, load.moving()->path);
    });
    return loads;
}

std::optional<std::string> explainCutPaths(const Scene& before, const Scene& after) {
    if (before.model == after.model || before.modelId() != after.modelId()) {
        return std::nullopt;
    }
    const auto were = numberedPaths(before);
    const auto are = numberedPaths(after);
    if (are.size() < were.size()) {
        return "A moving load has lost its path, so it was removed.";
    }
    for (std::size_t i = 0; i < were.size(); ++i) {
        if (are[i].front() != were[i].front() || are[i].back() != were[i].back()) {
            return formatted("The path of a moving load was cut. It now runs from node {} to node {}.",
                             are[i].front(), are[i].back());
        }
    }
    return std::nullopt;
}

}  // namespace sway
