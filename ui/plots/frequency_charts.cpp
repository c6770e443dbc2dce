#include "ui/plots/frequency_charts.h"

#include "core/model/defaults.h"
#include "ui/panels/widgets.h"
#include "ui/plots/charts.h"

namespace sway {
namespace {

Vector naturalFrequencies(const Setup& setup) {
    return setup.dynamics.model->hasModes() ? setup.frequencies() : Vector::Constant(1, 1 / setup.period);
}

Chart frequencyChart(const PlaybackFrame& frame, const Chart::Axis& y, bool isLogarithmic) {
    const Setup& setup = *frame.setup;
    const Vector natural = naturalFrequencies(setup);
    Chart chart{
        .x = {labelled(setup.scene, "Frequency", Quantity::Frequency), isLogarithmic},
        .y = y,
        .marks = {natural.begin(), natural.end()},
        .marksName = setup.dynamics.model->hasModes() ? "natural frequencies" : "first natural frequency",
        .decades = 5,
        .scrolls = true};
    if (frame.snapshot.drivingFrequency) {
        chart.cursors = {{*frame.snapshot.drivingFrequency, "driven"}};
    }
    return chart;
}

/// On a linear axis, the decades above the first mode would leave it no room.
Chart::Series within(const Chart& chart, const Setup& setup, const QString& name, const Vector& frequencies,
                     const Vector& values) {
    const double driven = chart.cursors.empty() ? 0 : chart.cursors.front().x;
    const double highest = chart.x.logarithmic ? HUGE_VAL : std::max(2.5 / setup.period, 1.3 * driven);
    Chart::Series series = pairUp(frequencies, values);
    series.name = name;
    std::erase_if(series.points,
                  [&](const QPointF& at) { return at.x() < 0.099 / setup.period || at.x() > highest; });
    return series;
}

/// It says why there is no frequency response, or is empty.
QString reasonAgainstResponse(const Setup& setup) {
    if (!setup.dynamics.model->hasModes()) {
        return "The frequency response is summed over modes, which a large full model does not have. Choose "
               "a "
               "reduced basis.";
    }
    return setup.dynamics.model->isCoupled() && setup.frequencies().size() == 0
               ? "The bodies have no equilibrium to vibrate about."
               : "";
}

}  // namespace

Chart spectrumChart(const PlaybackFrame& frame, const Probe& probe, const FrequencyAxes& axes) {
    const AmplitudeSpectrum spectrum = amplitudeSpectrum(frame.history, probe);
    if (spectrum.amplitudes.size() == 0 || spectrum.amplitudes.maxCoeff() == 0) {
        return {.absence = "The spectrum appears once the probe has moved for a while."};
    }
    Chart chart = frequencyChart(frame, {probeLabel(probe, "amplitude of "), axes.amplitude}, axes.frequency);
    chart.series = {within(chart, *frame.setup, "", spectrum.frequencies, spectrum.amplitudes)};
    return chart;
}

std::vector<Chart> responseCharts(const PlaybackFrame& frame, const Probe& probe, const FrequencyAxes& axes) {
    if (const QString reason = reasonAgainstResponse(*frame.setup); !reason.isEmpty()) {
        return {{.absence = reason}};
    }
    Chart amplitude = frequencyChart(frame, {probeLabel(probe, "steady "), axes.amplitude}, axes.frequency);
    Chart lag = frequencyChart(frame, {.label = "Phase lag (°)", .tickStep = 45}, axes.frequency);
    lag.marksName.clear();
    const bool hasKept = frame.keptSetup && reasonAgainstResponse(*frame.keptSetup).isEmpty();
    for (const auto& [setup, name] :
         {std::pair(frame.setup, "this run"), {hasKept ? frame.keptSetup : nullptr, "kept"}}) {
        if (setup) {
            const FrequencyResponse response = frequencyResponse(*setup, probe);
            if (setup == frame.setup && (response.amplitudes.array() == 0).all()) {
                return {{.absence = "The loads do not move this probe."}};
            }
            amplitude.series.push_back(
                within(lag, *frame.setup, hasKept ? name : "", response.frequencies, response.amplitudes));
            lag.series.push_back(within(lag, *frame.setup, "", response.frequencies, response.lags));
        }
    }
    return {amplitude, lag};
}

std::optional<Chart> responseSpectrumChart(const Setup& setup) {
    const Loads loads = loadsOf(setup.scene);
    const auto load = std::ranges::find_if(
        loads, [](const Load& one) { return one.isEarthquake() && one.signal.type == Signal::Type::Record; });
    if (load == loads.end()) {
        return std::nullopt;
    }
    const bool isInG = !isClassroom(setup.scene);
    const double factor = norm(std::get<GroundLoad>(load->kind).acceleration) /
                          (isInG ? usual<GravityLoad>(unitsOf(setup.scene)).acceleration : 1);
    const Vector natural = naturalFrequencies(setup);
    const Vector own = natural.head(std::min<Index>(natural.size(), 5)).cwiseInverse();
    Chart chart{.x = {labelled(setup.scene, "Period of an oscillator", Quantity::Time)},
                .y = {isInG ? "Response spectrum: pseudo-acceleration (g)"
                            : "Response spectrum: pseudo-acceleration"},
                .marks = {own.begin(), own.end()},
                .marksName = "the structure's periods"};

    // They crowd at the short end, where the spectrum is jagged.
    Vector periods =
        std::max(2.0, roundUpNicely(1.3 * setup.period)) * Vector::LinSpaced(160, 0.05, 1).array().square();
    if (const auto next = std::ranges::lower_bound(periods, setup.period); next != periods.end()) {
        *next = setup.period;
    }
    constexpr double ofCodes = 0.05;  // Design codes give their spectra for this damping.
    const double ratio = setup.dynamics.model->rayleigh.ratioAt(1 / setup.period);
    for (const double damping :
         std::abs(ratio - ofCodes) < 1e-3 ? std::vector{ratio} : std::vector{ratio, ofCodes}) {
        chart.series.push_back(
            pairUp(periods, factor * responseSpectrum(*load->signal.record, damping, periods)));
        chart.series.back().name = qFormatted("{}% damping", formatNumber(100 * damping, 2));
    }
    return chart;
}

}  // namespace sway
