#include "core/model/truss.h"

#include <algorithm>
#include <format>
#include <numeric>
#include <utility>

#include "core/model/errors.h"

namespace sway {

void Box::include(const Vec3& point) {
    for (int axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], point[axis]);
        high[axis] = std::max(high[axis], point[axis]);
    }
}

double Box::size() const {
    return std::ranges::max(extent().coordinates);
}

Truss::Truss(int dimension, std::vector<Vec3> nodes, std::vector<Bar> bars)
    : dimension_(dimension), nodes_(std::move(nodes)), bars_(std::move(bars)), used_(nodes_.size()) {
    for (const Bar& bar : bars_) {
        used_.at(bar[0]) = true;
        used_.at(bar[1]) = true;
    }
    for (int node = 0; node < nodeCount(); ++node) {
        if (!used_[node]) {
            continue;
        }
        const Vec3& at = nodes_[node];
        if (usedNodes_.empty()) {
            bounds_ = {.low = at, .high = at};
        }
        usedNodes_.push_back(node);
        bounds_.include(at);
    }
    if (bounds_.size() == 0) {
        throw InputError("the model has no size: it needs a bar between two different points.");
    }
}

int Truss::indexOf(std::int64_t number) const {
    if (number < firstNumber_ || number > numberOf(nodeCount() - 1)) {
        throw InputError(std::format("node {} does not exist; the nodes are numbered {} to {}.", number,
                                     firstNumber_, numberOf(nodeCount() - 1)));
    }
    return static_cast<int>(number - firstNumber_);
}

int countPieces(const Truss& truss) {
    NodeList parent(truss.nodeCount());
    std::iota(parent.begin(), parent.end(), 0);
    const auto root = [&](int node) {
        while (parent[node] != node) {
            parent[node] = parent[parent[node]];
            node = parent[node];
        }
        return node;
    };
    for (const Bar& bar : truss.bars()) {
        const int first = root(bar[0]);
        parent[first] = root(bar[1]);
    }
    return static_cast<int>(
        std::ranges::count_if(truss.usedNodes(), [&](int node) { return parent[node] == node; }));
}

}  // namespace sway
