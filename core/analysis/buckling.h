#pragma once

#include "core/analysis/linearisation.h"

namespace sway {

/// The multiples λ of the loads at which a structure loses its stiffness, by linear theory:
///
///     (K + K_G(prestress) + λ K_G(loads)) x = 0.
struct Buckling {
    Vector factors;  ///< The lowest positive ones, ascending.
    Matrix shapes;   ///< A column of nodal rows for each.
    std::shared_ptr<const Assembly>
        assembly;  ///< The rows are its own, since its beams may be divided more finely.

    /// A pin-jointed bar cannot bend in the model, so its own buckling is found from its Euler load.
    struct OfBar {
        int bar = 0;
        double factor = 0;
    };
    std::optional<OfBar> weakestBar;

    Warnings warnings;
    std::string refusal;  ///< If there is no result, this says why.

    /// The lower of the first factor and the weakest bar's. It is infinite if nothing buckles.
    [[nodiscard]] double safetyFactor() const {
        return std::min(factors.size() > 0 ? factors[0] : HUGE_VAL,
                        weakestBar ? weakestBar->factor : HUGE_VAL);
    }

    /// For example, "bar 7 buckles at 0.8 times the loads".
    [[nodiscard]] std::string describeSafety() const;
};

/// Whether the joints hold the structure back, and do not merely hang bodies on it.
bool restrainsStructure(const Scene& linkage, const System& system);

/// The lowest `count` factors of a linear structure under these forces.
Buckling bucklingOf(const SharedStructure& linear, const PieceForces& forces, Index count,
                    const Progress& progress);

struct BucklingRequest {
    Scene scene;             ///< Its loads are sized.
    SharedStructure linear;  ///< Its structure under linear geometry, if that is at hand.
    Index count = 1;
    bool atPeaks = false;  ///< Each signal is at its peak, and not at 1.
};

/// The same for a scene. It divides the beams as finely as the modes need, and leaves out the cables that
/// have gone slack. Throws SolveError if the structure has mechanisms, or joints that hold it.
Buckling findBuckling(const BucklingRequest& request, const Progress& progress = {});

/// Warns if a linear result is past buckling. Where it is not, that costs one factorisation.
std::optional<std::string> explainBuckled(const BucklingRequest& request, const Progress& progress = {});

}  // namespace sway
