#pragma once

#include "core/model/load.h"

namespace sway {

/// How far the ground has moved under an acceleration, for a picture. No result depends on it.
///
/// Integrating a record twice would drift off by metres. So this is what a seismometer would read: the
/// ground's displacement against a mass on a soft, well damped spring. It follows all but the slowest waves.
class GroundMotion {
public:
    /// The load must be an earthquake.
    explicit GroundMotion(const Load& load);

    [[nodiscard]] const Signal& signal() const { return signal_; }
    /// The signal multiplies it.
    [[nodiscard]] const Vec3& acceleration() const { return acceleration_; }
    /// The time in which the signal does all that it does, or four cycles of a sine.
    [[nodiscard]] double span() const { return span_; }

    /// `time` is on the signal's own clock.
    [[nodiscard]] Vec3 displacementAt(double time) const;
    [[nodiscard]] double largestDisplacement() const { return norm(acceleration_) * peak_; }

private:
    Signal signal_;
    Vec3 acceleration_;
    double span_;
    double spacing_ = 0;
    std::vector<double>
        displacements_;  ///< They are for a unit acceleration, and empty for a sine or a sweep.
    double peak_ = 0;
};

}  // namespace sway
