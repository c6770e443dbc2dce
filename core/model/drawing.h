#pragma once

#include "core/model/scene.h"

// The edits that drawing makes. They go by places where those of edits.h go by indices, and keep a drawn
// structure connected wherever it looks connected. Each may throw InputError.

namespace sway {

/// An empty steel model on a grid, with no supports and no loads, shown as in a statics class.
Scene newScene(int dimension, const Units& units);

/// The box that a picture of a drawing frames: its sheet, and whatever reaches beyond that.
Box sheetOf(const Scene& scene);

/// The scene's own grid, or else one that suits its model.
DrawingGrid gridOf(const Scene& scene);

/// Puts a new node, the last, on a member. The part before it keeps the member's index, and the part after it
/// is the last member. Both keep its properties and loads, and each keeps the releases of its outer end.
Scene withBarSplit(const Scene& scene, int bar, const Vec3& at);

/// Returns the node at a place, which it adds to `scene` if there is none. Members through it are split.
int placeNode(Scene& scene, const Vec3& at);

/// Joins two places by a member, in as many pieces as there are nodes on the way, and none where there is a
/// member already. A beam is also joined to the beams that it crosses; bars pass each other, as braces do.
/// The new member has the section and the material of a neighbour.
Scene withMember(Scene scene, const Vec3& from, const Vec3& to, ElementKind kind);

/// Moves nodes, as withNodesAt() does. One that lands on another node becomes that node, and one that lands
/// on a member splits it.
Scene withNodesDropped(Scene scene, const std::vector<std::pair<int, Vec3>>& positions);

/// Removes the members, and those of their nodes that nothing else reaches.
Scene withMembersErased(const Scene& scene, const std::vector<int>& bars);
/// The same for all the members at these nodes.
Scene withNodesErased(const Scene& scene, const NodeList& nodes);

/// These take the place of what the node or the member had of that kind. With 0, it has none.
Scene withLineForce(Scene scene, int bar, const Vec3& forcePerLength);
Scene withPointForce(Scene scene, int node, const Vec3& force);
Scene withPointMass(Scene scene, int node, double mass);

}  // namespace sway
