#pragma once

#include "ui/picture/callouts.h"

namespace sway {

/// "−160 kN C" for compression, "40 kN T" for tension, and "0" for neither. `largest` is the largest force in
/// the picture.
std::string axialForceText(const ShownUnit& unit, double force, double largest);
const Colour& colourOfAxialForce(const Palette& palette, double force);

/// Writes the axial force along each member that is long enough on the screen, and a beam's largest moment
/// too. Larger forces come first. A zero-force member gets a ring with a 0.
/// The snapshot must be of the context's truss.
void layOutMemberValues(Picture& picture, LayerBuilder& overlay, const PictureContext& context,
                        LabelPlacer& placer, const Scene& scene, const Snapshot& snapshot,
                        const Display& display);

/// The caption that explains them.
std::string keyToMemberValues(const PictureContext& context, const Scene& scene, const Snapshot& snapshot,
                              const Display& display);

}  // namespace sway
