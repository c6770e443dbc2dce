#pragma once

#include "core/model/scene.h"

namespace sway {

// What the model check finds and its repairs act on.

/// findPieces(), with the joints and the bodies joining their nodes too.
std::vector<NodeList> piecesOf(const Scene& scene);

/// For each node, the first at its place. One that a joint names is apart on purpose, and stands for itself.
NodeList mergedNodesOf(const Scene& scene);

}  // namespace sway
