#include "core/assembly/turbulence.h"

#include <unsupported/Eigen/FFT>

#include <algorithm>
#include <cmath>
#include <complex>
#include <random>

#include "core/linalg/threads.h"
#include "core/model/loads/wind.h"
#include "core/model/vec3.h"

namespace sway {
namespace {

constexpr std::size_t sampleCount = 65536;
constexpr double samplesPerLengthScale = 256;
/// The shortest wave has six samples, which a cubic follows well. The rest holds 2% of the variance.
constexpr std::size_t waveCount = sampleCount / 6;

}  // namespace

double Turbulence::lengthScale(double height) {
    return 8.1 * 0.7 * std::clamp(height, 2.0, 60.0);
}

Turbulence::Turbulence(const Settings& settings)
    : settings_(settings),
      spacing_(lengthScale(settings.height) / samplesPerLengthScale),
      table_(sampleCount * channelCount) {
    onBothCores(static_cast<double>(table_.size()),
                [this](int half) { generate(half * levelCount, half == 0 ? 1 : 1.0 / 3); });
}

void Turbulence::generate(int firstChannel, double lengthFactor) {
    std::mt19937_64 random(static_cast<std::uint64_t>(settings_.seed) * channelCount + firstChannel);
    const double gap = settings_.height / (levelCount - 1);
    const auto speedUp = [&](double height) {
        return std::pow(std::max(height, 2.0) / windReferenceHeight, settings_.exponent);
    };
    Eigen::FFT<double> fft;
    fft.SetFlag(Eigen::FFT<double>::HalfSpectrum);
    std::vector<std::complex<double>> phasors(waveCount + 1);
    std::vector<std::complex<double>> spectrum(sampleCount / 2 + 1);
    std::vector<double> series;
    for (int level = 0; level < levelCount; ++level) {
        const double height = level * gap;
        const double length = lengthFactor * lengthScale(height) / speedUp(height);
        const double separation = gap / speedUp(height - gap / 2);
        for (std::size_t wave = 1; wave <= waveCount; ++wave) {
            const double waveNumber = static_cast<double>(wave) / (sampleCount * spacing_);
            // Coherence that decays exponentially is Markov in height, so each level needs only the one
            // below.
            const double coherence = level == 0 ? 0 : std::exp(-coherenceDecay * waveNumber * separation);
            const double phase = 2 * pi * static_cast<double>(random() >> 11U) * 0x1p-53;
            phasors[wave] =
                coherence * phasors[wave] + std::polar(std::sqrt(1 - coherence * coherence), phase);
            spectrum[wave] = std::pow(1 + 6 * waveNumber * length, -5.0 / 6) * phasors[wave];
        }
        fft.inv(series, spectrum);
        double sumOfSquares = 0;
        for (const double value : series) {
            sumOfSquares += value * value;
        }
        const double deviation = std::sqrt(sumOfSquares / sampleCount);
        for (std::size_t i = 0; i < sampleCount; ++i) {
            table_[i * channelCount + firstChannel + level] = static_cast<float>(series[i] / deviation);
        }
    }
}

void Turbulence::sample(double distance, std::span<double, channelCount> values) const {
    const double position = distance / spacing_;
    const double whole = std::floor(position);
    const double s = position - whole;
    const auto first = static_cast<std::size_t>(std::fmod(whole, sampleCount) + 2 * sampleCount - 1);
    // Catmull–Rom, so that the load has no kinks.
    const std::array weights{0.5 * s * ((2 - s) * s - 1), 0.5 * (s * s * (3 * s - 5) + 2),
                             0.5 * s * ((4 - 3 * s) * s + 1), 0.5 * s * s * (s - 1)};
    std::ranges::fill(values, 0);
    for (std::size_t k = 0; k < weights.size(); ++k) {
        const std::size_t row = ((first + k) % sampleCount) * channelCount;
        for (std::size_t channel = 0; channel < channelCount; ++channel) {
            values[channel] += weights[k] * table_[row + channel];
        }
    }
}

}  // namespace sway
