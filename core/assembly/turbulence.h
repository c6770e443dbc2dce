#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sway {

/// Frozen turbulence: wind fluctuations at a few heights, as a function of how far the air has travelled.
///
/// With κ = f / U the wave number, each height has Kaimal's spectrum S(κ) ∝ L / (1 + 6κL)^(5/3), and two
/// heights Δz apart have the coherence exp(−C κ Δz). Neither depends on the wind speed, so the field is made
/// once, by an inverse FFT, and a faster wind only passes through it faster. Every series has mean 0 and
/// variance 1, and repeats after 256 length scales.
class Turbulence {
public:
    static constexpr int levelCount = 12;
    /// The along-wind series of each height from the lowest up, then the across-wind ones.
    static constexpr int channelCount = 2 * levelCount;
    static constexpr double coherenceDecay = 10;    ///< C
    static constexpr double acrossIntensity = 0.8;  ///< of the along-wind one (IEC 61400-1)

    struct Settings {
        std::int64_t seed = 1;
        double height = 0;    ///< m; the levels are evenly spaced from 0 to this
        double exponent = 0;  ///< of the mean profile, since the air moves faster higher up

        bool operator==(const Settings&) const = default;
    };

    explicit Turbulence(const Settings& settings);

    /// L in m, at a height in m (IEC 61400-1). Across the wind it is a third of this.
    static double lengthScale(double height);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    /// `distance` is in m, travelled at the reference height.
    void sample(double distance, std::span<double, channelCount> values) const;

private:
    void generate(int firstChannel, double lengthFactor);

    Settings settings_;
    double spacing_;            ///< m between samples
    std::vector<float> table_;  ///< sample by sample, channel by channel
};

}  // namespace sway
