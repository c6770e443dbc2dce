#pragma once

#include <optional>

#include "core/analysis/analysis.h"
#include "core/analysis/reactions.h"
#include "core/constraints/constraint_report.h"

namespace sway {

struct Equilibrium {
    struct Forces {
        Vector reactions;  ///< The forces and moments of the supports on the structure, in nodal rows.
        Vector axial;      ///< There is one for each bar, and tension is positive.
        Balance balance;
        std::vector<MemberForces> members;  ///< The list is empty for a truss.
    };

    DofLayout layout;
    Vector displacements;
    std::optional<Forces> forces;  ///< They have no meaning in an underbraced model.
    LinkageState linkage;
    SharedBreaks breaks;
    ConstraintReport constraintReport;
    Warnings warnings;
};

/// Finds the equilibrium with every signal at 1 and the wind at its mean. Throws MechanismError.
Equilibrium solveStatic(Analysis& analysis);

/// The static displacement of a node under the loads of a frequency response.
Vec3 swayOf(const CoupledModel& model, int node);

/// The part of the model's size past which linear theory should not be trusted.
constexpr double largeDisplacement = 0.05;

/// Warns if `displacement` passes that, unless the geometry is nonlinear.
std::optional<std::string> largeDisplacementWarning(const System& system, double displacement);

}  // namespace sway
