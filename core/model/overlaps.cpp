#include "core/model/overlaps.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace sway {
namespace {

/// Two bars share a line if they are this close, over the length that they share. It allows for coordinates
/// that were rounded to a millimetre.
constexpr double collinearGap = 1e-3;

/// The points start + t · span for t from 0 to 1.
struct Segment {
    Vec3 start;
    Vec3 span;

    [[nodiscard]] double parameterOf(const Vec3& point) const {
        return dot(point - start, span) / dot(span, span);
    }
    [[nodiscard]] double distanceFromLine(const Vec3& point) const {
        return norm(point - start - parameterOf(point) * span);
    }

    /// It passes through the box, grown by `margin`, if the intervals of t between opposite faces overlap.
    [[nodiscard]] bool meets(const Box& box, double margin) const {
        double first = 0;
        double last = 1;
        for (int axis = 0; axis < 3 && first <= last; ++axis) {
            const double low = box.low[axis] - margin - start[axis];
            const double high = box.high[axis] + margin - start[axis];
            if (span[axis] != 0) {
                first = std::max(first, std::min(low / span[axis], high / span[axis]));
                last = std::min(last, std::max(low / span[axis], high / span[axis]));
            } else if (low > 0 || high < 0) {
                return false;
            }
        }
        return first <= last;
    }
};

/// An entry of a k-d tree with no pointers: the middle entry of each range splits it along its longest side.
struct TreeEntry {
    Vec3 position;
    int node = 0;
    Box bounds;  ///< This holds the whole range of which the entry is the middle.
};

void arrangeAsTree(std::span<TreeEntry> range) {
    if (range.empty()) {
        return;
    }
    const Box box = boxAround(range, std::mem_fn(&TreeEntry::position));
    const int axis = mainAxis(box.extent());
    const std::size_t middle = range.size() / 2;
    std::ranges::nth_element(range, range.begin() + std::ssize(range) / 2, {},
                             [&](const TreeEntry& entry) { return entry.position[axis]; });
    range[middle].bounds = box;
    arrangeAsTree(range.first(middle));
    arrangeAsTree(range.subspan(middle + 1));
}

std::vector<TreeEntry> treeOfUsedNodes(const Truss& truss) {
    auto tree =
        transformed(truss.usedNodes(), [&](int node) { return TreeEntry{truss.nodes()[node], node}; });
    arrangeAsTree(tree);
    return tree;
}

/// Calls `found` for every node within `radius` of the segment, and for some others, until it returns true.
template <class Found>
bool searchTree(std::span<const TreeEntry> range, const Segment& segment, double radius, const Found& found) {
    const std::size_t middle = range.size() / 2;
    return !range.empty() && segment.meets(range[middle].bounds, radius) &&
           (found(range[middle].node) || searchTree(range.first(middle), segment, radius, found) ||
            searchTree(range.subspan(middle + 1), segment, radius, found));
}

/// Whether the bar from `inner`, which is between the segment's ends, to `outer` runs along the segment.
bool runsAlong(const Segment& segment, const Vec3& inner, const Vec3& outer) {
    const double from = segment.parameterOf(inner);
    const double to = segment.parameterOf(outer);
    const double shared = std::clamp(to, 0.0, 1.0) - from;
    if (shared == 0) {
        return false;
    }
    const Vec3 lastShared = inner + (shared / (to - from)) * (outer - inner);
    return std::max(segment.distanceFromLine(inner), segment.distanceFromLine(lastShared)) <
           collinearGap * std::abs(shared) * norm(segment.span);
}

}  // namespace

std::vector<Overlap> findOverlaps(const Truss& truss) {
    const std::vector<int> bars =
        filtered(allIndices(truss.barCount()), [&](int bar) { return truss.hasLength(bar); });
    std::vector<std::vector<int>> barsAt(truss.nodeCount());
    for (const int bar : bars) {
        barsAt[truss.bars()[bar][0]].push_back(bar);
        barsAt[truss.bars()[bar][1]].push_back(bar);
    }
    const std::vector<Vec3>& nodes = truss.nodes();
    const std::vector<TreeEntry> tree = treeOfUsedNodes(truss);

    std::vector<Overlap> overlaps;
    for (const int bar : bars) {
        const Segment segment{nodes[truss.bars()[bar][0]], truss.span(bar)};
        const double radius = collinearGap * norm(segment.span);
        searchTree(tree, segment, radius, [&](int node) {
            if (const double at = segment.parameterOf(nodes[node]);
                at < collinearGap || at > 1 - collinearGap ||
                segment.distanceFromLine(nodes[node]) > radius) {
                return false;
            }
            for (const int other : barsAt[node]) {
                const auto [from, to] = truss.bars()[other];
                if (runsAlong(segment, nodes[node], nodes[from == node ? to : from])) {
                    overlaps.push_back({bar, other});
                    return true;
                }
            }
            return false;
        });
    }
    return overlaps;
}

std::vector<NodeList> findNodesOnBars(const Truss& truss, double tolerance) {
    const std::vector<Vec3>& nodes = truss.nodes();
    const std::vector<TreeEntry> tree = treeOfUsedNodes(truss);
    return transformed(allIndices(truss.barCount()), [&](int bar) {
        const Segment segment{nodes[truss.bars()[bar][0]], truss.span(bar)};
        NodeList found;
        searchTree(tree, segment, tolerance, [&](int node) {
            if (const double at = segment.parameterOf(nodes[node]);
                std::min(at, 1 - at) * norm(segment.span) > tolerance &&
                segment.distanceFromLine(nodes[node]) <= tolerance) {
                found.push_back(node);
            }
            return false;
        });
        std::ranges::sort(found, {}, [&](int node) { return segment.parameterOf(nodes[node]); });
        return found;
    });
}

}  // namespace sway
