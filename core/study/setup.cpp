#include "core/study/setup.h"

#include <algorithm>

#include "core/model/text.h"

namespace sway {

std::int64_t Timing::stepCount() const {
    return std::max<std::int64_t>(1, std::llround(std::ceil(std::min(duration / step, 1e18) * (1 - 1e-12))));
}

Timing chooseTiming(const TimeSettings& given, double period, double loadPeriod, double longestStep) {
    constexpr double samplesPerPeriod = 40;
    constexpr double defaultPeriods = 10;
    Timing timing{period, given.duration.value_or(defaultPeriods * period),
                  std::min(std::min(period, loadPeriod) / samplesPerPeriod, longestStep)};
    timing.step = given.step.value_or(timing.duration / static_cast<double>(timing.stepCount()));
    return timing;
}

std::string explainQualitative(const Structure& structure, BasisType type) {
    if (structure.isDrawing()) {
        return formatted(
            "This model is a drawing: its bars leave {}, so it is moved in {} basis. The result is "
            "qualitative, "
            "and bar forces and stresses have no meaning.",
            counted(structure.mechanismCount(), "mechanism"),
            type == BasisType::Polynomial ? "a smooth polynomial" : "the " + nameOf(type));
    }
    return formatted("The result is qualitative, since the truss has {}.", structure.describeMechanisms());
}

std::string explainLooseDrawing(Index mechanisms) {
    return formatted("Even among its smooth shapes the drawing has {}: nothing holds it there. Add supports.",
                     counted(mechanisms, "mechanism"));
}

std::string explainSplit(Index size) {
    return formatted(
        "Modes {} and {} have one repeated frequency, and a size of {} cuts through the pair: the model will "
        "favour one direction.",
        size, size + 1, size);
}

void requireFeasible(std::int64_t steps) {
    constexpr std::int64_t mostSteps = 20'000'000;
    if (steps > mostSteps) {
        throw InputError(formatted(
            "the run would take {}, and the limit is {}. Set a longer time.step or a shorter time.duration.",
            counted(steps, "step"), counted(mostSteps, "step")));
    }
}

void sampleRun(const Dynamics& dynamics, std::int64_t steps, std::int64_t most, const Progress& progress,
               const std::function<void(const Simulation&)>& visit) {
    requireFeasible(steps);
    Simulation simulation(dynamics);
    const std::int64_t reportEvery = std::max<std::int64_t>(1, steps / 200);
    for (std::int64_t step = 1; step <= steps; ++step) {
        if (step % reportEvery == 0) {
            progress.report("Running the full model", static_cast<double>(step) / static_cast<double>(steps));
        }
        simulation.step();
        if (step * most / steps != (step - 1) * most / steps) {
            visit(simulation);
        }
    }
}

}  // namespace sway
