#pragma once

#include "core/model/vec3.h"

namespace sway {

/// The coefficients of the damping matrix C = αM + βK.
struct Rayleigh {
    double alpha = 0;  ///< 1/s
    double beta = 0;   ///< s
    bool isFromRatio = false;

    /// The damping ratio is `ratio` at `frequency` (Hz) and at ten times it, and a little less between.
    static Rayleigh fromRatio(double ratio, double frequency) {
        // ζ(ω) = α/2ω + βω/2
        const double low = 2 * pi * frequency;
        const double high = 10 * low;
        return {.alpha = 2 * ratio * low * high / (low + high),
                .beta = 2 * ratio / (low + high),
                .isFromRatio = true};
    }

    /// The α of a ratio suits the whole structure. What is left after a break may swing far more slowly, and
    /// α would make it creep. So β alone then gives the ratio at the first frequency.
    [[nodiscard]] Rayleigh afterBreak() const { return isFromRatio ? Rayleigh{.beta = 11 * beta} : *this; }

    /// The damping ratio at a frequency above 0, in Hz.
    [[nodiscard]] double ratioAt(double frequency) const {
        return alpha / (4 * pi * frequency) + beta * pi * frequency;
    }
    bool operator==(const Rayleigh&) const = default;
};

}  // namespace sway
