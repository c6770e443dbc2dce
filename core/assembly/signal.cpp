#include "core/assembly/signal.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace sway {
namespace {

/// Integrates the frequency, which goes linearly from `from` to `to` and stays there.
double sweepCycles(const Signal& signal, double time) {
    const double sweeping = std::min(time, signal.duration);
    const double rate = (signal.to - signal.from) / signal.duration;
    return (signal.from + 0.5 * rate * sweeping) * sweeping + signal.to * (time - sweeping);
}

/// Finds the sample that ends the interval nearest to `time`.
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

/// Returns the width of the narrowest lobe that reaches half of `peak`, measured at a quarter of it.
double narrowestPulse(const Record& record, double peak) {
    const std::vector<double>& times = record.times;
    double narrowest = HUGE_VAL;
    for (const double sign : {1, -1}) {
        const auto excess = [&](std::size_t i) { return sign * record.values[i] - peak / 4; };
        double rise = times.front();
        bool isStrong = false;
        for (std::size_t i = 1; i < times.size(); ++i) {
            isStrong = isStrong || excess(i - 1) >= peak / 4;
            if ((excess(i - 1) > 0) == (excess(i) > 0)) {
                continue;
            }
            const double crossing =
                std::lerp(times[i - 1], times[i], excess(i - 1) / (excess(i - 1) - excess(i)));
            if (excess(i) > 0) {
                rise = crossing;
            } else if (std::exchange(isStrong, false)) {
                narrowest = std::min(narrowest, crossing - rise);
            }
        }
    }
    return narrowest;
}

/// A record counts as 40 samples to a period, so that it gets a step for each sample.
void addRecord(TimeScales& scales, const Record& record, double peak) {
    std::vector<double> gaps(record.times.size());
    std::adjacent_difference(record.times.begin(), record.times.end(), gaps.begin());
    gaps.erase(gaps.begin());
    const double length = record.times.back() - record.times.front();
    const double mean = length / static_cast<double>(gaps.size());
    if (std::ranges::max(gaps) < (1 + 1e-6) * std::ranges::min(gaps)) {
        scales.sampleSpacing = std::min(scales.sampleSpacing, mean);
    }
    // The median is taken, since two samples close together are how a record writes a jump.
    const auto median = gaps.begin() + (std::ssize(gaps) - 1) / 2;
    std::ranges::nth_element(gaps, median);
    scales.shortestPeriod = std::min({scales.shortestPeriod, 40 * *median, length});
    // A few close samples late in a run are a single pulse.
    const double overRun = std::max(length, record.times.back()) / static_cast<double>(gaps.size());
    scales.shortestCycle = std::min(scales.shortestCycle, 40 * overRun);
    scales.shortestPulse = std::min(scales.shortestPulse, narrowestPulse(record, peak));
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

std::optional<double> frequencyAt(const Signal& signal, double time) {
    if (signal.type == Signal::Type::Sweep) {
        return std::lerp(signal.from, signal.to, std::clamp(time / signal.duration, 0.0, 1.0));
    }
    return signal.type == Signal::Type::Sine ? std::optional(signal.frequency) : std::nullopt;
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
            const SignalRates sine = ofSine(omega * (time - signal.start) - pi / 2, omega, 0);
            return after >= signal.start && after < signal.start + signal.duration
                       ? SignalRates{sine.first / 2, sine.second / 2}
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

void addBreakpoints(const Signal& signal, double from, double to, bool ratesMatter,
                    std::vector<double>& times) {
    const double rounding = 1e-6 * (to - from);
    const auto add = [&](double time, bool isJump) {
        const double margin = isJump || ratesMatter ? -rounding : rounding;
        if (time > from + margin && time < to - margin) {
            times.push_back(std::clamp(time, from, to));
        }
    };
    if (signal.type == Signal::Type::Ramp) {
        add(signal.duration, false);
    } else if (signal.type == Signal::Type::Gust && to - from > signal.duration / 32) {
        constexpr int chords = 64;
        for (int i = 0; i <= chords; ++i) {
            add(signal.start + signal.duration * i / chords, false);
        }
    } else if (signal.type == Signal::Type::Record) {
        const Record& record = *signal.record;
        const std::size_t count = record.times.size();
        for (std::size_t i = std::ranges::lower_bound(record.times, from - rounding) - record.times.begin();
             i < count && record.times[i] <= to + rounding; ++i) {
            // A sample with a neighbour within rounding is a jump, and so is an end that is not 0.
            const bool isEnd = i == 0 || i + 1 == count;
            add(record.times[i], (isEnd && record.values[i] != 0) ||
                                     (i > 0 && record.times[i] - record.times[i - 1] < 2 * rounding));
        }
    }
}

double peakOf(const Signal& signal) {
    if (signal.type != Signal::Type::Record) {
        return 1;
    }
    const auto [lowest, highest] = std::ranges::minmax(signal.record->values);
    return std::max(-lowest, highest);
}

double valueAt(const Signal& signal, SignalLevel level) {
    if (signal.type == Signal::Type::Record && level != SignalLevel::One) {
        const auto [lowest, highest] = std::ranges::minmax(signal.record->values);
        return level == SignalLevel::Lowest ? lowest : highest;
    }
    const bool swings = signal.type == Signal::Type::Sine || signal.type == Signal::Type::Sweep;
    return swings && level == SignalLevel::Lowest ? -1 : 1;
}

double endOf(const Signal& signal) {
    switch (signal.type) {
        case Signal::Type::Constant:
        case Signal::Type::Sine:
            break;
        case Signal::Type::Ramp:
        case Signal::Type::Sweep:
            return signal.duration;
        case Signal::Type::Gust:
            return signal.start + signal.duration;
        case Signal::Type::Record:
            return std::max(0.0, signal.record->times.back());
    }
    return 0;
}

void TimeScales::addCycle(double period) {
    shortestCycle = std::min(shortestCycle, period);
    shortestPeriod = std::min(shortestPeriod, period);
}

void TimeScales::add(const Signal& signal) {
    const auto periodOf = [](double frequency) { return frequency > 0 ? 1 / frequency : HUGE_VAL; };
    end = std::max(end, endOf(signal));
    switch (signal.type) {
        case Signal::Type::Constant:
            break;
        case Signal::Type::Ramp:
        case Signal::Type::Gust:
            shortestPeriod = std::min(shortestPeriod, signal.duration);
            break;
        case Signal::Type::Sine:
            addCycle(periodOf(signal.frequency));
            longestCycle = std::max(longestCycle, signal.frequency > 0 ? 1 / signal.frequency : 0);
            break;
        case Signal::Type::Sweep:
            addCycle(periodOf(std::max(signal.from, signal.to)));
            break;
        case Signal::Type::Record:
            addRecord(*this, *signal.record, peakOf(signal));
            break;
    }
}

}  // namespace sway
