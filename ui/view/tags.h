#pragma once

#include "ui/view/captions.h"

namespace sway {

/// In pixels from the lower left corner.
struct ScreenPoint {
    double x = 0;
    double y = 0;
};

/// The numbers of nodes and bars. A node's stands beside it, away from the middle of the picture, and a bar's
/// lies on it.
std::vector<Tag> tagsFor(const Truss& truss, Labels labels,
                         const std::vector<std::optional<ScreenPoint>>& places, int width, double pixel);

}  // namespace sway
