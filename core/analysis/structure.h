#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/assembly/system.h"
#include "core/linalg/eigensolver.h"
#include "core/linalg/mechanisms.h"

namespace sway {

/// A system whose stability is known. It has either a factorisation of K or mechanisms, never both, so
/// nothing can be solved with a singular matrix.
struct Structure {
    /// With more mechanisms than this, the model is underbraced as a whole, as a wireframe from CAD is,
    /// rather than a truss with a fault. It can only sway in smooth shapes, and its bar forces have no
    /// meaning.
    static constexpr Index underbracedThreshold = fewMechanisms;

    std::shared_ptr<const System> system;
    std::optional<Factorisation> factor;
    std::optional<NullSpace> nullSpace;
    NodeList mechanismNodes;  ///< These move in some mechanism.
    bool onlyTurns = false;   ///< The mechanisms turn those nodes, and move none.
    Warnings warnings;        ///< They include the assembly's.

    [[nodiscard]] Index mechanismCount() const { return nullSpace ? nullSpace->dimension() : 0; }

    /// Under nonlinear geometry a mechanism is no fault, and simply moves.
    [[nodiscard]] bool isNonlinear() const { return system->nonlinearForce != nullptr; }
    [[nodiscard]] bool isUnderbraced() const {
        return mechanismCount() > underbracedThreshold && !isNonlinear();
    }
    /// "truss", or "frame" if it has beams.
    [[nodiscard]] const char* noun() const { return system->layout().hasRotations() ? "frame" : "truss"; }
    /// For example, "2 mechanisms: nodes 3, 4 can move with nothing to resist them".
    [[nodiscard]] std::string describeMechanisms() const;
    /// Adds the warnings to `message`, since they may hold its cause, such as a guessed support.
    [[nodiscard]] std::string withWarnings(const std::string& message) const;
    /// Throws MechanismError, which ends in `advice`, if there is no factorisation.
    [[nodiscard]] const Factorisation& stiffnessFactor(const std::string& advice) const;
};

using SharedStructure = std::shared_ptr<const Structure>;

/// Its factorisation, as a pointer that keeps it alive. It is null if there are mechanisms.
inline std::shared_ptr<const Factorisation> factorOf(const SharedStructure& structure) {
    return {structure, structure->factor ? &*structure->factor : nullptr};
}

/// Factorises K, or else finds its null space. Throws SolveError if K is too badly conditioned for either.
Structure checkStability(std::shared_ptr<const System> system, const Progress& progress = {});

/// Gives a structure its null space, and finds the nodes that move in it.
void setMechanisms(Structure& structure, NullSpace nullSpace);

/// The same truss, braced in place of the scene's joints and of any supports that are not `eliminated`, so
/// that only what those too leave loose counts as a mechanism.
Structure withJointsHolding(const SharedStructure& bare, const Scene& scene, bool eliminated,
                            const Progress& progress);

/// The nodal displacement under a nodal force, with every moving support at its full displacement. `solve`
/// applies K⁻¹ in the unknowns.
Vector staticDisplacement(const System& system, const Vector& force,
                          const std::function<Vector(const Vector&)>& solve);

/// The lowest modes, with the mechanisms first at zero. The values are ω².
LowestEigenpairs lowestModes(const Structure& structure, const EigenOptions& options,
                             const Progress& progress = {});

}  // namespace sway
