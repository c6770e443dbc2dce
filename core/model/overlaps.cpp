#include "core/model/overlaps.h"

#include <algorithm>
#include <cmath>
#include <numeric>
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

    /// Whether it passes through the box grown by `margin`: the intervals of t within each pair of faces
    /// meet.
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

/// A k-d tree with no pointers: the middle node of each range splits it along the range's longest side.
class NodeTree {
public:
    explicit NodeTree(const Truss& truss) {
        entries_.reserve(truss.usedNodes().size());
        for (const int node : truss.usedNodes()) {
            entries_.push_back({truss.nodes()[node], node});
        }
        build(entries_);
    }

    /// Calls `found` for every node within `radius` of the segment, and for some others, until it returns
    /// true.
    template <class Found>
    void search(const Segment& segment, double radius, const Found& found) const {
        search(entries_, segment, radius, found);
    }

private:
    struct Entry {
        Vec3 position;
        int node = 0;
        Box bounds;  ///< of the range that it is the middle of
    };

    static void build(std::span<Entry> range) {
        if (range.empty()) {
            return;
        }
        Box box{range.front().position, range.front().position};
        for (const Entry& entry : range) {
            box.include(entry.position);
        }
        const std::array extent = box.extent().coordinates;
        const auto axis = static_cast<int>(std::ranges::max_element(extent) - extent.begin());
        const std::size_t middle = range.size() / 2;
        std::ranges::nth_element(range, range.begin() + std::ssize(range) / 2, {},
                                 [&](const Entry& entry) { return entry.position[axis]; });
        range[middle].bounds = box;
        build(range.first(middle));
        build(range.subspan(middle + 1));
    }

    template <class Found>
    static bool search(std::span<const Entry> range, const Segment& segment, double radius,
                       const Found& found) {
        const std::size_t middle = range.size() / 2;
        return !range.empty() && segment.meets(range[middle].bounds, radius) &&
               (found(range[middle].node) || search(range.first(middle), segment, radius, found) ||
                search(range.subspan(middle + 1), segment, radius, found));
    }

    std::vector<Entry> entries_;
};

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
    // The bars at node i are barsAtNodes[starts[i]] up to barsAtNodes[starts[i + 1]].
    std::vector<int> starts(truss.nodeCount() + 1);
    for (const auto& [from, to] : truss.bars()) {
        ++starts[from];
        ++starts[to];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<int> barsAtNodes(starts.back());
    for (int bar = truss.barCount() - 1; bar >= 0; --bar) {
        for (const int node : truss.bars()[bar]) {
            barsAtNodes[--starts[node]] = bar;
        }
    }

    const NodeTree tree(truss);
    const std::vector<Vec3>& nodes = truss.nodes();
    std::vector<Overlap> overlaps;
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        if (!truss.hasLength(bar)) {
            continue;
        }
        const Segment segment{nodes[truss.bars()[bar][0]], truss.span(bar)};
        const double radius = collinearGap * norm(segment.span);
        tree.search(segment, radius, [&](int node) {
            if (const double at = segment.parameterOf(nodes[node]);
                at < collinearGap || at > 1 - collinearGap ||
                segment.distanceFromLine(nodes[node]) > radius) {
                return false;
            }
            for (int index = starts[node]; index < starts[node + 1]; ++index) {
                const int other = barsAtNodes[index];
                const auto [from, to] = truss.bars()[other];
                if (truss.hasLength(other) &&
                    runsAlong(segment, nodes[node], nodes[from == node ? to : from])) {
                    overlaps.push_back({bar, other});
                    return true;
                }
            }
            return false;
        });
    }
    return overlaps;
}

}  // namespace sway
