#pragma once

#include "ui/picture/layer_builder.h"

namespace sway {

// What gives a structure depth. The light stays put while the camera circles.

/// A pool of light on the ground, and the shadow that these lines cast in it. Both lie behind all else. A
/// plane model has neither.
std::array<Layer, 2> shadowLayers(const PictureContext& context, const Layer& axes);

/// The brightness of each node of a lattice whose bars are too thin to shade. It is above 1 on the side that
/// faces the light, and below 1 behind other bars.
std::vector<float> latticeShading(std::span<const Vertex> nodes, const NodeList& used);

}  // namespace sway
