#include "core/analysis/limit_load.h"

#include "core/analysis/structure_analysis.h"
#include "core/nonlinear/load_steps.h"

namespace sway {

namespace {

Vec3 apart(const DofLayout& layout, const Vector& nodal, const Member& piece) {
    return layout.at(nodal, piece.ends[1]) - layout.at(nodal, piece.ends[0]);
}

/// Calls `visit` with each piece that has a length, and its axial stiffness.
void forEachSpring(const Elements& elements, const auto& visit) {
    elements.forEach([&](const auto& element) {
        element.forEachPiece([&](const Member& piece) {
            if (piece.length > 0) {
                visit(piece, element.stiffness * element.length / piece.length);
            }
        });
    });
}

/// N₂ for each piece. That counts as a bar, which a move d across it lengthens by d²/2L.
Vector secondOrderForces(const Structure& structure, const PieceForces& forces) {
    const System& system = *structure.system;
    const DofLayout& layout = system.layout();
    Vector second = Vector::Zero(forces.ofLoads.size());
    Vector unbalanced = Vector::Zero(layout.size());
    forEachSpring(system.assembly->elements, [&](const Member& piece, double stiffness) {
        const Vec3 across = piece.normalPart(apart(layout, forces.displacements, piece));
        second[piece.index] = stiffness * dot(across, across) / (2 * piece.length);
        const Vec3 pull =
            second[piece.index] * piece.direction + (forces.ofLoads[piece.index] / piece.length) * across;
        layout.add(unbalanced, piece.ends[0], pull);
        layout.add(unbalanced, piece.ends[1], -1 * pull);
    });
    const Vector moved =
        system.dofs.toNodes(structure.stiffnessFactor("").solve(system.dofs.toUnknowns(unbalanced)));
    forEachSpring(system.assembly->elements, [&](const Member& piece, double stiffness) {
        second[piece.index] += stiffness * dot(piece.direction, apart(layout, moved, piece));
    });
    return second;
}

}  // namespace

double growthOfForces(const Structure& structure, const PieceForces& forces, const Vector& mode,
                      double factor) {
    const System& system = *structure.system;
    const Vector second = secondOrderForces(structure, forces);
    double work = 0;
    forEachSpring(system.assembly->elements, [&](const Member& piece, double /*stiffness*/) {
        const Vec3 across = piece.normalPart(apart(system.layout(), mode, piece));
        work -= second[piece.index] * dot(across, across) / piece.length;
    });
    // At the buckling factor, the work of λN₁ is the mode's elastic energy.
    return factor * factor * work / mode.dot(system.internalForce->force(mode));
}

/// At the share s of their buckling factor, two shallow bars have N₂ = s N₁. The multiple makes s + m s² = 1
/// at the least share of a limit load.
Vector forcesForSafety(const Structure& structure, const PieceForces& forces) {
    constexpr double multiple = (1 - leastShareOfLimit) / (leastShareOfLimit * leastShareOfLimit);
    return forces.ofLoads + multiple * secondOrderForces(structure, forces).cwiseMin(0);
}

std::optional<LimitLoad> limitLoadOf(Scene scene, double largest, bool atPeaks, const Progress& progress) {
    scene.geometry = Geometry::Nonlinear;
    const ProgressScope scope(&progress);
    try {
        StructureAnalysis analysis;
        analysis.setScene(scene, progress);
        const auto model = staticModelOf(analysis.drawnStructure(), analysis.linkageInputs(), loadsOf(scene));
        const Excitation& excitation = model->excitation;
        const LoadedState state = loadedStateOf(
            *model, largest * (atPeaks ? excitation.peakAmplitudes() : excitation.meanAmplitudes()),
            largest * (atPeaks ? excitation.peakMotions() : Vector(Vector::Ones(excitation.motionCount()))),
            {.breaking = false, .endsAtCriticalPoint = true});
        const std::optional<double> critical = state.snappedAt ? state.snappedAt : state.buckledAt;
        return critical ? std::optional(LimitLoad{largest * *critical, state.snappedAt.has_value()})
                        : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;  // Nonlinear geometry refuses one of its members.
    } catch (const SolveError&) {
        return std::nullopt;
    }
}

}  // namespace sway
