#pragma once

#include "core/analysis/comparison.h"
#include "core/playback/probe.h"
#include "ui/plots/chart.h"
#include "ui/session/playback_worker.h"

// Each plot's data, from a run.

namespace sway {

/// Gives "Node 12", "Bar 3", or the name of the body.
QString nameOf(const Probe& probe);
/// Gives "Node 12: displacement in x (mm)", with `before` in front of the quantity.
QString probeLabel(const Probe& probe, const QString& before = "");

Chart::Series pairUp(const Vector& x, const Vector& y, bool dotted = false);

/// `probes` are all bars, or else nodes and bodies.
Chart historyChart(const PlaybackFrame& frame, const std::vector<Probe>& probes);
Chart phaseChart(const PlaybackFrame& frame, const Probe& probe);
Chart energyChart(const Setup& setup, const History::Samples& history);
/// The first few coordinates, since the basis last changed.
Chart coordinatesChart(const Setup& setup, const History::Samples& history, const ShownUnit& unit);
/// How large each coordinate is, as a root mean square.
Chart coordinateSizesChart(const Setup& setup, const History::Samples& history, const ShownUnit& unit);
Chart singularValuesChart(const Setup& setup);
Chart convergenceChart(const Setup& setup, const std::vector<Convergence>& curves,
                       SquaredError Errors::* measure);

}  // namespace sway
