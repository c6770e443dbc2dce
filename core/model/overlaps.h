#pragma once

#include <vector>

#include "core/model/truss.h"

namespace sway {

/// A bar that runs past the end of another, along the same line.
struct Overlap {
    int bar = 0;
    int covered = 0;  ///< This is one of the bars that `bar` lies over.

    bool operator==(const Overlap&) const = default;
};

/// Lists each bar that lies over others once, in the bars' order. Bars that cross are no overlap, and nor are
/// those with the same two ends. It takes a time of about bars × log(nodes).
std::vector<Overlap> findOverlaps(const Truss& truss);

/// For each bar, the used nodes that lie within `tolerance` of it between its ends, in order from its start.
std::vector<NodeList> findNodesOnBars(const Truss& truss, double tolerance);

}  // namespace sway
