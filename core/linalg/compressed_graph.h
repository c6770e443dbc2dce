#pragma once

#include <span>
#include <vector>

#include "core/linalg/matrix.h"

namespace sway {

/// Holds a list of numbers for each of several items, such as the neighbours of each vertex of a graph.
struct IndexLists {
    std::vector<int> starts{0};
    std::vector<int> entries;

    [[nodiscard]] int size() const { return static_cast<int>(starts.size()) - 1; }
    [[nodiscard]] std::span<const int> operator[](int item) const {
        return std::span(entries).subspan(starts[item], starts[item + 1] - starts[item]);
    }
    void endList() { starts.push_back(static_cast<int>(entries.size())); }
};

/// Unknowns with the same pattern, such as those of one node, are ordered as one vertex. That makes the graph
/// 9 times smaller for a space truss, and 36 times for a frame.
struct CompressedGraph {
    IndexLists unknowns;    ///< Those of each vertex.
    IndexLists neighbours;  ///< The other vertices that each is coupled to, ascending.

    explicit CompressedGraph(const SparseMatrix& a);
};

}  // namespace sway
