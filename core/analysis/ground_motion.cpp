#include "core/analysis/ground_motion.h"

#include "core/assembly/signal.h"
#include "core/dynamics/propagator.h"

namespace sway {

GroundMotion::GroundMotion(const Load& load)
    : signal_(load.signal),
      acceleration_(std::get<GroundLoad>(load.kind).acceleration),
      span_(endOf(signal_)) {
    if (const std::optional<double> first = frequencyAt(signal_, 0)) {
        const double slowest = std::min(*first, frequencyAt(signal_, span_).value_or(0));
        const double fastest = std::max(*first, frequencyAt(signal_, span_).value_or(0));
        span_ = span_ > 0 ? span_ : 4 / std::max(fastest, 1e-9);
        peak_ = std::pow(2 * pi * std::max({slowest, fastest / 4, 1e-9}), -2);
        return;
    }

    constexpr int samples = 8000;
    const double period = std::min(4.0, span_ / 2);  // s; strong shaking is faster than that
    const double omega = 2 * pi / period;
    spacing_ = (span_ + 2 * period) / samples;
    if (!(spacing_ > 0)) {
        return;
    }
    const Propagator seismometer(1, 1.4 * omega, omega * omega, spacing_);
    double x = 0;
    double rate = 0;
    for (int sample = 0; sample < samples; ++sample) {
        displacements_.push_back(x);
        peak_ = std::max(peak_, std::abs(x));
        seismometer.advance(x, rate, valueAt(signal_, sample * spacing_),
                            valueAt(signal_, (sample + 1) * spacing_));
    }
}

Vec3 GroundMotion::displacementAt(double time) const {
    if (const std::optional<double> frequency = frequencyAt(signal_, time)) {
        return -std::min(std::pow(2 * pi * *frequency, -2), peak_) * valueAt(signal_, time) * acceleration_;
    }
    if (displacements_.empty()) {
        return {};
    }
    const double position = std::clamp(time / spacing_, 0.0, static_cast<double>(displacements_.size() - 2));
    const auto before = static_cast<std::size_t>(position);
    return std::lerp(displacements_[before], displacements_[before + 1], position - std::floor(position)) *
           acceleration_;
}

}  // namespace sway
