#pragma once

#include "ui/picture/captions.h"
#include "ui/picture/layer_builder.h"

namespace sway {

/// Streaks that drift with the first wind, all round the structure. Their length follows the speed at their
/// height, with the very gusts that load the structure. They keep clear of the captions.
Layer windLayer(const PictureContext& context, const Loads& loads, const Snapshot& snapshot,
                const Display& display, const Captions& captions);

}  // namespace sway
