#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/model/truss.h"

// Ways to choose and to name nodes. Every list is sorted and has no repeats.

namespace sway {

/// The used nodes within 0.1% of the height of the lowest.
NodeList baseNodes(const Truss& truss);

/// The used nodes whose up coordinate lies in [from, to].
NodeList nodesBetweenHeights(const Truss& truss, double from, double to);

/// Reads numbers and ranges, such as "1-16, 20 31..40". Throws InputError.
NodeList parseNodeRanges(const Truss& truss, std::string_view text);

/// "1-16, 20", cut short with the total after `maxRanges`.
std::string formatNodeRanges(const Truss& truss, const NodeList& nodes, std::size_t maxRanges = 12);

/// "node 3" or "nodes 1-16, 20", for a sentence.
std::string nameNodes(const Truss& truss, const NodeList& nodes);

/// Splits nodes wherever a gap of a tenth of the model's size lies between them: a tower's feet.
std::vector<NodeList> splitIntoFeet(const Truss& truss, const NodeList& nodes);

NodeList sortedUnique(NodeList nodes);

}  // namespace sway
