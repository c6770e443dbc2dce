#pragma once

#include "core/assembly/assembly.h"

// Loads are a few fixed patterns times signals, f(t) = P a(t), so that they are projected once and a time
// step never touches the model. Patterns have nodal rows. A classroom wind with no gradient counts as 1.

namespace sway {

/// The load with its signal at 1, the wind at its mean, and a moving load standing.
Vector meanPattern(const Assembly& assembly, const Load& load);

/// The sum of meanPattern over the loads that are switched on.
Vector meanForce(const Assembly& assembly, const Loads& loads);

/// Warns of the loads that are switched on and have nothing to act on.
Warnings explainIdleLoads(const Truss& truss, const Loads& loads);

/// Whether the load is a set of forces that can share a pattern. A wind has its own gusts, a moving load its
/// own times, and an acceleration acts on the bodies too.
bool canSharePattern(const Load& load, const Truss& truss);

/// For each load, the number of its group, in the order of their first loads. Forces with one signal are one
/// group, and any other load is a group by itself.
std::vector<int> groupsOf(const Loads& loads, const Truss& truss);

/// One load for each group: its only one, or the sum of its forces.
Loads combinedLoads(const Assembly& assembly, const Loads& loads);

/// The number of columns that the load's group has in P: none if it is off, else its mean, then its
/// turbulence or the rows of its Route.
Index patternCount(const Assembly& assembly, const Load& load);

/// Shapes that stand for a moving load in a small basis: its force at a few places off the middle. There are
/// none for any other load.
Matrix passingForces(const Assembly& assembly, const Load& load);

/// The nodal rows that the moving loads reach, in ascending order.
std::vector<Index> rowsUnderTraffic(const Assembly& assembly, const Loads& loads);

/// The matrix P, for loads that are each a group by themselves.
Matrix patternsOfGroups(const Assembly& assembly, const Loads& loads);
/// The matrix P for any loads. Excitation gives a(t).
Matrix loadPatterns(const Assembly& assembly, const Loads& loads);

/// P = patternsOfGroups(loads) · diag(scales). A wind's strength, turbulence and signal do not show in
/// `loads`, so what is computed from them outlasts a change of those.
struct UnitLoads {
    UnitLoads(const Assembly& assembly, const Loads& given);

    Loads loads;  ///< There is one for each group that is on.
    Vector scales;
};

/// The physical wind for a classroom one or the other way round, with the same direction, signal and
/// overturning moment.
Load otherKindOfWind(const Assembly& assembly, Load wind);

}  // namespace sway
