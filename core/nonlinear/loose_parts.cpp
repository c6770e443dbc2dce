#include "core/nonlinear/loose_parts.h"

#include "core/model/topology.h"

namespace sway {

LooseParts::LooseParts(const CoupledModel& model, const SharedBreaks& breaks) {
    if (!breaks || !model.basis->isIdentity()) {
        return;
    }
    const System& system = *model.system;
    const int count = system.layout().meshNodeCount();
    const std::vector<int> partOf = firstConnected(count, system.nonlinearForce->links(breaks));
    // A flat model is held in its plane at every node, so only a support that bears weight counts.
    const int up = system.truss().upAxis();
    std::vector<bool> held(count);
    for (const int node : system.truss().usedNodes()) {
        held[partOf[node]] =
            held[partOf[node]] || system.dofs.fixed()[node][up] || system.springsAt(node) != Vec3{};
    }
    for (const Connection& connection : model.linkage().connections) {
        for (const int node : {connection.a.node, connection.b.node}) {
            if (node >= 0) {
                held[partOf[node]] = true;
            }
        }
    }
    const auto partOfUnknown = [&](Index unknown) { return partOf[system.dofs.nodeOf(unknown)]; };
    const Vector masses = system.mass.diagonal();
    std::vector<bool> loaded = held;
    for (Index unknown = 0; unknown < masses.size(); ++unknown) {
        loaded[partOfUnknown(unknown)] = loaded[partOfUnknown(unknown)] || masses[unknown] > 0;
    }
    isHeld = Vector::NullaryExpr(system.size(),
                                 [&](Index unknown) { return held[partOfUnknown(unknown)] ? 1.0 : 0.0; });
    takesLoads = Vector::NullaryExpr(
        system.size(), [&](Index unknown) { return loaded[partOfUnknown(unknown)] ? 1.0 : 0.0; });
}

}  // namespace sway
