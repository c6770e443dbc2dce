#include "core/analysis/timing.h"

#include <algorithm>

#include "core/base/text.h"

namespace sway {
namespace {

double defaultStep(double duration, bool durationIsGiven, const TimeDemands& demands) {
    constexpr double samplesPerPeriod = 40;
    constexpr double mostSteps = 200'000;
    constexpr double mostStepsForPulse = 20'000;
    const TimeScales& loads = demands.loads;
    double period = std::min(demands.shortestPeriod, loads.shortestPeriod);
    period = std::max(period, samplesPerPeriod * duration / mostSteps);
    period = std::min({period, loads.shortestCycle, durationIsGiven ? demands.shortestPeriod : HUGE_VAL});
    double step = std::min(period / samplesPerPeriod, demands.longestStep);
    // The response to a pulse is right at any step, but its peak shows only if a step ends in the pulse.
    if (const double inPulse = loads.shortestPulse / 4; inPulse > duration / mostStepsForPulse) {
        step = std::min(step, inPulse);
    }
    // Steps that land on a record's samples need not be divided.
    if (step < loads.sampleSpacing && std::isfinite(loads.sampleSpacing)) {
        step = loads.sampleSpacing / std::ceil(loads.sampleSpacing / step * (1 - 1e-9));
    }
    return step;
}

}  // namespace

std::int64_t Timing::stepCount() const {
    return std::max<std::int64_t>(1, std::llround(std::ceil(std::min(duration / step, 1e18) * (1 - 1e-12))));
}

double defaultDuration(double period, const TimeScales& loads) {
    return std::max({10 * period, std::max(loads.end, loads.endOfRepeats) + 5 * period, loads.span()});
}

Timing chooseTiming(const TimeSettings& given, const TimeDemands& demands) {
    Timing timing{demands.period, given.duration.value_or(defaultDuration(demands.period, demands.loads))};
    timing.step = given.step.value_or(defaultStep(timing.duration, given.duration.has_value(), demands));
    const auto steps = static_cast<double>(timing.stepCount());
    if (!given.step && !given.duration && std::isfinite(demands.loads.sampleSpacing)) {
        timing.duration = steps * timing.step;
    } else if (!given.step) {
        timing.step = timing.duration / steps;
    }
    return timing;
}

void requireFeasible(std::int64_t steps) {
    constexpr std::int64_t mostSteps = 20'000'000;
    if (steps > mostSteps) {
        throw InputError(formatted(
            "the run would take {}, and the limit is {}. Set a longer time.step or a shorter time.duration.",
            counted(steps, "step"), counted(mostSteps, "step")));
    }
}

}  // namespace sway
