#include "core/assembly/signal.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace sway {
namespace {

/// The frequency goes linearly from `from` to `to`, and stays there.
double sweepCycles(const Signal& signal, double time) {
    const double sweeping = std::min(time, signal.duration);
    const double rate = (signal.to - signal.from) / signal.duration;
    return (signal.from + 0.5 * rate * sweeping) * sweeping + signal.to * (time - sweeping);
}

/// The sample that ends the stretch which is nearest to `time`.
std::ptrdiff_t nextSample(const std::vector<double>& times, double time) {
    return std::clamp(std::ranges::upper_bound(times, time), times.begin() + 1, times.end() - 1) -
           times.begin();
}

double slope(const Record& record, double time) {
    const std::vector<double>& times = record.times;
    const std::ptrdiff_t next = nextSample(times, time);
    return time < times.front() || time >= times.back()
               ? 0
               : (record.values[next] - record.values[next - 1]) / (times[next] - times[next - 1]);
}

double interpolate(const Record& record, double time) {
    const std::vector<double>& times = record.times;
    const std::ptrdiff_t next = nextSample(times, time);
    const double part = (time - times[next - 1]) / (times[next] - times[next - 1]);
    constexpr double rounding = 1e-9;  // a step that lands on the first or the last sample
    return part < -rounding || part > 1 + rounding
               ? 0
               : std::lerp(record.values[next - 1], record.values[next], part);
}

/// The median, since two samples close together are how a record writes a jump.
double typicalSpacing(const Record& record) {
    std::vector<double> gaps(record.times.size());
    std::adjacent_difference(record.times.begin(), record.times.end(), gaps.begin());
    const auto median = gaps.begin() + 1 + (std::ssize(gaps) - 2) / 2;
    std::nth_element(gaps.begin() + 1, median, gaps.end());
    return *median;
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
        case Signal::Type::Record:
            return interpolate(*signal.record, time);
    }
    return 0;
}

SignalRates ratesAt(const Signal& signal, double time) {
    const double after = time + 1e-12 * std::abs(time);  // past a kink that a step should land on
    const auto ofSine = [](double phase, double omega, double chirp) {
        return SignalRates{omega * std::cos(phase),
                           chirp * std::cos(phase) - omega * omega * std::sin(phase)};
    };
    switch (signal.type) {
        case Signal::Type::Constant:
            break;
        case Signal::Type::Ramp:
            return {after >= 0 && after < signal.duration ? 1 / signal.duration : 0};
        case Signal::Type::Sine:
            return ofSine(2 * pi * signal.frequency * time, 2 * pi * signal.frequency, 0);
        case Signal::Type::Gust: {
            const double omega = 2 * pi / signal.duration;
            const SignalRates whole = ofSine(omega * (time - signal.start) - pi / 2, omega, 0);
            return after >= signal.start && after < signal.start + signal.duration
                       ? SignalRates{whole.first / 2, whole.second / 2}
                       : SignalRates{};
        }
        case Signal::Type::Sweep: {
            const double chirp = 2 * pi * (signal.to - signal.from) / signal.duration;
            return ofSine(2 * pi * sweepCycles(signal, time),
                          2 * pi * signal.from + chirp * std::min(time, signal.duration),
                          after < signal.duration ? chirp : 0);
        }
        case Signal::Type::Record:
            return {slope(*signal.record, after)};
    }
    return {};
}

std::array<double, 2> kinksIn(const Signal& signal, double time, double step) {
    if (signal.type != Signal::Type::Ramp && signal.type != Signal::Type::Record) {
        return {};
    }
    const double rate = ratesAt(signal, time).first;
    const double change = ratesAt(signal, time + step).first - rate;
    const double before = valueAt(signal, time);
    const double missed = valueAt(signal, time + step) - before - step * rate;
    const double rounding = 1e-9 * (std::abs(before) + std::abs(step * rate));
    return {change == 0 && std::abs(missed) <= rounding ? 0 : missed, change};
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
        case Signal::Type::Record:
            // A step for each sample, and forty in all at the least.
            return std::min(40 * typicalSpacing(*signal.record),
                            signal.record->times.back() - signal.record->times.front());
    }
    return never;
}

}  // namespace sway
