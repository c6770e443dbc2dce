#include "core/linalg/compressed_graph.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sway {
namespace {

/// Lists for each of `count` numbers the items that have it, in ascending order.
IndexLists transposedLists(const IndexLists& lists, int count) {
    IndexLists result{std::vector<int>(count + 1), std::vector<int>(lists.entries.size())};
    std::ranges::for_each(lists.entries, [&](int entry) { ++result.starts[entry + 1]; });
    std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
    std::vector<int> ends = result.starts;
    for (int item = 0; item < lists.size(); ++item) {
        for (const int entry : lists[item]) {
            result.entries[ends[entry]++] = item;
        }
    }
    return result;
}

std::span<const int> rowsOfColumn(const SparseMatrix& a, Index column) {
    return {a.innerIndexPtr() + a.outerIndexPtr()[column], a.innerIndexPtr() + a.outerIndexPtr()[column + 1]};
}

}  // namespace

CompressedGraph::CompressedGraph(const SparseMatrix& a) {
    IndexLists vertexOf;
    int count = 0;
    for (int column = 0; column < a.cols(); ++column) {
        const std::span rows = rowsOfColumn(a, column);
        // A twin is coupled to this column, so it is among the rows above the diagonal.
        const auto twin = std::ranges::find_if(rows, [&](int row) {
            const std::span others = rowsOfColumn(a, row);
            return row >= column || (others.size() == rows.size() && others.back() == rows.back() &&
                                     std::ranges::equal(others, rows));
        });
        vertexOf.entries.push_back(twin != rows.end() && *twin < column ? vertexOf.entries[*twin] : count++);
        vertexOf.endList();
    }
    unknowns = transposedLists(vertexOf, count);

    IndexLists reached;
    std::vector<int> lastSeenFrom(count, -1);
    for (int vertex = 0; vertex < count; ++vertex) {
        lastSeenFrom[vertex] = vertex;
        for (const int row : rowsOfColumn(a, unknowns[vertex].front())) {
            if (const int other = vertexOf.entries[row];
                std::exchange(lastSeenFrom[other], vertex) != vertex) {
                reached.entries.push_back(other);
            }
        }
        std::sort(reached.entries.begin() + reached.starts.back(), reached.entries.end());
        reached.endList();
    }
    // A zero may be stored on one side of the diagonal only.
    const IndexLists reachedFrom = transposedLists(reached, count);
    for (int vertex = 0; vertex < count; ++vertex) {
        std::ranges::set_union(reached[vertex], reachedFrom[vertex], std::back_inserter(neighbours.entries));
        neighbours.endList();
    }
}

}  // namespace sway
