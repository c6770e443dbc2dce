#pragma once

#include "core/assembly/system.h"
#include "ui/picture/layer_builder.h"

// The symbols that textbooks give supports, joints and masses. They move with their nodes, and keep their
// size on the screen.

namespace sway {

/// A clamp, a pin, a roller, a guide or springs at each supported node, on hatched ground. A node whose
/// rotation alone is held gets a square. With `only`, the other nodes are left out.
Layer supportLayer(const PictureContext& context, const System& system, std::optional<int> only = {});
/// Whether the members and the supports are few enough for these symbols.
bool hasRoomForSupportSymbols(const Truss& truss, const System& system);

/// How far the symbol of a support reaches from its node, in pixels of a 640-line picture.
constexpr double supportDepth = 40;

/// An open circle at each joint of a plane truss, which is small beside bars of this length.
Layer pinLayer(const PictureContext& context, double barLength);

/// A ball's volume follows its mass, and the more there are, the smaller they get.
Balls ballsOf(const Scene& scene);
Layer massLayer(const PictureContext& context);

/// An open circle at each hinge and at the ends of bars, a gap between two strokes where an end slides, a
/// diamond where it only twists freely, and the rigid arms of offsets.
/// The context must have a frame's curves. `system` may be null.
Layer releaseLayer(const PictureContext& context, const System* system);

}  // namespace sway
