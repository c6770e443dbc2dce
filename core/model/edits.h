#pragma once

#include "core/model/scene.h"

// Edits of a scene's model. Each takes indices into the present truss, keeps the model's id and the numbers
// of the nodes and bars that remain, and may throw InputError. What referred to a removed thing goes with it.

namespace sway {

/// The new node is the last. Any edit of nodes makes the scene independent of its source; see detached().
Scene withNode(const Scene& scene, const Vec3& position);
/// Each pair is a node and its new position.
Scene withNodesAt(const Scene& scene, const std::vector<std::pair<int, Vec3>>& positions);
inline Scene withNodeAt(const Scene& scene, int node, const Vec3& position) {
    return withNodesAt(scene, {{node, position}});
}
/// The bars at these nodes are removed with them.
Scene withoutNodes(const Scene& scene, const NodeList& nodes);

/// Makes many edits at once. `truss` has each of the scene's nodes and bars at its index, perhaps at another
/// place or with other ends, and any new ones after them.
Scene withTruss(const Scene& scene, const Truss& truss);

/// The new bars are the last, and each takes the material of a bar that meets it.
Scene withBars(const Scene& scene, const std::vector<Bar>& bars);
inline Scene withBar(const Scene& scene, const Bar& ends) {
    return withBars(scene, {ends});
}
Scene withoutBars(const Scene& scene, const std::vector<int>& bars);
/// Each pair is a bar and its area.
Scene withAreas(Scene scene, const std::vector<std::pair<int, double>>& areas);
Scene withArea(const Scene& scene, const std::vector<int>& bars, double area);

/// Tells whether the bars differ from those of the baseline, to which withoutEdits() goes back.
bool isEdited(const Scene& scene);
Scene withoutEdits(const Scene& scene);

/// Gives `scene` the view of another edit of its model, without the probes of things that it lacks.
Scene withViewOf(Scene scene, const Scene& other);

/// Makes the scene self-contained and spells out its supports and loads. A default or "base" depends on the
/// geometry, so it would otherwise come to mean other nodes as they are edited.
Scene detached(const Scene& scene);

/// Brings the nodes that only the scene's joints name into use, and takes others out of use.
Scene withJointedNodes(Scene scene);
/// Drops the point loads and the static shapes of nodes that no bar or joint reaches.
Scene withoutUnusedLoads(Scene scene);

}  // namespace sway
