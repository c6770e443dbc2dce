#include "core/model/connectivity.h"

#include "core/model/topology.h"

namespace sway {
namespace {

/// With a bar more between the nodes that each joint or group of bodies connects.
Truss withJointsAsBars(const Scene& scene) {
    const Truss& truss = scene.truss();
    std::vector<Bar> bars = truss.bars();
    for (const Joint& joint : scene.joints) {
        if (joint.a.kind == JointEnd::Kind::Node && joint.b.kind == JointEnd::Kind::Node) {
            bars.push_back({joint.a.index, joint.b.index});
        }
    }
    for (const BodyGroup& group : groupBodies(truss, scene.bodies, scene.joints)) {
        for (const int node : group.nodes) {
            bars.push_back({group.nodes.front(), node});
        }
    }
    return {truss.dimension(), truss.nodes(), bars, {}, {}, jointedNodes(scene.joints)};
}

}  // namespace

std::vector<NodeList> piecesOf(const Scene& scene) {
    return scene.joints.empty() ? findPieces(scene.truss()) : findPieces(withJointsAsBars(scene));
}

NodeList mergedNodesOf(const Scene& scene) {
    const Truss& truss = scene.truss();
    NodeList first = firstAtSamePlace(truss.nodes(), coincidenceTolerance(truss.nodes(), truss.bars()));
    for (const int node : jointedNodes(scene.joints)) {
        first[node] = node;
    }
    return first;
}

}  // namespace sway
