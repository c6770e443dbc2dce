#pragma once

#include "core/analysis/ground_motion.h"
#include "ui/picture/captions.h"
#include "ui/picture/layer_builder.h"

namespace sway {

/// Shows the ground's own motion. Results are relative to the ground, so all of the picture moves with it.
class ShownEarthquake {
public:
    /// The load must be an earthquake.
    ShownEarthquake(const Scene& scene, const Load& load);

    [[nodiscard]] const Load& load() const { return load_; }

    /// The ground moves far more than the structure bends, so it is magnified less than by `scale` if need
    /// be.
    [[nodiscard]] double magnification(const PictureSpace& space, double scale) const;
    /// How far the ground is drawn from its place, in picture space. The times are on the signal's clock.
    [[nodiscard]] Vec3 shiftAt(const PictureSpace& space, double scale, double time) const;

    [[nodiscard]] Inset accelerogramAt(double time) const;
    /// An arrow for the ground's acceleration, and under a plane model the ground itself.
    [[nodiscard]] Layer layerAt(const PictureContext& context, double time) const;

private:
    Load load_;
    GroundMotion motion_;
    Inset accelerogram_;
};

}  // namespace sway
