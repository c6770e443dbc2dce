#include "core/dynamics/carry_over.h"

#include <algorithm>

#include "core/assembly/remeshing.h"
#include "core/constraints/coupling.h"
#include "core/nonlinear/deformation.h"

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

/// Members are matched by their numbers.
SharedBreaks carriedBreaks(const Truss& from, const SharedBreaks& breaks, const Truss& to) {
    if (!breaks || (from.barCount() == to.barCount() && from.barNumbers() == to.barNumbers())) {
        return breaks;
    }
    SharedBreaks carried;
    for (const auto& [member, time] : breaks->entries) {
        if (const std::optional<int> same = to.barNumbers().find(from.barNumbers()[member], to.barCount())) {
            carried = withBreak(carried, to.barCount(), {*same, time});
        }
    }
    return carried;
}

/// A new support bends the structure back to its place, as in a linear run.
State intoNonlinear(const CoupledModel& from, const State& state, const CoupledModel& to,
                    const State& ofSupports) {
    const System& system = *to.system;
    State carried{.position = state.position, .velocity = state.velocity, .nonlinear = state.nonlinear};
    if (!state.nonlinear || to.basis != from.basis || to.size() != from.size()) {
        const auto onNewMesh = [&](const State& moving, const Vector& signals) -> Vector {
            return remeshed(from.displacements(moving), *from.system->assembly, system) -
                   system.supportDisplacement(signals);
        };
        const Vector nodal = onNewMesh(state, ofSupports.supportMotion);
        Vector unknowns = system.dofs.toUnknowns(nodal);
        if (const Vector lost = nodal - system.dofs.toNodes(unknowns);
            to.canSolveInFull() && lost.norm() > 1e-12 * nodal.norm()) {
            unknowns += to.solveInFull(system.dofs.toUnknowns(system.internalForce->force(lost)));
        }
        carried = to.stateWith(
            state.nonlinear ? unknowns : withLinearStrains(system, unknowns, ofSupports.supportMotion),
            system.dofs.toUnknowns(onNewMesh(state.rates(), ofSupports.supportRates)));
    }
    if (carried.nonlinear) {
        carried.nonlinear->breaks = carriedBreaks(from.system->truss(), state.breaks(), system.truss());
    }
    return carried;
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
    if (model.isNonlinear()) {
        carried = intoNonlinear(*from.model, state, model,
                                {.supportMotion = supportMotion, .supportRates = supportRates});
    } else if (sags || model.basis != from.model->basis || (resizes && moving > 0)) {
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
