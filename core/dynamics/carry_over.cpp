#include "core/dynamics/carry_over.h"

#include <algorithm>

#include "core/assembly/remeshing.h"
#include "core/constraints/coupling.h"

namespace sway {

namespace {

/// The nodal displacement under gravity alone.
Vector sagOf(const RunInstant& now) {
    const CoupledModel& model = *now.model;
    const Vector weights = now.excitation->weightAmplitudes(now.time);
    try {
        return model.toNodes(
            staticStateOf(model, weights, Vector::Zero(now.excitation->motionCount())).state.position);
    } catch (const SolveError&) {
        return model.toNodes(model.solveStatic(model.loads * weights));  // A body falls freely.
    }
}

std::vector<BodyState> carriedBodies(const CoupledModel& from, const State& before, const CoupledModel& to,
                                     const State& after) {
    const Linkage& linkage = to.linkage();
    std::vector<BodyState> bodies = linkage.start({}).bodies;
    for (const BodyGroup& group : linkage.groups) {
        const auto carried = [&](const CoupledModel& model, const State& state) {
            return group.carriedBy([&](int node) {
                const Truss& truss = model.system->truss();
                const auto same =
                    truss.nodeNumbers().find(to.system->truss().numberOf(node), truss.nodeCount());
                return same ? model.displacementOf(*same, state) : to.displacementOf(node, after);
            });
        };
        BodyState leader{.displacement = carried(to, after), .velocity = carried(to, after.rates())};
        const Vec3 jump = leader.displacement - carried(from, before);
        for (const int body : group.bodies) {
            const auto old =
                std::ranges::find(from.linkage().bodies, linkage.bodies[body].name, &Body::name) -
                from.linkage().bodies.begin();
            if (old >= std::ssize(before.linkage.bodies)) {
                bodies[body].displacement = leader.displacement;
                bodies[body].velocity = bodies[body].velocity + leader.velocity;
                continue;
            }
            leader = before.linkage.bodies[old];
            leader.displacement = leader.displacement + jump;
            bodies[body] = linkage.bodies[body].inertia
                               ? leader
                               : BodyState{.displacement = leader.displacement, .velocity = leader.velocity};
        }
    }
    return bodies;
}

std::vector<JointState> carriedJoints(const CoupledModel& from, const State& before, const Linkage& linkage) {
    std::vector<JointState> joints(linkage.connections.size());
    for (std::size_t index = 0; index < joints.size(); ++index) {
        joints[index].angles = linkage.connections[index].initialAngles;
    }
    if (before.linkage.joints.empty()) {
        return joints;
    }
    const Joints& old = from.linkage().joints;
    const bool sameList = before.linkage.joints.size() == joints.size();  // An edit changes one in place.
    for (std::size_t index = 0; index < joints.size(); ++index) {
        if (sameList) {
            joints[index] = before.linkage.joints[index];
        } else if (index < linkage.joints.size()) {
            const auto same = std::ranges::find(old, linkage.joints[index]);
            joints[index] = same == old.end() ? joints[index] : before.linkage.joints[same - old.begin()];
        }
    }
    return joints;
}

}  // namespace

State carriedOver(const RunInstant& from, const State& state, const RunInstant& to, bool gently) {
    const CoupledModel& model = *to.model;
    const Index moving = std::ssize(model.system->motions);
    const Vector supportMotion = to.excitation->motions(to.time).head(moving);
    const Vector supportRates = to.excitation->motionRates(to.time).head(moving);
    const bool sags = gently && model.linkage().bodies.size() > from.model->linkage().bodies.size();
    State carried{state.position, state.velocity};
    const bool resizes = model.size() != from.model->size();
    if (sags || model.basis != from.model->basis || (resizes && moving > 0)) {
        const auto onNewMesh = [&](const Vector& nodal) {
            return remeshed(nodal, *from.model->system->assembly, *model.system);
        };
        Vector displacement =
            onNewMesh(from.model->displacements(state)) - model.system->supportDisplacement(supportMotion);
        if (sags) {
            displacement += sagOf(to) - onNewMesh(sagOf(from));
        }
        carried = model.project(displacement, onNewMesh(from.model->displacements(state.rates())) -
                                                  model.system->supportDisplacement(supportRates));
    } else if (resizes) {
        carried = model.resized(state);
    }
    carried.supportMotion = supportMotion;
    carried.supportRates = supportRates;
    carried.linkage.bodies = carriedBodies(*from.model, state, model, carried);
    carried.linkage.joints = carriedJoints(*from.model, state, model.linkage());
    return carried;
}

}  // namespace sway
