#pragma once

#include <vector>

#include "core/model/truss.h"

namespace sway {

/// A bar that runs past the end of another, along the same line.
struct Overlap {
    int bar = 0;
    int covered = 0;  ///< one of the bars that it lies over

    bool operator==(const Overlap&) const = default;
};

/// Once for each bar that lies over others, in the bars' order. Bars that cross are no overlap, and nor are
/// those with the same two ends. It takes a time of about bars × log(nodes).
std::vector<Overlap> findOverlaps(const Truss& truss);

}  // namespace sway
