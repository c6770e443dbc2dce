#pragma once

#include <array>

#include "core/model/load.h"

namespace sway {

double valueAt(const Signal& signal, double time);

struct SignalRates {
    double first = 0;
    double second = 0;
};

/// The derivatives just after `time`. Those of a kink or a jump, which are infinite, are left out.
SignalRates ratesAt(const Signal& signal, double time);

/// What the kinks and jumps in a step add, beyond ratesAt(), to the signal's value and to its rate.
std::array<double, 2> kinksIn(const Signal& signal, double time, double step);

/// The shortest time in which the signal goes through its shape; infinite for a constant.
double shortestPeriod(const Signal& signal);

}  // namespace sway
