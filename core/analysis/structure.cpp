#include "core/analysis/structure.h"

#include <algorithm>
#include <utility>

#include "core/analysis/frame_mechanisms.h"
#include "core/base/text.h"
#include "core/constraints/coupling.h"
#include "core/model/node_sets.h"

namespace sway {
namespace {

/// Mechanisms are a matter of geometry, so they are counted with every bar equally stiff: a very soft bar
/// beside a very stiff one is not a mechanism.
NullSpace findNullSpace(const System& system, const Factorisation* regular, const Progress& progress) {
    const Assembly& assembly = *system.assembly;
    if (assembly.usesStoredStiffness) {
        return {system.stiffness, system.stiffnessScale, assembly.stiffnessNoise, progress, regular};
    }
    if (system.layout().hasRotations()) {
        return findFrameMechanisms(system, progress);
    }
    SparseMatrix unit = assembly.elements.stiffness(true);
    if (system.springs.size() > 0) {
        unit = plusDiagonal(unit, 1, (system.springs.array() > 0).cast<double>());
    }
    Vector scale = system.dofs.diagonalInUnknowns(nodeTraces(unit, system.layout()));
    unit = system.dofs.eliminate(unit);
    if (system.bracingScale > 0) {
        unit += system.bracing / system.bracingScale;
    }
    return {unit, std::move(scale), mechanismThreshold, progress, regular};
}

/// A very short beam is the usual cause of a badly conditioned frame.
std::string nameStiffestMember(const Assembly& assembly) {
    const BeamElement& stiffest =
        *std::ranges::max_element(assembly.elements.beams(), {}, [](const BeamElement& beam) {
            const double h = beam.length / beam.divisions;
            const SectionConstants& section = beam.beam.constants;
            return beam.beam.youngsModulus *
                   (section.area / h + 12 * std::max(section.iy, section.iz) / (h * h * h));
        });
    return formatted("member {} of length {}", assembly.truss().barNumbers()[stiffest.index],
                     formatNumber(stiffest.length, 3));
}

}  // namespace

void setMechanisms(Structure& structure, NullSpace nullSpace) {
    const System& system = *structure.system;
    // A few random null vectors move every node that any mechanism moves.
    const Vector motion = nullSpace.vectors(4).rowwise().norm();
    const double still = 1e-6 * motion.maxCoeff();
    NodeList nodes;
    for (Index unknown = 0; unknown < motion.size(); ++unknown) {
        if (motion[unknown] > still && system.dofs.nodeOf(unknown) < system.layout().nodeCount()) {
            nodes.push_back(system.dofs.nodeOf(unknown));
        }
    }
    structure.mechanismNodes = sortedUnique(std::move(nodes));
    structure.onlyTurns =
        largestOf(motion.head(system.dofs.unknownsBefore(system.layout().translationRows()))) <= still;
    structure.nullSpace = std::move(nullSpace);
}

std::string Structure::describeMechanisms() const {
    return formatted("{}: {} can {} with nothing to resist {}", counted(mechanismCount(), "mechanism"),
                     nameNodes(system->truss(), mechanismNodes),
                     onlyTurns ? "spin about the members' axis" : "move",
                     mechanismNodes.size() == 1 ? "it" : "them");
}

std::string Structure::withWarnings(const std::string& message) const {
    return warnings.empty() ? message : message + " " + joined(warnings, " ");
}

const Factorisation& Structure::stiffnessFactor(const std::string& advice) const {
    if (!factor) {
        throw MechanismError(
            withWarnings(formatted("the {} has {}. {}", noun(), describeMechanisms(), advice)));
    }
    return *factor;
}

Structure checkStability(std::shared_ptr<const System> system, const Progress& progress) {
    const System& checked = *system;
    Structure structure{.system = std::move(system), .warnings = checked.assembly->warnings};
    progress.report("Factorising the stiffness");
    std::optional<Factorisation> factor = Factorisation::ofPositiveDefinite(checked.stiffness);
    const auto [smallest, isClear] = factor ? smallestScaledEigenvalue(*factor, checked.stiffnessScale,
                                                                       100 * checked.assembly->stiffnessNoise)
                                            : SmallestEigenvalue{};
    if (isClear) {
        structure.factor = std::move(factor);
        return structure;
    }

    // About 16 + log₁₀(smallest) digits of a solution survive.
    if (smallest < 1e-15) {
        factor.reset();
    }
    progress.report("Counting mechanisms");
    const bool seemsRegular = smallest > checked.assembly->stiffnessNoise;
    NullSpace nullSpace = findNullSpace(checked, factor && seemsRegular ? &*factor : nullptr, progress);
    if (nullSpace.borderline() && !structure.isNonlinear()) {
        structure.warnings.emplace_back(
            "Part of the truss is very nearly a mechanism (bars almost in line, or an extremely slender "
            "shape), so the count of mechanisms is uncertain and displacements may be very large.");
    }
    if (nullSpace.dimension() > 0) {
        setMechanisms(structure, std::move(nullSpace));
        return structure;
    }
    const bool isFrame = checked.layout().hasRotations();
    if (!factor) {
        throw SolveError(
            isFrame
                ? formatted(
                      "the frame is too flexible beside its stiffest part, {}, to solve in double precision. "
                      "Use fewer and longer members, and check sections and moduli.",
                      nameStiffestMember(*checked.assembly))
                : "the bars' stiffnesses differ too much to solve in double precision; check areas and "
                  "moduli.");
    }
    if (smallest < mechanismThreshold) {
        structure.warnings.emplace_back(
            isFrame
                ? formatted("The frame is so flexible beside its stiffest part, {}, that results may have "
                            "only a few correct digits.",
                            nameStiffestMember(*checked.assembly))
                : "The bars' stiffnesses differ so much that results may have only a few correct digits.");
    }
    structure.factor = std::move(factor);
    return structure;
}

Structure withJointsHolding(const SharedStructure& bare, const Scene& scene, bool eliminated,
                            const Progress& progress) {
    const auto system = std::make_shared<System>(bare->system->assembly, bare->system->supports, eliminated);
    system->brace(bracingShape(scene, *system));
    return checkStability(system, progress);
}

Vector staticDisplacement(const System& system, const Vector& force,
                          const std::function<Vector(const Vector&)>& solve) {
    const Vector moved = system.supportDisplacement(Vector::Ones(std::ssize(system.motions)));
    return system.dofs.toNodes(solve(system.dofs.toUnknowns(force - system.forceAt(moved, system.law())))) +
           moved;
}

LowestEigenpairs lowestModes(const Structure& structure, const EigenOptions& options,
                             const Progress& progress) {
    const System& system = *structure.system;
    EigenProblem problem{
        .stiffness = &system.stiffness, .mass = &system.mass, .preferredShapes = system.translations()};
    if (structure.factor) {
        problem.factor = &*structure.factor;
        return lowestEigenpairs(problem, options, progress);
    }
    const double totalMass = system.mass.diagonal().sum();
    problem.shift =
        totalMass > 0 ? 1e4 * system.assembly->stiffnessNoise * system.stiffnessScale.sum() / totalMass : 0;
    const auto shifted = Factorisation::ofPositiveDefinite(system.stiffness + problem.shift * system.mass);
    if (!shifted || !structure.nullSpace) {
        throw MechanismError(formatted("the {} has {}. Without mass there, it has no frequencies.",
                                       structure.noun(), structure.describeMechanisms()));
    }
    problem.factor = &*shifted;
    problem.nullVectors = structure.nullSpace->vectors(structure.mechanismCount());
    return lowestEigenpairs(problem, options, progress);
}

}  // namespace sway
