#pragma once

#include "core/model/scene.h"

// The edits that drawing makes. They go by places where those of edits.h go by indices, and keep a drawn
// structure connected wherever it looks connected. Each may throw InputError.

namespace sway {

/// An empty steel model on a grid, with no supports and no loads, shown as in a statics class.
Scene newScene(int dimension, const Units& units);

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

/// Makes one of `node` and any other node at its place, or joins it to the members that it lies on.
Scene withNodeJoined(Scene scene, int node);

/// Removes the members, and those of their nodes that nothing else reaches.
Scene withMembersErased(const Scene& scene, const std::vector<int>& bars);

/// These take the place of the node's point forces or point masses. With 0, there is none.
Scene withPointForce(Scene scene, int node, const Vec3& force);
Scene withPointMass(Scene scene, int node, double mass);

}  // namespace sway
