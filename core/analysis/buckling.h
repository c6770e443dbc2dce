#pragma once

#include "core/analysis/limit_load.h"

namespace sway {

/// The multiples λ of the loads at which a structure loses its stiffness, by linear theory:
///
///     (K + K_G(prestress) + λ K_G(loads)) x = 0.
struct Buckling {
    Vector factors;  ///< The lowest positive ones, ascending.
    Matrix shapes;   ///< A column of nodal rows for each.
    /// The rows are its own, since its beams may be divided more finely.
    std::shared_ptr<const Assembly> assembly;

    /// A pin-jointed bar cannot bend in the model, so its own buckling is found from its Euler load.
    struct OfBar {
        int bar = 0;
        double factor = 0;
    };
    std::optional<OfBar> weakestBar;

    bool isCoarse = false;  ///< Some beam has too few elements for the first factor, which is then too high.
    bool mayGiveWaySooner = false;   ///< Its first mode calls for a search for a limit load.
    std::optional<LimitLoad> limit;  ///< There is one only if it is the lowest of all.

    Warnings warnings;
    std::string refusal;  ///< If there is no result, this says why.

    /// The lowest of the first factor, the weakest bar's and the limit load. It is infinite if nothing
    /// buckles.
    [[nodiscard]] double safetyFactor() const {
        return std::min({factors.size() > 0 ? factors[0] : HUGE_VAL,
                         weakestBar ? weakestBar->factor : HUGE_VAL, limit ? limit->factor : HUGE_VAL});
    }

    [[nodiscard]] bool snaps() const { return limit && limit->snaps; }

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
    SignalLevel level = SignalLevel::One;
    double largestLimit = HUGE_VAL;  ///< No limit load above this is sought.
    /// Past this size, explainBuckled() gives no factor, which would take the memory of a second
    /// factorisation.
    Index mostUnknowns = 500'000;
};

/// The same for a scene. It divides the beams as finely as the modes need, leaves out the cables that
/// have gone slack, and looks for a limit load. Throws SolveError if the structure has mechanisms, or joints
/// that hold it.
Buckling findBuckling(const BucklingRequest& request, const Progress& progress = {});

/// Warns if a linear result is past buckling. Where it is not, that costs one count of pivots.
std::optional<std::string> explainBuckled(BucklingRequest request, const Progress& progress = {});

}  // namespace sway
