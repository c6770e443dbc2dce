#pragma once

#include "core/assembly/system.h"
#include "ui/picture/captions.h"
#include "ui/picture/layer_builder.h"

// The symbols that are drawn around the truss.

namespace sway {

/// The height of the ground in picture space, and how far it reaches from the model's axis.
double groundLevel(const PictureContext& context);
double groundRadius(const PictureSpace& space);

/// A grid at the level of the lowest node that fades with distance. A plane model has none.
Layer groundLayer(const PictureContext& context);

/// A large model has too many supports for their symbols. It gets a cone under each supported node: green if
/// it is held in every direction, else yellow. It stands along a roller's normal, and a spring stands between
/// it and its node.
Layer supportConeLayer(const PictureContext& context, const System& system);

/// The groups of held nodes that get one reaction arrow each: single nodes if they are few, else feet.
std::vector<NodeList> feetOf(const System& system);

}  // namespace sway
