#pragma once

#include <vector>

#include "core/study/analysis.h"

namespace sway {

/// A run from 0 to the scene's duration, at every step.
struct Response {
    Vector times;
    Vector energies;             ///< kinetic + elastic
    std::vector<Matrix> probes;  ///< for each probed node, a column of d displacements per step
    Warnings warnings;
};

Response simulate(const Setup& setup, const NodeList& probes, const Progress& progress = {});

/// The largest values that a run reaches, for choosing scales.
struct Peaks {
    double displacement = 0;
    double force = 0;   ///< passed by 1% of the bars, so that a few do not wash out the colours of the rest
    double stress = 0;  ///< likewise
};

/// From the first ten periods of a run, and the static response to the mean loads.
Peaks estimatePeaks(const Setup& setup);

}  // namespace sway
