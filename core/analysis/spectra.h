#pragma once

#include "core/constraints/coupling.h"
#include "core/constraints/vibration.h"

namespace sway {

/// An amplitude at each of some ascending frequencies, which are in Hz.
struct AmplitudeSpectrum {
    Vector frequencies;
    Vector amplitudes;
};

/// Takes away the signal's mean and applies a Hann window, scaled so that a sine of amplitude A peaks at A.
/// The times ascend, but need not be evenly spaced.
AmplitudeSpectrum amplitudeSpectrum(const Vector& times, const Vector& values);

/// The complex amplitude of an output when the mean loads vary harmonically at each frequency (Hz). `output`
/// has its value in each mode.
Eigen::VectorXcd frequencyResponse(const CoupledModel& model, const Vector& output,
                                   const Vector& frequencies);

/// The same for a truss with a linkage, whose dampers couple its modes. Gravity stays constant.
Eigen::VectorXcd frequencyResponse(const CoupledModel& model, const Vibration& vibration,
                                   const Vector& output, const Vector& frequencies);

/// The pseudo-acceleration ω² max |x| of an oscillator of each period (s), which starts at rest on ground
/// whose acceleration is the record.
Vector responseSpectrum(const Record& record, double dampingRatio, const Vector& periods);

}  // namespace sway
