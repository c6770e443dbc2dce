#include "core/analysis/statics.h"

#include "core/analysis/buckling.h"
#include "core/analysis/data_doubts.h"
#include "core/analysis/reactions.h"
#include "core/analysis/refinement.h"
#include "core/assembly/load_patterns.h"
#include "core/assembly/span_loads.h"
#include "core/base/text.h"
#include "core/constraints/vibration.h"
#include "core/elements/member_results.h"
#include "core/nonlinear/load_steps.h"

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
                   const Loads& loads, const MemberLaw& law) {
    for (std::size_t held = 0; held < forces.balance.moments.size(); ++held) {
        assembly.layout().addMoment(forces.reactions, forces.balance.reactions[held].first,
                                    forces.balance.moments[held]);
    }
    forces.members =
        MemberResults(assembly.elements, displacements, meanSpanLoads(assembly, loads), law).forcesOfAll();
    for (const BeamElement& beam : assembly.elements.beams()) {
        const auto& [start, end] = forces.members[beam.index].onEnds;
        forces.axial[beam.index] =
            law.isLarge ? forces.axial[beam.index] : (end.force[0] - start.force[0]) / 2;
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
    if (structure.factor && system.layout().hasRotations() && !system.stiffening) {
        displacements =
            refinedDisplacement(system, *structure.factor,
                                system.prestressSignal >= 0 ? Vector(force - system.prestressForce) : force,
                                std::move(displacements));
    }
    return {.displacements = std::move(displacements), .constraintReport = {.unknowns = system.size()}};
}

Equilibrium solveLinked(Analysis& analysis, const CoupledModel& model, Warnings& warnings) {
    const StaticState rest = meanStaticStateOf(model);
    const Equilibrium result{.displacements = model.displacements(rest.state),
                             .linkage = rest.state.linkage,
                             .constraintReport = reportConstraints(model, rest.constraintState)};
    append(warnings, explainMisfits(analysis.scene(), model.linkage(), rest.constraintState.pose.signals));
    append(warnings, result.constraintReport.warnings);
    if (!analysis.scene().bodies.empty() && isUnstable(model, rest)) {
        warnings.emplace_back("The equilibrium is unstable, as a pendulum's is upside down.");
    }
    return result;
}

Equilibrium solveLarge(Analysis& analysis, const CoupledModel& model, Warnings& warnings) {
    const ProgressScope scope(&analysis.progress());
    const LoadedState loaded =
        loadedStateOf(model, model.excitation.meanAmplitudes(), Vector::Ones(model.excitation.motionCount()));
    const StaticPoint& point = loaded.point;
    Equilibrium result{.displacements = point.deformation.nodal,
                       .linkage = point.linkage,
                       .breaks = point.breaks,
                       .constraintReport = {.unknowns = model.size()}};
    append(warnings, loaded.describe(model.system->truss()));
    if (model.isCoupled()) {
        result.constraintReport = reportConstraints(model, point.constraints);
        append(warnings, explainMisfits(analysis.scene(), model.linkage(), point.constraints.pose.signals));
        append(warnings, result.constraintReport.warnings);
    }
    return result;
}

void requireEquilibrium(Analysis& analysis, const Structure& structure) {
    if (!analysis.worksInSmoothSpace()) {
        (void)structure.stiffnessFactor("Add supports or bars.");
    } else if (const Index loose = analysis.smoothSpace().mechanismCount(); loose > 0) {
        throw MechanismError("there is no equilibrium. " +
                             structure.withWarnings(explainSmoothMechanisms(loose)));
    }
}

/// A nonlinear structure shows its own buckling, but for that of a pin-jointed bar.
std::optional<std::string> explainBuckling(Analysis& analysis, const Loads& loads,
                                           const Vector& axialForces) {
    const Assembly& assembly = *analysis.drawnStructure()->system->assembly;
    if (!assembly.isNonlinear) {
        Scene sized = analysis.scene();
        sized.loads = loads;
        return explainBuckled({sized, analysis.drawnStructure()}, analysis.progress());
    }
    for (int bar = 0; bar < std::ssize(assembly.eulerLoads); ++bar) {
        if (const double share = -axialForces[bar] / assembly.eulerLoads[bar];
            share > 1 && assembly.elements.beam(bar) == nullptr) {
            return formatted(
                "Bar {} carries {} times its Euler load. A pin-jointed bar cannot bend, so it has not "
                "buckled; a beam would.",
                assembly.truss().barNumbers()[bar], formatNumber(share, 3));
        }
    }
    return std::nullopt;
}

}  // namespace

Equilibrium solveStatic(Analysis& analysis) {
    const bool isLarge = analysis.drawnStructure()->isNonlinear();
    const Structure& structure = isLarge ? *analysis.drawnStructure() : *analysis.structure();
    const System& system = *structure.system;
    if (!isLarge) {
        requireEquilibrium(analysis, structure);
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
    if (isLarge) {
        model = staticModelOf(analysis.drawnStructure(), analysis.linkageInputs(), loads);
        result = solveLarge(analysis, *model, warnings);
    } else if (analysis.needsLinkage(&warnings)) {
        model = analysis.fullModel();
        result = solveLinked(analysis, *model, warnings);
    } else {
        result = solveBare(analysis, force);
    }
    result.layout = system.layout();
    result.warnings = warnings;
    if (!result.displacements.allFinite()) {
        throw SolveError("the displacements are too large to compute with; check the units.");
    }
    const MemberLaw law = system.law(result.breaks);
    if (!isLarge && analysis.worksInSmoothSpace()) {
        result.warnings.push_back(explainQualitative(structure));
    } else {
        Equilibrium::Forces& forces = result.forces.emplace(Equilibrium::Forces{
            Vector::Zero(force.size()), system.assembly->elements.axialForces(result.displacements, law),
            model ? balanceOf(*model, {result.displacements, law}, force, result.linkage,
                              model->excitation.meanAmplitudes())
                  : balanceOf(system, {result.displacements, law}, force, force)});
        for (const auto& [node, reaction] : forces.balance.reactions) {
            system.layout().add(forces.reactions, node, reaction);
        }
        if (system.layout().hasRotations()) {
            addBeamForces(forces, *system.assembly, result.displacements, loads, law);
        }
        if (const auto warning = explainBuckling(analysis, loads, forces.axial)) {
            result.warnings.push_back(*warning);
        }
    }
    if (const auto warning =
            largeDisplacementWarning(system, system.layout().largestDisplacement(result.displacements))) {
        result.warnings.push_back(*warning);
    }
    return result;
}

std::optional<std::string> largeDisplacementWarning(const System& system, double displacement) {
    const double part = displacement / system.truss().bounds().size();
    if (part <= largeDisplacement * (1 + 1e-9) || system.nonlinearForce) {
        return std::nullopt;
    }
    return formatted(
        "The true displacement reaches {}% of the model's size. The theory is linear, so past 5% a real "
        "structure would behave differently. Nonlinear geometry follows it there.",
        formatNumber(100 * part, part < 0.1 ? 2 : 3));
}

Vec3 swayOf(const CoupledModel& model, int node) {
    return model.displacementOf(node,
                                {model.solveStatic(model.loads * model.excitation.harmonicAmplitudes())});
}

}  // namespace sway
