#include "core/nonlinear/deformation.h"

#include <algorithm>

#include "core/base/text.h"

namespace sway {

Deformation::Deformation(const System& system, Vector ofUnknowns, const Vector& signals)
    : unknowns(std::move(ofUnknowns)), nodal(system.dofs.toNodes(unknowns)) {
    if (!system.motions.empty()) {
        nodal += system.supportDisplacement(signals.head(std::ssize(system.motions)));
    }
    strains = system.nonlinearForce->strains(nodal);
}

Vector withoutSupportLoads(Vector amplitudes, const System& system) {
    const Index moving = std::ssize(system.motions);
    amplitudes.tail(2 * moving).head(moving).setZero();
    return amplitudes;
}

SparseMatrix unknownsToInterface(const CoupledModel& model) {
    return SparseMatrix(model.coupling.fromInterface.transpose().sparseView()) *
           SparseMatrix(selectionOf(model.system->size(), model.attached).transpose());
}

Vector jointForces(const CoupledModel& model, const LinkageState& linkage) {
    Vector forces = Vector::Zero(model.system->size());
    if (!linkage.joints.empty() && !model.attached.empty()) {
        forces(model.attached) =
            model.coupling.forcesOnTruss(model, linkage, Vector::Zero(model.linkage().trussSize()));
    }
    return forces;
}

double roundingEnergy(const System& system, const Vector& nodal) {
    const double reach = largestOf(nodal) + (system.layout().hasRotations() ? system.layout().arm() : 0);
    return 1e-29 * system.stiffnessScale.sum() * reach * reach;
}

/// It is the method of Gauss and Newton for the least energy in the difference of the strains.
Vector withLinearStrains(const System& system, const Vector& linear, const Vector& signals) {
    constexpr double negligibleTurn = 2e-3;
    const NonlinearForce& law = *system.nonlinearForce;
    Deformation now(system, linear, signals);
    const Vector aim = law.strainChanges(Vector::Zero(now.nodal.size()), now.nodal);
    RepeatedFactor factor;
    double turn = law.largestTurn(now.nodal).angle;
    for (int pass = 0; pass < 20 && turn > negligibleTurn; ++pass) {
        ProgressScope::report("Carrying the motion over");
        const SparseMatrix tangent =
            system.dofs.eliminate(law.tangent(now.nodal, {now.strains, Vector::Zero(aim.size())}));
        if (!factor.factor(plusDiagonal(tangent, 1e-9, system.stiffnessScale))) {
            break;
        }
        const Vector change = factor.solve(
            system.dofs.toUnknowns(law.force(now.nodal, law.stresses(aim) - law.stresses(now.strains))));
        turn = law.largestTurn(system.dofs.toNodes(change)).angle;
        if (!std::isfinite(turn)) {
            break;
        }
        now = {system, system.moved(now.unknowns, change / std::max(1.0, 2 * turn)), signals};
    }
    return now.unknowns;
}

std::string placeOfLargest(const System& system, const Vector& force) {
    if (force.size() == 0) {
        return "in the joints";
    }
    const auto sizeOf = [](double value) { return std::isnan(value) ? HUGE_VAL : std::abs(value); };
    const int node = system.dofs.nodeOf(std::ranges::max_element(force, {}, sizeOf) - force.begin());
    for (const BeamElement& beam : system.assembly->elements.beams()) {
        if (node >= beam.firstInnerNode && node < beam.firstInnerNode + beam.divisions - 1) {
            return formatted("in member {}", system.truss().barNumbers()[beam.index]);
        }
    }
    return formatted("at node {}", system.truss().numberOf(node));
}

}  // namespace sway
