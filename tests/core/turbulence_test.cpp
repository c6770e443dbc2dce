#include "core/assembly/turbulence.h"

#include <complex>

#include "core/study/response.h"
#include "tests/support/scenes.h"

namespace sway::test {
namespace {

constexpr double spacing = 1;  // m
constexpr Index samples = 80'000;

/// A row for each channel.
Matrix record(const Turbulence::Settings& settings) {
    const Turbulence turbulence(settings);
    Matrix series(Turbulence::channelCount, samples);
    for (Index i = 0; i < samples; ++i) {
        turbulence.sample(
            spacing * static_cast<double>(i),
            std::span<double, Turbulence::channelCount>(series.col(i).data(), Turbulence::channelCount));
    }
    return series;
}

/// The one-sided cross-spectrum of two channels at a wave number, by Welch's method with a Hann window.
double crossSpectrum(const Matrix& series, int first, int second, double waveNumber) {
    const auto length = static_cast<Index>(8 / waveNumber / spacing);
    double sum = 0;
    int segments = 0;
    for (Index start = 0; start + length <= samples; start += length / 2, ++segments) {
        std::complex<double> a;
        std::complex<double> b;
        for (Index i = 0; i < length; ++i) {
            const auto x = static_cast<double>(i);
            const std::complex<double> wave =
                std::polar(std::pow(std::sin(pi * x / static_cast<double>(length)), 2),
                           2 * pi * waveNumber * spacing * x);
            a += series(first, start + i) * wave;
            b += series(second, start + i) * wave;
        }
        sum += (a * std::conj(b)).real();
    }
    return 2 * spacing * sum / (0.375 * static_cast<double>(length) * segments);
}

TEST(Turbulence, EverySeriesHasMeanZeroAndVarianceOne) {
    const Matrix series = record({.height = 300, .exponent = 0.14});
    for (const auto& channel : series.rowwise()) {
        EXPECT_NEAR(channel.mean(), 0, 0.06);
        EXPECT_NEAR(channel.squaredNorm() / samples, 1, 0.06);
    }
}

TEST(Turbulence, HasKaimalsSpectrumAlongAndAcrossTheWind) {
    const Matrix series = record({.seed = 5, .height = 300});
    for (const auto& [channel, length] : {std::pair(8, 340.2), std::pair(20, 113.4)}) {
        for (const double waveNumber : {0.002, 0.006, 0.02, 0.06}) {
            const double kaimal = 4 * length / std::pow(1 + 6 * waveNumber * length, 5.0 / 3);
            EXPECT_NEAR(crossSpectrum(series, channel, channel, waveNumber) / kaimal, 1, 0.25)
                << channel << " " << waveNumber;
        }
    }
}

TEST(Turbulence, CoherenceDecaysWithTheHeightDifference) {
    // One record's estimate scatters by about 0.08, so nine are averaged.
    std::vector<Matrix> records;
    for (std::int64_t seed = 1; seed <= 9; ++seed) {
        records.push_back(record({.seed = seed, .height = 110}));  // levels 10 m apart
    }
    const auto coherence = [&](int a, int b, double waveNumber) {
        double sum = 0;
        for (const Matrix& series : records) {
            sum +=
                crossSpectrum(series, a, b, waveNumber) /
                std::sqrt(crossSpectrum(series, a, a, waveNumber) * crossSpectrum(series, b, b, waveNumber));
        }
        return sum / 9;
    };
    for (const int levels : {1, 2, 4}) {
        for (const double waveNumber : {0.004, 0.012}) {
            EXPECT_NEAR(coherence(7, 7 + levels, waveNumber), std::exp(-10 * waveNumber * 10 * levels), 0.08);
        }
    }
    EXPECT_NEAR(coherence(7, 19, 0.012), 0, 0.08);
}

TEST(Turbulence, DependsOnTheSeedAlone) {
    const Matrix first = record({.seed = 1, .height = 50});
    EXPECT_EQ(record({.seed = 1, .height = 50}), first);
    EXPECT_LT(std::abs(record({.seed = 2, .height = 50}).row(3).dot(first.row(3))) / samples, 0.2);
}

TEST(Turbulence, GivesTheForceTwiceItsIntensity) {
    // A massless, level bar across the wind shows the drag directly: F = F̄ (1 + 2u/U).
    const Scene scene = sceneFrom(R"(
        "model": {"nodes": [[0, 0, 0], [0, 1, 0], [-1, 1, 0]], "bars": [[1, 2], [2, 3]], "density": 0},
        "supports": [{"nodes": [1, 3]}, {"nodes": [2], "fix": "yz"}], "initial": "static",
        "loads": [{"type": "wind", "speed": 20, "exponent": 0, "turbulence": 0.12}], "time": {"step": 0.01, "duration": 600})");
    const Vector motion = simulate(analyse(scene).setup(), {1}).probes[0].row(0);
    const double meanDrag = 0.5 * 1.225 * 1.2 * 0.1 * 400 / 2;
    EXPECT_NEAR(motion.mean() / (meanDrag / 2e9), 1, 0.01);
    EXPECT_NEAR(std::sqrt((motion.array() - motion.mean()).square().mean()) / motion.mean(), 2 * 0.12, 0.01);
}

}  // namespace
}  // namespace sway::test
