#pragma once

#include "core/playback/probe.h"
#include "ui/plots/chart.h"
#include "ui/session/playback_worker.h"

namespace sway {

/// Which axes of a plot against frequency are logarithmic.
struct FrequencyAxes {
    bool frequency = true;
    bool amplitude = true;
};

/// What the probe's motion is made of.
Chart spectrumChart(const PlaybackFrame& frame, const Probe& probe, const FrequencyAxes& axes);

/// The amplitude and the phase lag of the probe's steady response, with those of a run that was kept.
std::vector<Chart> responseCharts(const PlaybackFrame& frame, const Probe& probe, const FrequencyAxes& axes);

/// The response spectrum of the first recorded earthquake, if there is one, with the structure's periods.
std::optional<Chart> responseSpectrumChart(const Setup& setup);

}  // namespace sway
