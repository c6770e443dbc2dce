#include "core/analysis/reactions.h"

#include <algorithm>

#include "core/assembly/load_patterns.h"
#include "core/model/defaults.h"
#include "core/nonlinear/deformation.h"

namespace sway {

Balance balanceOf(const System& system, const Strained& strained, const Vector& force, const Vector& loads) {
    const DofLayout& layout = system.layout();
    const NodeList& grounded = system.groundedNodes();
    const Vector& displacements = strained.displacements;
    const Vector unbalanced = system.forceAt(displacements, strained.law) - force;
    // What a node's rows of a stored K give under a translation is the stiffness of its ties to the ground.
    const Matrix ties = grounded.empty() ? Matrix() : system.assembly->stiffness * rigidTranslations(layout);
    Balance balance;
    for (int node = 0; node < layout.meshNodeCount(); ++node) {
        balance.loads = balance.loads + layout.at(loads, node);
    }
    for (const int node : system.truss().usedNodes()) {
        if (!system.isHeld(node)) {
            continue;
        }
        const Vec3 moved = layout.at(displacements, node);
        Vec3 reaction;
        for (int k = 0; k < layout.dimension(); ++k) {
            if (const Vec3 axis = system.dofs.axisOf(node, k); system.dofs.fixed()[node][k]) {
                reaction = reaction + dot(axis, layout.at(unbalanced, node)) * axis;
            }
            reaction[k] -= system.springsAt(node)[k] * moved[k];
            if (std::ranges::binary_search(grounded, node)) {
                reaction = reaction - moved[k] * layout.at(ties.col(k), node);
            }
        }
        balance.reactions.emplace_back(node, reaction);
        balance.held = balance.held + reaction;
        if (layout.hasRotations()) {
            Vec3& moment = balance.moments.emplace_back();
            for (int k = 0; k < 3; ++k) {
                moment[k] = (system.dofs.fixedRotations(node)[k] ? layout.momentAt(unbalanced, node)[k] : 0) -
                            system.rotationalSpringsAt(node)[k] * layout.rotationAt(displacements, node)[k];
            }
        }
    }
    return balance;
}

Balance balanceOf(const CoupledModel& model, const Strained& strained, const Vector& loads,
                  const LinkageState& linkage, const Vector& amplitudes, const Vector& inertia) {
    Vector force = inertia.size() > 0 ? loads - inertia : loads;
    Vec3 fromGround;
    for (std::size_t joint = 0; joint < std::min(linkage.joints.size(), model.linkage().joints.size());
         ++joint) {
        const Connection& connection = model.linkage().connections[joint];
        for (const auto& [end, sign] : {std::pair(connection.a, -1), std::pair(connection.b, 1)}) {
            if (end.node >= 0) {
                model.system->layout().add(force, end.node, sign * linkage.joints[joint].force);
                model.system->layout().addMoment(force, end.node,
                                                 linkage.joints[joint].torques.at(sign < 0 ? 0 : 1));
            } else if (end.body < 0) {
                fromGround = fromGround - sign * linkage.joints[joint].force;
            }
        }
    }
    Balance balance = balanceOf(*model.system, strained, force, loads);
    balance.held = balance.held + fromGround;
    balance.nodal = std::make_shared<NodalTerms>(NodalTerms{strained.displacements, loads, inertia});
    for (const Body& body : model.linkage().bodies) {
        balance.loads = balance.loads + body.mass * asVec3(model.coupling.accelerations * amplitudes);
    }
    return balance;
}

ReactionMeter::Prepared ReactionMeter::prepare(const std::shared_ptr<const Setup>& setup) {
    const CoupledModel& model = *setup->dynamics.model;
    Prepared prepared{loadPatterns(*model.system->assembly, loadsOf(setup->scene))};
    if (!model.hasModes() && (materialOf(setup->scene).massMatrix == MassMatrix::Consistent ||
                              model.system->layout().hasRotations() || !model.system->eliminated)) {
        // A trace of stiffness keeps it regular where there is no mass.
        prepared.mass = model.factorise(1, 0, 1e-12 * setup->period * setup->period);
    }
    return prepared;
}

Vector ReactionMeter::inertiaOf(const CoupledModel& model, const Prepared& prepared, const Vector& net,
                                const Vector& amplitudes) {
    Vector inertial = Vector::Zero(model.size());  // v̈ + α v̇
    if (prepared.mass) {
        inertial = prepared.mass->solve(net);
    } else if (model.hasModes()) {
        inertial = model.modes.solveInertia(net);
    }
    return model.system->assembly->mass *
           model.displacements({.position = inertial,
                                .supportMotion = amplitudes.tail(model.excitation.supportMotionCount())});
}

Balance ReactionMeter::readLarge(const CoupledModel& model, const Prepared& prepared, const State& state,
                                 const Vector& amplitudes) {
    const System& system = *model.system;
    const NonlinearForce& law = *system.nonlinearForce;
    const Vector nodal = model.displacements(state);
    const Vector strains = law.strains(nodal);
    const Vector rates = law.strainChanges(nodal, model.displacements(state.rates()));
    const Vector damped = law.stresses(strains + model.rayleigh.beta * rates, state.breaks());
    const Vector loads = prepared.patterns * amplitudes.head(prepared.patterns.cols());
    const Vector net =
        system.dofs.toUnknowns(loads - law.force(nodal, damped)) + jointForces(model, state.linkage);
    const Vector resisting =
        inertiaOf(model, prepared, model.basis->project(net).topRows(model.size()), amplitudes) +
        law.force(nodal, damped - law.stresses(strains, state.breaks()));
    return balanceOf(model, {nodal, model.lawOf(state)}, loads, state.linkage, amplitudes, resisting);
}

Balance ReactionMeter::read(const std::shared_ptr<const Setup>& setup, const State& state,
                            const Excitation& excitation, double time) {
    const CoupledModel& model = *setup->dynamics.model;
    const Vector amplitudes = excitation.amplitudes(time);
    return state.nonlinear ? readLarge(model, *prepared_.get(setup, prepare), state.strained(), amplitudes)
                           : readLinear(setup, model.loadingAt(state, amplitudes), state.linkage);
}

Balance ReactionMeter::readLinear(const std::shared_ptr<const Setup>& setup, const Loading& loading,
                                  const LinkageState& linkage) {
    const CoupledModel& model = *setup->dynamics.model;
    const Prepared& prepared = *prepared_.get(setup, prepare);
    const Matrix& patterns = prepared.patterns;
    const Vector strained =
        model.displacements({.position = loading.strained,
                             .supportMotion = loading.amplitudes.segment(
                                 patterns.cols(), model.excitation.supportMotionCount())});
    return balanceOf(model, {strained, model.system->law()},
                     patterns * loading.amplitudes.head(patterns.cols()), linkage, loading.amplitudes,
                     inertiaOf(model, prepared, model.unbalanced(loading), loading.amplitudes));
}

}  // namespace sway
