#include "ui/view/tags.h"

#include <cmath>

namespace sway {

std::vector<Tag> tagsFor(const Truss& truss, Labels labels,
                         const std::vector<std::optional<ScreenPoint>>& places, int width, double pixel) {
    std::vector<Tag> tags;
    for (const int node : labels == Labels::Bars ? NodeList{} : truss.usedNodes()) {
        if (const auto& at = places[node]) {
            tags.push_back({std::to_string(truss.numberOf(node)),
                            at->x + (2 * at->x < width - 1 ? -17 : 17) * pixel, at->y + 12 * pixel});
        }
    }
    for (int bar = 0; bar < truss.barCount() && labels != Labels::Nodes; ++bar) {
        const auto& from = places[truss.bars()[bar][0]];
        const auto& to = places[truss.bars()[bar][1]];
        if (from && to) {
            // Off the middle, where crossed braces meet.
            const Vec3 at{std::lerp(from->x, to->x, bar % 2 == 0 ? 0.4 : 0.62),
                          std::lerp(from->y, to->y, bar % 2 == 0 ? 0.4 : 0.62)};
            tags.push_back({std::to_string(truss.barNumbers()[bar]), at[0], at[1], true});
        }
    }
    return tags;
}

}  // namespace sway
