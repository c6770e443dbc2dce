#pragma once

#include "ui/picture/captions.h"
#include "ui/picture/label_placer.h"
#include "ui/picture/layer_builder.h"

// The layout of what lies flat on the picture. Everything scales with the picture's size.

namespace sway {

/// Adds the text, and the colour bar, the insets and the compass, whose room it reserves.
void layOutCaptions(Picture& picture, LayerBuilder& overlay, const PictureContext& context,
                    LabelPlacer& placer, const Captions& captions);

/// Adds the numbers of nodes and bars. A node's stands beside it, away from the middle, and a bar's lies on
/// it. The bars at `cutNode` have theirs in any case, since its free-body diagram names them.
void layOutNumbers(Picture& picture, const PictureContext& context, Labels labels,
                   std::optional<int> cutNode);

/// Says roughly whether a caption lies over this point of picture space.
bool isUnderCaptions(const PictureContext& context, const Captions& captions, const Vec3& point);

}  // namespace sway
