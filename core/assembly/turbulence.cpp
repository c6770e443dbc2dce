#include "core/assembly/turbulence.h"

#include <unsupported/Eigen/FFT>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <random>
#include <utility>

#include "core/base/errors.h"
#include "core/base/parallel.h"
#include "core/linalg/dense.h"
#include "core/model/loads/wind.h"
#include "core/model/vec3.h"

namespace sway {
namespace {

constexpr std::size_t sampleCount = 65536;
constexpr double samplesPerLengthScale = 256;
/// The shortest wave has six samples, which a cubic follows well. The rest holds 2% of the variance.
constexpr std::size_t waveCount = sampleCount / 6;

constexpr int levelCount = Turbulence::levelCount;

/// Fits the levels to the field by least squares, which gives W⁻¹ Σ d h u over the slices. There d is a
/// slice's drag, u its gust, h its share in each level, and W = Σ d h hᵀ.
class LevelFit {
public:
    LevelFit(const Turbulence::Settings& settings, double lengthFactor) {
        constexpr int slices = Turbulence::sliceCount;
        assertThat(settings.exposure.empty() || settings.exposure.size() == slices,
                   "each slice has an exposure");
        // A little drag everywhere settles the levels that no bar is near.
        constexpr double background = 0.01;
        const Vector exposure = settings.exposure.empty()
                                    ? Vector(Vector::Ones(slices))
                                    : Vector(Eigen::Map<const Vector>(settings.exposure.data(), slices));
        const double mean = exposure.mean() > 0 ? exposure.mean() : 1;
        const double thickness = settings.height / slices;
        Matrix gram = Matrix::Zero(levelCount, levelCount);
        for (int slice = 0; slice < slices; ++slice) {
            const double height = (slice + 0.5) * thickness;
            const double speedUp = std::pow(std::max(height, 2.0) / windReferenceHeight, settings.exponent);
            const double position = (slice + 0.5) * (levelCount - 1) / slices;
            const Vector shares =
                (1 - (Vector::LinSpaced(levelCount, 0, levelCount - 1).array() - position).abs()).max(0);
            weights_.col(slice) = (exposure[slice] / mean + background) * speedUp * speedUp * shares;
            gram += weights_.col(slice) * shares.transpose();
            lengths_[slice] = lengthFactor * Turbulence::lengthScale(height) / speedUp;
            thicknesses_[slice] = thickness / speedUp;
        }
        const Matrix root = inverseCholeskyFactor(gram);
        weights_ = (root.transpose() * root * weights_).eval();
    }

    /// Returns the lower triangular R for which R Rᵀ is the levels' cross-spectrum at a wave number.
    [[nodiscard]] Matrix spectralFactor(double waveNumber) const {
        // Coherence that decays exponentially is Markov in height, so one running sum holds all the slices
        // below.
        Matrix weighted = weights_;
        Matrix below = Matrix::Zero(levelCount, weights_.cols());
        for (Index slice = 0; slice < weights_.cols(); ++slice) {
            const double length = lengths_[slice];
            weighted.col(slice) *= std::sqrt(4 * length) * std::pow(1 + 6 * waveNumber * length, -5.0 / 6);
            if (slice > 0) {
                below.col(slice) = std::exp(-Turbulence::coherenceDecay * waveNumber * thicknesses_[slice]) *
                                   (below.col(slice - 1) + weighted.col(slice - 1));
            }
        }
        const Matrix lowerPart = weighted * (below + 0.5 * weighted).transpose();
        Matrix spectrum = lowerPart + lowerPart.transpose();
        spectrum.diagonal() *= 1 + 1e-8;  // with no height, all levels are the same
        return spectrum * inverseCholeskyFactor(spectrum).transpose();
    }

private:
    Matrix weights_ = Matrix(levelCount, Turbulence::sliceCount);  ///< W⁻¹ d h
    // Both are in m travelled at the reference height.
    Vector lengths_ = Vector(Turbulence::sliceCount);
    Vector thicknesses_ = Vector(Turbulence::sliceCount);
};

}  // namespace

double Turbulence::lengthScale(double height) {
    return 8.1 * 0.7 * std::clamp(height, 2.0, 60.0);
}

double Turbulence::sampleSpacing(double height) {
    return lengthScale(height) / samplesPerLengthScale;
}

Turbulence::Turbulence(const Settings& settings)
    : settings_(settings), spacing_(sampleSpacing(settings.height)), table_(sampleCount * channelCount) {
    parallelInvoke(
        static_cast<double>(table_.size()), [this] { generate(0, 1); },
        [this] { generate(levelCount, 1.0 / 3); });
}

// This is the spectral representation method. With the cross-spectrum S(κ) = R Rᵀ and independent uniform
// phases φ, level j gets uⱼ(x) = Σₖ Σₘ √(2 Δκ) Rⱼₘ(κₖ) cos(2π κₖ x + φₖₘ).
void Turbulence::generate(int firstChannel, double lengthFactor) {
    std::mt19937_64 random(static_cast<std::uint64_t>(settings_.seed) * channelCount + firstChannel);
    std::vector<std::array<std::complex<double>, levelCount>> phasors(waveCount + 1);
    for (int level = 0; level < levelCount; ++level) {
        for (std::size_t wave = 1; wave <= waveCount; ++wave) {
            phasors[wave][level] = std::polar(1.0, 2 * pi * static_cast<double>(random() >> 11U) * 0x1p-53);
        }
    }
    // The factor changes slowly, so it is interpolated between wave numbers a tenth apart.
    const LevelFit fit(settings_, lengthFactor);
    const double waveStep = 1 / (sampleCount * spacing_);
    Matrix lower = fit.spectralFactor(waveStep);
    for (std::size_t first = 1, last = 2; first <= waveCount;
         first = std::exchange(last, last + 1 + last / 10)) {
        const Matrix upper = fit.spectralFactor(static_cast<double>(last) * waveStep);
        for (std::size_t wave = first; wave < std::min(last, waveCount + 1); ++wave) {
            const double part = static_cast<double>(wave - first) / static_cast<double>(last - first);
            for (int level = levelCount - 1; level >= 0; --level) {
                std::complex<double> sum;
                for (int source = 0; source <= level; ++source) {
                    sum += (lower(level, source) + part * (upper(level, source) - lower(level, source))) *
                           phasors[wave][source];
                }
                phasors[wave][level] = sampleCount * std::sqrt(waveStep / 2) * sum;
            }
        }
        lower = upper;
    }
    Eigen::FFT<double> fft;
    fft.SetFlag(Eigen::FFT<double>::HalfSpectrum);
    std::vector<std::complex<double>> spectrum(sampleCount / 2 + 1);
    std::vector<double> series;
    for (int level = 0; level < levelCount; ++level) {
        std::ranges::transform(phasors, spectrum.begin(), [&](const auto& wave) { return wave[level]; });
        fft.inv(series, spectrum);
        for (std::size_t i = 0; i < sampleCount; ++i) {
            table_[i * channelCount + firstChannel + level] = static_cast<float>(series[i]);
        }
    }
}

void Turbulence::sample(double distance, std::span<double, channelCount> values) const {
    const double position = distance / spacing_;
    const double preceding = std::floor(position);
    const double s = position - preceding;
    const auto first = static_cast<std::size_t>(std::fmod(preceding, sampleCount) + 2 * sampleCount - 1);
    // Catmull–Rom interpolation has a continuous slope, so the load has no kinks.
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
