#include "core/assembly/signal.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sway {
namespace {

/// The frequency goes linearly from `from` to `to`, and stays there.
double sweepCycles(const Signal& signal, double time) {
    const double sweeping = std::min(time, signal.duration);
    const double rate = (signal.to - signal.from) / signal.duration;
    return (signal.from + 0.5 * rate * sweeping) * sweeping + signal.to * (time - sweeping);
}

}  // namespace

double valueAt(const Signal& signal, double time) {
    switch (signal.type) {
        case Signal::Type::Constant:
            return 1;
        case Signal::Type::Ramp:
            return std::clamp(time / signal.duration, 0.0, 1.0);
        case Signal::Type::Sine:
            return std::sin(2 * pi * signal.frequency * time);
        case Signal::Type::Gust: {
            const double part = (time - signal.start) / signal.duration;
            return part > 0 && part < 1 ? 0.5 * (1 - std::cos(2 * pi * part)) : 0;
        }
        case Signal::Type::Sweep:
            return std::sin(2 * pi * sweepCycles(signal, time));
    }
    return 0;
}

double shortestPeriod(const Signal& signal) {
    constexpr double never = std::numeric_limits<double>::infinity();
    const auto periodOf = [](double frequency) { return frequency > 0 ? 1 / frequency : never; };
    switch (signal.type) {
        case Signal::Type::Constant:
            return never;
        case Signal::Type::Ramp:
        case Signal::Type::Gust:
            return signal.duration;
        case Signal::Type::Sine:
            return periodOf(signal.frequency);
        case Signal::Type::Sweep:
            return periodOf(std::max(signal.from, signal.to));
    }
    return never;
}

}  // namespace sway
