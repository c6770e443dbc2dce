#pragma once

#include "core/model/scene.h"

// A path is a list of nodes, each joined to the next by a member. Moving loads travel along one.

namespace sway {

/// For each step of the path, the first member that joins its two nodes, or −1.
std::vector<int> membersAlong(const Truss& truss, const NodeList& path);

double lengthOf(const Truss& truss, const NodeList& path);

/// Says why nothing can travel along the path, or returns nothing.
std::optional<std::string> faultOfPath(const Truss& truss, const NodeList& path);

/// The shortest path that visits all of `nodes`, from the lower end of their longest extent to the other. It
/// is empty if no members connect them.
NodeList pathThrough(const Truss& truss, NodeList nodes);

/// The chain of nearly level members that reaches furthest; of equal ones, the lowest and most central. It is
/// empty if there is none.
NodeList deckOf(const Truss& truss);

/// Puts the node `between` into every path that steps from `from` to `to`, or back.
Loads withPathsThrough(Loads loads, int from, int to, int between);

/// Fits the paths to an edited truss. A step whose member was divided follows the parts. A path with a gap
/// keeps its longest stretch, and a load with nothing left to travel on goes.
Loads withPathsMended(Loads loads, const Truss& truss);

/// Tells the user if that has happened between two states of a scene.
std::optional<std::string> explainCutPaths(const Scene& before, const Scene& after);

}  // namespace sway
