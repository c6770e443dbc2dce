#include "core/playback/free_body.h"

#include <algorithm>

#include "core/model/defaults.h"

namespace sway {
namespace {

using Action = FreeBody::Action;

void addTo(Action& sum, const Action& term, double factor = 1) {
    sum.force = sum.force + factor * term.force;
    sum.moment = sum.moment + factor * term.moment;
}

Action rowsAt(Action::Kind kind, const DofLayout& layout, const Vector& forces, int node) {
    return {.kind = kind, .force = layout.at(forces, node), .moment = layout.momentAt(forces, node)};
}

Action actionOfEnd(const MemberResults& results, int member, int end) {
    const EndAction own = results.actionOfEnd(member, end);
    return {.index = member, .force = own.force, .moment = own.moment, .away = own.away};
}

/// Parts the point loads from the rest of `all` that is applied to the node.
void addAppliedLoads(FreeBody& body, const Scene& scene, const Snapshot& snapshot, Action all) {
    const Loads loads = snapshot.loads ? *snapshot.loads : loadsOf(scene);
    Action points{.kind = Action::Kind::Load};
    bool hasOthers = false;
    for (std::size_t i = 0; i < loads.size(); ++i) {
        const auto* point = std::get_if<PointLoad>(&loads[i].kind);
        hasOthers = hasOthers || (loads[i].enabled && point == nullptr);
        if (loads[i].enabled && point != nullptr && point->node == body.node) {
            addTo(points, {.force = point->force, .moment = point->moment},
                  snapshot.loadFactors.empty() ? 1 : snapshot.loadFactors[i]);
        }
    }
    if (hasOthers) {
        addTo(all, points, -1);
        body.actions.push_back(points);
    }
    all.kind = hasOthers ? Action::Kind::Share : Action::Kind::Load;
    body.actions.push_back(all);
}

void addRestraints(FreeBody& body, const CoupledModel& model, const Balance& balance,
                   const LinkageState& linkage) {
    for (std::size_t i = 0; i < balance.reactions.size(); ++i) {
        if (const auto& [node, force] = balance.reactions[i]; node == body.node) {
            for (int k = 0; k < model.system->truss().dimension(); ++k) {
                const Vec3 axis = model.system->dofs.axisOf(node, k);
                body.actions.push_back({Action::Kind::Reaction, k, dot(force, axis) * axis});
            }
            body.actions.push_back(
                {Action::Kind::Reaction, 3, {}, balance.moments.empty() ? Vec3{} : balance.moments[i]});
        }
    }
    const Linkage& joints = model.linkage();
    for (int joint = 0; joint < std::min(std::ssize(linkage.joints), std::ssize(joints.joints)); ++joint) {
        const JointState& state = linkage.joints[joint];
        if (joints.connections[joint].a.node == body.node) {
            body.actions.push_back({Action::Kind::Joint, joint, -1 * state.force, state.torques[0]});
        }
        if (joints.connections[joint].b.node == body.node) {
            body.actions.push_back({Action::Kind::Joint, joint, state.force, state.torques[1]});
        }
    }
}

/// Adds the remainder, and clears what is only rounding.
void closeUp(FreeBody& body, double rounding, double arm) {
    Action remainder{.kind = Action::Kind::Remainder};
    for (const Action& action : body.actions) {
        addTo(remainder, action, -1);
        rounding = std::max(rounding, 1e-6 * std::max(norm(action.force), norm(action.moment) / arm));
    }
    body.actions.push_back(remainder);
    for (Action& action : body.actions) {
        action.force = norm(action.force) > rounding ? action.force : Vec3{};
        action.moment = norm(action.moment) > arm * rounding ? action.moment : Vec3{};
    }
    std::erase_if(body.actions, [](const Action& action) {
        return action.kind != Action::Kind::Member && action.force == Vec3{} && action.moment == Vec3{};
    });
}

}  // namespace

double forceRoundingIn(const Snapshot& snapshot) {
    double rounding = 0;
    snapshot.assembly->elements.forEach([&](const Member& member) {
        rounding = std::max({rounding, 1e-7 * std::abs(snapshot.axialForces[member.index]),
                             1e-11 * member.stiffness * snapshot.largestDisplacement});
    });
    return rounding;
}

FreeBody freeBodyOf(const Setup& setup, const Snapshot& snapshot, int node) {
    assertThat(snapshot.balance && snapshot.balance->nodal, "the snapshot has its balance");
    const Balance balance = snapshot.balance.value_or(Balance{});
    const CoupledModel& model = *setup.dynamics.model;
    const Assembly& assembly = *model.system->assembly;
    const auto& [strained, loads, inertia] = *balance.nodal;

    // The members' forces are the elastic ones, as everywhere else. Their damping βK u̇ joins the inertia.
    Vector displacements = strained;
    Action resisting{.kind = Action::Kind::Inertia};
    if (snapshot.law.isLarge && inertia.size() > 0) {
        resisting = rowsAt(resisting.kind, assembly.layout(), -inertia, node);
    } else if (snapshot.state && inertia.size() > 0) {
        const Vector viscous = model.rayleigh.beta * model.displacements(snapshot.state->rates());
        displacements -= viscous;
        resisting =
            rowsAt(resisting.kind, assembly.layout(), -(inertia + assembly.stiffness * viscous), node);
    }

    FreeBody body{.node = node};
    Action applied = rowsAt(Action::Kind::Load, assembly.layout(), loads, node);
    const MemberResults loaded(assembly.elements, displacements,
                               snapshot.spanLoads ? snapshot.spanLoads() : SpanLoads{}, snapshot.law);
    const MemberResults unloaded(assembly.elements, displacements, {}, snapshot.law);
    for (int member = 0; member < assembly.truss().barCount(); ++member) {
        for (const int end : {0, 1}) {
            if (assembly.truss().bars()[member].at(end) == node && assembly.truss().hasLength(member)) {
                body.actions.push_back(actionOfEnd(loaded, member, end));
                // A load along a beam reaches the node through the beam's end, and must not count twice.
                addTo(applied, body.actions.back(), -1);
                addTo(applied, actionOfEnd(unloaded, member, end));
            }
        }
    }
    addAppliedLoads(body, setup.scene, snapshot, applied);
    addRestraints(body, model, balance, snapshot.linkage);
    body.actions.push_back(resisting);
    closeUp(body, forceRoundingIn(snapshot), 0.1 * assembly.truss().bounds().size());
    return body;
}

}  // namespace sway
