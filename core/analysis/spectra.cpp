#include "core/analysis/spectra.h"

#include <Eigen/LU>
#include <unsupported/Eigen/FFT>

#include <bit>
#include <complex>
#include <vector>

#include "core/dynamics/propagator.h"

namespace sway {

AmplitudeSpectrum amplitudeSpectrum(const Vector& times, const Vector& values) {
    const Index count = times.size();
    if (count < 8) {
        return {};
    }
    const double spacing = (times[count - 1] - times[0]) / static_cast<double>(count - 1);
    Vector even(count);
    for (Index i = 0, next = 1; i < count; ++i) {
        const double time = times[0] + spacing * static_cast<double>(i);
        while (next + 1 < count && times[next] < time) {
            ++next;
        }
        even[i] = std::lerp(values[next - 1], values[next],
                            (time - times[next - 1]) / (times[next] - times[next - 1]));
    }
    const Vector window = Vector::LinSpaced(count, 0, pi).array().sin().square();
    // Padding with zeros samples the spectrum finely enough that a peak keeps its height.
    std::vector<double> padded(2 * std::bit_ceil(static_cast<std::size_t>(count)));
    Eigen::Map<Vector>(padded.data(), count) =
        window.array() * (even.array() - even.dot(window) / window.sum());
    std::vector<std::complex<double>> transform;
    Eigen::FFT<double>().fwd(transform, padded);

    const Index bins = std::ssize(padded) / 2;
    AmplitudeSpectrum spectrum{Vector::LinSpaced(bins, 1, static_cast<double>(bins)) /
                                   (spacing * static_cast<double>(padded.size())),
                               Vector(bins)};
    for (Index bin = 0; bin < bins; ++bin) {
        spectrum.amplitudes[bin] = 2 * std::abs(transform[bin + 1]) / window.sum();
    }
    return spectrum;
}

Eigen::VectorXcd frequencyResponse(const CoupledModel& model, const Vector& output,
                                   const Vector& frequencies) {
    const ModalForm& modes = model.modes;
    const Eigen::ArrayXd force =
        modes.shapes.transpose() * (model.loads * model.excitation.harmonicAmplitudes()).eval();
    const Eigen::ArrayXd damping = model.rayleigh.alpha * modes.mass + model.rayleigh.beta * modes.stiffness;
    Eigen::VectorXcd amplitudes(frequencies.size());
    for (Index i = 0; i < frequencies.size(); ++i) {
        // x = g / (k − ω²m + iωc)
        const double omega = 2 * pi * frequencies[i];
        const Eigen::ArrayXd real = modes.stiffness - omega * omega * modes.mass;
        const Eigen::ArrayXd scale = force / (real.square() + (omega * damping).square());
        amplitudes[i] = {output.dot((scale * real).matrix()),
                         -omega * output.dot((scale * damping).matrix())};
    }
    return amplitudes;
}

Eigen::VectorXcd frequencyResponse(const CoupledModel& model, const Vibration& vibration,
                                   const Vector& output, const Vector& frequencies) {
    using Complex = std::complex<double>;
    const Coupling& coupling = model.coupling;
    const Vector driven = model.excitation.harmonicAmplitudes();
    const Vector force =
        vibration.coordinates.transpose() * (model.loads * driven).eval() +
        vibration.moves.transpose() * coupling.linkage.weights(asVec3(coupling.accelerations * driven));
    const Eigen::ArrayXd squares = (2 * pi * vibration.frequencies).array().square();
    const Index coupled = std::min<Index>(squares.size(), 16);  // The higher modes are taken one by one.
    Eigen::VectorXcd amplitudes(frequencies.size());
    for (Index i = 0; i < frequencies.size(); ++i) {
        const double omega = 2 * pi * frequencies[i];
        const Eigen::VectorXcd diagonal =
            (squares - omega * omega).matrix() + Complex(0, omega) * vibration.damping.diagonal();
        Eigen::VectorXcd modal = force.cast<Complex>().cwiseQuotient(diagonal);
        Eigen::MatrixXcd lowest = Complex(0, omega) * vibration.damping.topLeftCorner(coupled, coupled);
        lowest.diagonal() = diagonal.head(coupled);
        modal.head(coupled) = lowest.partialPivLu().solve(force.head(coupled).cast<Complex>());
        amplitudes[i] = {output.dot(modal.real()), output.dot(modal.imag())};
    }
    return amplitudes;
}

Vector responseSpectrum(const Record& record, double dampingRatio, const Vector& periods) {
    constexpr double samplesPerPeriod = 32;  // A peak that falls between two of them is missed by 0.5%.
    constexpr double mostParts = 64;
    Vector accelerations(periods.size());
    for (Index i = 0; i < periods.size(); ++i) {
        const double omega = 2 * pi / periods[i];
        double x = 0;
        double rate = 0;
        double peak = 0;
        double lastLength = 0;
        std::optional<Propagator> propagator;
        const auto advance = [&](double length, double before, double after) {
            const double parts = std::min(std::ceil(samplesPerPeriod * length / periods[i]), mostParts);
            if (!propagator || std::abs(length - lastLength) > 1e-9 * length) {
                lastLength = length;
                propagator.emplace(1, 2 * dampingRatio * omega, omega * omega, length / parts);
            }
            for (int part = 0; part < parts; ++part) {
                propagator->advance(x, rate, std::lerp(before, after, part / parts),
                                    std::lerp(before, after, (part + 1) / parts));
                peak = std::max(peak, std::abs(x));
            }
        };
        for (std::size_t next = 1; next < record.times.size(); ++next) {
            if (const double length = record.times[next] - record.times[next - 1]; length > 0) {
                advance(length, record.values[next - 1], record.values[next]);
            }
        }
        advance(periods[i], 0, 0);  // A slow oscillator has its peak after a short record has ended.
        accelerations[i] = omega * omega * peak;
    }
    return accelerations;
}

}  // namespace sway
