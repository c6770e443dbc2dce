#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sway {

/// Gives the wind's fluctuations at a few heights as a function of how far the air has travelled, under
/// Taylor's hypothesis of frozen turbulence.
///
/// With κ = f / U the wave number, each height has Kaimal's spectrum S(κ) ∝ L / (1 + 6κL)^(5/3), and two
/// heights Δz apart have the coherence exp(−C κ Δz). Neither depends on the wind speed, so the field is made
/// once, by an inverse FFT, and a faster wind only passes through it faster. Every series has mean 0, is in
/// units of the standard deviation at a point, and repeats after 256 length scales.
///
/// A structure feels the field interpolated between the levels. If they held its values at points, gusts
/// smaller than their spacing would seem to act together, and would push far too hard. So they hold the
/// least-squares fit to the field, weighted by the structure's drag. That gives the right force on any shape
/// that is linear between levels, and acts as an aerodynamic admittance for each of them.
class Turbulence {
public:
    static constexpr int levelCount = 12;
    /// The along-wind series of the levels come first, from the lowest up, and then the across-wind ones.
    static constexpr int channelCount = 2 * levelCount;
    /// The height is cut into equal slices, in which the field is taken as uniform.
    static constexpr int sliceCount = 48 * (levelCount - 1);
    static constexpr double coherenceDecay = 10;    ///< C
    static constexpr double acrossIntensity = 0.8;  ///< of the along-wind one (IEC 61400-1)

    struct Settings {
        std::int64_t seed = 1;
        double height = 0;             ///< m; the levels are evenly spaced from 0 to this
        double exponent = 0;           ///< of the mean profile, since the air moves faster higher up
        std::vector<double> exposure;  ///< the area that faces the wind in each slice; empty if all are alike

        bool operator==(const Settings&) const = default;
    };

    explicit Turbulence(const Settings& settings);

    /// Returns L in m, at a height in m (IEC 61400-1). Across the wind it is a third of this.
    static double lengthScale(double height);
    /// Returns the distance in m between the samples of the field that is made for this height.
    static double sampleSpacing(double height);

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
