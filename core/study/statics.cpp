#include "core/study/statics.h"

#include "core/assembly/load_patterns.h"
#include "core/dynamics/frame.h"
#include "core/model/text.h"

namespace sway {
Vector reactions(const System& system, const Vector& displacements, const Vector& force) {
    const Assembly& assembly = *system.assembly;
    const int d = system.truss().dimension();
    const Vector unbalanced = assembly.stiffness * displacements - force;
    Vector result = Vector::Zero(force.size());
    for (const int node : system.truss().usedNodes()) {
        for (int k = 0; k < d; ++k) {
            if (system.dofs.fixed()[node][k]) {
                result[d * node + k] = unbalanced[d * node + k];
            }
        }
    }
    if (!assembly.groundedNodes.empty()) {
        // What a node's rows of K give under a translation is the stiffness of its ties to the ground.
        const Matrix ties =
            assembly.stiffness * Matrix::Identity(d, d).replicate(system.truss().nodeCount(), 1).eval();
        for (const int node : assembly.groundedNodes) {
            const Index row = Index{d} * node;
            result.segment(row, d) -= ties.middleRows(row, d) * displacements.segment(row, d);
        }
    }
    return result;
}

Equilibrium solveStatic(Analysis& analysis) {
    const Structure& structure = *analysis.structure();
    const System& system = *structure.system;
    Equilibrium result{.warnings = structure.warnings};
    const bool smooth = analysis.worksInSmoothSpace();
    const Factorisation* factor = smooth ? nullptr : &structure.stiffnessFactor("Add supports or bars.");
    if (smooth && analysis.smoothSpace().mechanismCount() > 0) {
        throw MechanismError("there is no equilibrium. " +
                             explainLooseDrawing(analysis.smoothSpace().mechanismCount()));
    }
    const Vector force = meanForce(*system.assembly, analysis.sizedLoads(&result.warnings));
    const Vector free = system.dofs.toUnknowns(force);
    result.displacements =
        system.dofs.toNodes(smooth ? analysis.smoothSpace().solveStatic(free) : Vector(factor->solve(free)));
    if (!result.displacements.allFinite()) {
        throw SolveError("the displacements are too large to compute with; check the units.");
    }
    if (smooth) {
        result.warnings.push_back(explainQualitative(structure));
    } else {
        result.forces = {reactions(system, result.displacements, force),
                         axialForces(*system.assembly, result.displacements)};
    }
    const Truss& truss = system.truss();
    if (const auto warning =
            largeDisplacementWarning(truss, largestNodalNorm(result.displacements, truss.dimension()))) {
        result.warnings.push_back(*warning);
    }
    return result;
}

std::optional<std::string> largeDisplacementWarning(const Truss& truss, double displacement) {
    const double part = displacement / truss.bounds().size();
    if (part <= largeDisplacement * (1 + 1e-9)) {
        return std::nullopt;
    }
    return formatted(
        "The true displacement reaches {}% of the model's size. The theory is linear and buckling is not "
        "checked, so "
        "past 5% a real structure would behave differently.",
        formatNumber(100 * part, part < 0.1 ? 2 : 3));
}

}  // namespace sway
