#include <algorithm>
#include <cmath>
#include <deque>

#include "core/reduction/basis.h"
#include "core/reduction/smooth_space.h"

namespace sway {
namespace {

Box boundsOf(const Truss& truss, const NodeList& group) {
    Box box{truss.nodes()[group.front()], truss.nodes()[group.front()]};
    for (const int node : group) {
        box.include(truss.nodes()[node]);
    }
    return box;
}

/// The group's rigid motions, dying away outside it. A sharp edge would strain the bars that cross it so much
/// that the basis could not bend at all.
Matrix groupMotions(const System& system, const NodeList& group, const Vector& fade) {
    const Truss& truss = system.truss();
    const Box box = boundsOf(truss, group);
    const int d = truss.dimension();
    Matrix motions = Matrix::Zero(system.size(), d == 2 ? 3 : 6);
    for (Index unknown = 0; unknown < system.size(); ++unknown) {
        const int node = system.dofs.nodeOf(unknown);
        const int axis = system.dofs.directionOf(unknown);
        if (group.size() == 1 || box.size() == 0) {
            motions(unknown, axis) = node == group.front() ? 1 : 0;
            continue;
        }
        const Vec3 arm = (1 / box.size()) * (truss.nodes()[node] - box.centre());
        const double weight = fade[unknown] * std::exp(-dot(arm, arm));
        motions(unknown, axis) = weight;
        for (int about = d == 2 ? 2 : 0, column = d; about < 3; ++about, ++column) {
            Vec3 spin;
            spin[about] = 1;
            motions(unknown, column) = weight * cross(spin, arm)[axis];
        }
    }
    return motions;
}

/// Groups of nearby nodes that move together: the whole model, then its halves, and so on down to single
/// nodes.
Basis coarseVectors(const BasisRequest& request) {
    const System& system = *request.system;
    const Truss& truss = system.truss();
    const Vector fade = fadeTowardSupports(system);
    NodeList moving = truss.usedNodes();
    std::erase_if(moving,
                  [&](int node) { return system.dofs.fixed()[node] == allDirections(truss.dimension()); });

    OrthonormalSet set(system.size(), {.limit = request.size, .dropTolerance = 1e-6});
    for (std::deque<NodeList> groups{moving}; !groups.empty() && !set.full(); groups.pop_front()) {
        request.progress.report("Grouping nodes",
                                static_cast<double>(set.size()) / static_cast<double>(request.size));
        NodeList& group = groups.front();
        set.add(groupMotions(system, group, fade));
        if (group.size() > 1) {
            const Box box = boundsOf(truss, group);
            const Vec3 extent = box.extent();
            const auto axis =
                static_cast<int>(std::ranges::max_element(extent.coordinates) - extent.coordinates.begin());
            auto upper = std::ranges::stable_partition(group, [&](int node) {
                             return truss.nodes()[node][axis] <= box.centre()[axis];
                         }).begin();
            upper = std::clamp(upper, group.begin() + 1, group.end() - 1);  // coincident nodes
            groups.emplace_back(upper, group.end());
            groups.emplace_back(group.begin(), upper);
        }
    }
    return {.vectors = set.vectors()};
}

}  // namespace

BasisMethod coarseBasis() {
    return {.vectors = coarseVectors};
}

}  // namespace sway
