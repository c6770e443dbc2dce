#include "core/analysis/statics.h"

#include "core/analysis/data_doubts.h"
#include "core/analysis/reactions.h"
#include "core/analysis/refinement.h"
#include "core/assembly/load_patterns.h"
#include "core/assembly/span_loads.h"
#include "core/base/text.h"
#include "core/constraints/vibration.h"
#include "core/elements/member_results.h"

namespace sway {
namespace {

bool isUnstable(const CoupledModel& model, const StaticState& rest) {
    try {
        return vibrationAbout(model, rest, 1).unstable;
    } catch (const SolveError&) {
        return false;  // It has no modes to tell by.
    }
}

void addBeamForces(Equilibrium::Forces& forces, const Assembly& assembly, const Vector& displacements,
                   const Loads& loads) {
    for (std::size_t held = 0; held < forces.balance.moments.size(); ++held) {
        assembly.layout().addMoment(forces.reactions, forces.balance.reactions[held].first,
                                    forces.balance.moments[held]);
    }
    forces.members =
        MemberResults(assembly.elements, displacements, meanSpanLoads(assembly, loads)).forcesOfAll();
    for (const BeamElement& beam : assembly.elements.beams()) {
        const auto& [start, end] = forces.members[beam.index].onEnds;
        forces.axial[beam.index] = (end.force[0] - start.force[0]) / 2;
    }
}

Equilibrium solveBare(Analysis& analysis, const Vector& force) {
    const Structure& structure = *analysis.structure();
    const System& system = *structure.system;
    const bool smooth = analysis.worksInSmoothSpace() && system.motions.empty();
    const auto solve = [&](const Vector& free) -> Vector {
        return smooth ? analysis.smoothSpace().solveStatic(free)
                      : Vector(structure.stiffnessFactor("Add supports or bars.").solve(free));
    };
    Vector displacements = staticDisplacement(system, force, solve);
    if (structure.factor && system.layout().hasRotations()) {
        displacements = refinedDisplacement(system, *structure.factor, force, std::move(displacements));
    }
    return {.displacements = std::move(displacements), .constraintReport = {.unknowns = system.size()}};
}

}  // namespace

Equilibrium solveStatic(Analysis& analysis) {
    const Structure& structure = *analysis.structure();
    const System& system = *structure.system;
    const bool smooth = analysis.worksInSmoothSpace();
    if (!smooth) {
        (void)structure.stiffnessFactor("Add supports or bars.");
    } else if (analysis.smoothSpace().mechanismCount() > 0) {
        throw MechanismError("there is no equilibrium. " + structure.withWarnings(explainSmoothMechanisms(
                                                               analysis.smoothSpace().mechanismCount())));
    }
    Warnings warnings = structure.warnings;
    append(warnings, doubtsAboutData(analysis.scene()));
    const Loads loads = analysis.sizedLoads(&warnings);
    if (std::ranges::any_of(loads, [](const Load& load) {
            return load.enabled && load.moving() != nullptr && !load.moving()->at;
        })) {
        warnings.emplace_back(
            "A moving load stands halfway along its path here. Its key \"at\" puts it elsewhere.");
    }
    const Vector force = meanForce(*system.assembly, loads);
    Equilibrium result;
    std::shared_ptr<const CoupledModel> model;
    if (analysis.needsLinkage(&warnings)) {
        model = analysis.fullModel();
        const StaticState rest = meanStaticStateOf(*model);
        result = {.displacements = model->displacements(rest.state),
                  .linkage = rest.state.linkage,
                  .constraintReport = reportConstraints(*model, rest.constraintState)};
        append(warnings,
               explainMisfits(analysis.scene(), model->linkage(), rest.constraintState.pose.signals));
        append(warnings, result.constraintReport.warnings);
        if (!analysis.scene().bodies.empty() && isUnstable(*model, rest)) {
            warnings.emplace_back("The equilibrium is unstable, as a pendulum's is upside down.");
        }
    } else {
        result = solveBare(analysis, force);
    }
    result.layout = system.layout();
    result.warnings = warnings;
    if (!result.displacements.allFinite()) {
        throw SolveError("the displacements are too large to compute with; check the units.");
    }
    if (smooth) {
        result.warnings.push_back(explainQualitative(structure));
    } else {
        Equilibrium::Forces& forces = result.forces.emplace(Equilibrium::Forces{
            Vector::Zero(force.size()), system.assembly->elements.axialForces(result.displacements),
            model ? balanceOf(*model, result.displacements, force, result.linkage,
                              model->excitation.meanAmplitudes())
                  : balanceOf(system, result.displacements, force, force)});
        for (const auto& [node, reaction] : forces.balance.reactions) {
            system.layout().add(forces.reactions, node, reaction);
        }
        if (system.layout().hasRotations()) {
            addBeamForces(forces, *system.assembly, result.displacements, loads);
        }
    }
    const Truss& truss = system.truss();
    if (const auto warning =
            largeDisplacementWarning(truss, system.layout().largestDisplacement(result.displacements))) {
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

Vec3 swayOf(const CoupledModel& model, int node) {
    return model.displacementOf(node,
                                {model.solveStatic(model.loads * model.excitation.harmonicAmplitudes())});
}

}  // namespace sway
