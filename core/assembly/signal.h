#pragma once

#include "core/model/load.h"

namespace sway {

double valueAt(const Signal& signal, double time);

/// The shortest time in which the signal goes through its shape; infinite for a constant.
double shortestPeriod(const Signal& signal);

}  // namespace sway
