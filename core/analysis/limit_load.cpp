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

/// The axial forces under λ times the loads are λN₁ + λ²N₂ + …, and this is N₂. Each piece counts as a bar,
/// which a move d across it lengthens by d²/2L.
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

double softeningByDeflection(const Structure& structure, const PieceForces& forces, const Vector& mode,
                             double factor) {
    const System& system = *structure.system;
    const Vector second = secondOrderForces(structure, forces);
    double gained = 0;
    forEachSpring(system.assembly->elements, [&](const Member& piece, double stiffness) {
        const Vec3 move = apart(system.layout(), mode, piece);
        const Vec3 across = piece.normalPart(move);
        const double byTurning = 2 * stiffness * dot(piece.direction, move) *
                                 dot(across, apart(system.layout(), forces.displacements, piece));
        gained += factor * (byTurning + factor * second[piece.index] * dot(across, across)) / piece.length;
    });
    return -gained / mode.dot(system.internalForce->force(mode));
}

std::optional<LimitLoad> limitLoadOf(Scene scene, double largest, SignalLevel level,
                                     const Progress& progress) {
    scene.geometry = Geometry::Nonlinear;
    const ProgressScope scope(&progress);
    try {
        StructureAnalysis analysis;
        analysis.setScene(scene, progress);
        const auto model = staticModelOf(analysis.drawnStructure(), analysis.linkageInputs(), loadsOf(scene));
        const Excitation& excitation = model->excitation;
        const LoadedState state = loadedStateOf(*model, largest * excitation.amplitudesAt(level),
                                                largest * excitation.motionsAt(level),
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
