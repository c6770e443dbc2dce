#pragma once

#include "ui/picture/callouts.h"

namespace sway {

/// Draws the node cut free, the polygon of its forces, and their sums, on a panel that lies where it hides
/// least. Reserves the panel's room, and returns it. The snapshot must be as freeBodyOf() needs it.
TextBox layOutFreeBody(Picture& picture, LayerBuilder& overlay, const PictureContext& context,
                       LabelPlacer& placer, const Setup& setup, const Snapshot& snapshot,
                       const Display& display, int node);

/// The same panel as a flat picture of its own, of this width in pixels. Only the cut is marked on `overlay`.
Picture freeBodyApart(int width, LayerBuilder& overlay, const PictureContext& context, const Setup& setup,
                      const Snapshot& snapshot, const Display& display, int node);

}  // namespace sway
