#pragma once

#include <string>

#include "core/analysis/spectra.h"
#include "core/dynamics/history.h"
#include "core/model/unit_labels.h"
#include "core/playback/snapshot.h"

namespace sway {

/// Reads a node's or a body's displacement along an axis, or a bar's axial force, from the states of a run.
struct Probe {
    std::int64_t number = 0;  ///< Unlike an index, it stays the same when bars are removed.
    bool isBar = false;
    int axis = 0;  ///< From 3 to 5, it reads the rotation of a frame's node about x, y or z.
    ShownUnit unit;
    std::string body;  ///< A body has this name in place of a number.

    /// The value is in `unit`. It is 0 for a bar or a body that the model does not have.
    [[nodiscard]] double read(const CoupledModel& model, const State& state) const;
    [[nodiscard]] double readRate(const CoupledModel& model, const State& state) const;
};

AmplitudeSpectrum amplitudeSpectrum(const History::Samples& history, const Probe& probe);

/// The steady response to harmonic loads.
struct FrequencyResponse {
    Vector frequencies;  ///< in Hz
    Vector amplitudes;
    Vector lags;  ///< It follows its response to a very slow load by so many degrees, from −90 to 270.
};

/// It spans two to three decades from a tenth of the first frequency. The model must have modes.
FrequencyResponse frequencyResponse(const Setup& setup, const Probe& probe);

/// The displacements of a node since a time, from the earliest on.
std::vector<Vec3> trailOf(const History::Samples& history, int node, double since);

/// The root mean square of each reduced coordinate, over those samples that have `size` of them.
Vector rootMeanSquares(const History::Samples& samples, Index size);

/// What the members carry at the present instant of a run of `setup`, in double precision.
MemberResults membersIn(const Setup& setup, const Simulation& run);

/// What a bar carries at the instant of a snapshot. Tension is positive.
struct BarForce {
    double force = 0;
    double stress = 0;
};

BarForce barForceIn(const Setup& setup, const Snapshot& snapshot, int bar);

}  // namespace sway
