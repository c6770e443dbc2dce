#pragma once

#include "ui/picture/captions.h"
#include "ui/picture/label_placer.h"
#include "ui/picture/layer_builder.h"

namespace sway {

/// A value that is written beside a point of picture space.
struct Callout {
    std::string text;
    Vec3 at;
    Vec3 outward;  ///< It stands on this side of the point if it can.
    Colour colour{};
    std::optional<LabelPlacer::Key> key;
};

/// A value in the type that all values have, which has no place yet.
TextLabel valueLabel(const PictureContext& context, std::string text, const Colour& colour);
/// Adds it to the picture in that place, on a patch of the background.
void writeValue(Picture& picture, TextLabel label, const TextBox& place);

/// The places for `box` round a point on the screen. `angle`, in radians, is the best direction.
std::vector<LabelPlacer::Place> placesAround(TextBox box, const ScreenPoint& point, double angle,
                                             double pixel);

/// Writes at most `most` of them, in their order. Each takes the place round its point where it covers the
/// least. One that would cover other text anywhere is left out.
/// Returns a dot at the point of each that was written.
Layer layOutCallouts(Picture& picture, const PictureContext& context, LabelPlacer& placer,
                     const std::vector<Callout>& callouts, int most);

}  // namespace sway
