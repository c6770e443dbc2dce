#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/model/load.h"

namespace sway {

double valueAt(const Signal& signal, double time);

/// Returns the frequency in Hz that a sine or a sweep has at this time.
std::optional<double> frequencyAt(const Signal& signal, double time);

struct SignalRates {
    double first = 0;
    double second = 0;
};

/// Returns the first two derivatives just after `time`, without the infinite ones of a kink or a jump.
SignalRates ratesAt(const Signal& signal, double time);

/// Returns what the kinks and jumps in a step h add to the signal's value and to its rate, beyond ratesAt():
/// s(t + h) − s(t) − h ṡ(t) and ṡ(t + h) − ṡ(t). Both are zero for a smooth signal.
std::array<double, 2> kinksIn(const Signal& signal, double time, double step);

/// Adds the times from `from` to `to` at which a step must be divided, so that the signal is linear in each
/// part. A jump counts at the step's ends too, and so does a kink if `ratesMatter`.
void addBreakpoints(const Signal& signal, double from, double to, bool ratesMatter,
                    std::vector<double>& times);

/// Returns the largest absolute value that the signal reaches.
double peakOf(const Signal& signal);

/// Where a signal stands for a static check of the loads.
enum class SignalLevel : std::uint8_t { One, Highest, Lowest };

/// A signal that only raises its load counts as 1 even at its lowest.
double valueAt(const Signal& signal, SignalLevel level);

/// Returns the time after which the signal only holds or repeats itself, which is 0 for a constant or a sine.
double endOf(const Signal& signal);

/// Collects the time scales of signals, in s, from which a run's duration and step are chosen.
struct TimeScales {
    double end = 0;                    ///< see endOf()
    double endOfRepeats = 0;           ///< a moving load that repeats has crossed three times by then
    double longestCycle = 0;           ///< of a sine
    double shortestCycle = HUGE_VAL;   ///< of what goes on for long, and so must be resolved throughout
    double shortestPeriod = HUGE_VAL;  ///< the same, or the length of a single gust or ramp
    double shortestPulse = HUGE_VAL;   ///< the width of a record's narrowest strong pulse
    double sampleSpacing = HUGE_VAL;   ///< of an evenly sampled record

    /// Returns the time in which the signals show all that they do.
    [[nodiscard]] double span() const { return std::max(end, 3 * longestCycle); }
    void addCycle(double period);
    void add(const Signal& signal);
};

}  // namespace sway
