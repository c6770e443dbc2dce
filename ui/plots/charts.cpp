#include "ui/plots/charts.h"

#include <algorithm>

#include "ui/panels/widgets.h"

namespace sway {
namespace {

using Sample = History::Sample;

QString quantityOf(const Probe& probe) {
    const QString motion = probe.axis < 3 ? "displacement in " : "rotation about ";
    return probe.isBar ? "axial force" : motion + QChar('x' + probe.axis % 3);
}

QString inUnitOf(const Probe& probe, const QString& text, const char* suffix = "") {
    return probe.unit.symbol.empty()
               ? text
               : QString("%1 (%2%3)").arg(text, QString::fromStdString(probe.unit.symbol), suffix);
}

QString probeLabel(const Probe& probe, const QString& before = "") {
    return inUnitOf(probe, nameOf(probe) + ": " + before + quantityOf(probe));
}

/// The samples of the last `periods` periods.
History::Samples recent(const Setup& setup, History::Samples history, double periods) {
    const double from = history.empty() ? 0 : history.back()->time - periods * setup.period;
    std::erase_if(history, [&](const auto& sample) { return sample->time < from; });
    return history;
}

/// Those of the last twelve periods that are in the present basis.
History::Samples recentInBasis(const Setup& setup, const History::Samples& history) {
    History::Samples samples = recent(setup, history, 12);
    const auto other = std::find_if(samples.rbegin(), samples.rend(), [&](const auto& sample) {
        return sample->model->basis != setup.dynamics.model->basis;
    });
    samples.erase(samples.begin(), other.base());
    return samples;
}

template <class Value>
Chart::Series overTime(const QString& name, const History::Samples& samples, const Value& value) {
    Chart::Series series{.name = name};
    for (const auto& sample : samples) {
        series.points.emplace_back(sample->time, value(*sample));
    }
    return series;
}

Chart timeChart(const Setup& setup, const QString& yLabel) {
    return {.x = {labelled(setup.scene, "Time", Quantity::Time)}, .y = {yLabel}, .scrolls = true};
}

Chart frequencyChart(const Setup& setup, const QString& yLabel) {
    const CoupledModel& model = *setup.dynamics.model;
    const Vector natural = model.hasModes() ? setup.frequencies() : Vector::Constant(1, 1 / setup.period);
    return {.x = {labelled(setup.scene, "Frequency", Quantity::Frequency), true},
            .y = {yLabel, true},
            .marks = {natural.begin(), natural.end()},
            .marksName = model.hasModes() ? "natural frequencies" : "first natural frequency",
            .decades = 5,
            .scrolls = true};
}

Chart::Series pairUp(const Vector& x, const Vector& y, bool dotted = false) {
    Chart::Series series{.dotted = dotted};
    for (Index i = 0; i < x.size(); ++i) {
        series.points.emplace_back(x[i], y[i]);
    }
    return series;
}

Vector countingTo(Index count) {
    return Vector::LinSpaced(count, 1, static_cast<double>(count));
}

}  // namespace

QString nameOf(const Probe& probe) {
    return probe.body.empty() ? QString(probe.isBar ? "Bar %1" : "Node %1").arg(probe.number)
                              : QString::fromStdString(probe.body);
}

Chart historyChart(const Setup& setup, const History::Samples& history, const History::Samples& kept,
                   const std::vector<Probe>& probes) {
    if (history.size() < 2) {
        return {.absence = "The motion is plotted here once the run plays."};
    }
    Chart chart = timeChart(setup, inUnitOf(probes.front(), asSentence(quantityOf(probes.front()))));
    // A crossing should be seen whole, and with the ringing after it.
    const double periods =
        std::clamp(setup.dynamics.model->excitation.endOfCrossings() / setup.period + 3, 12.0, 40.0);
    for (const Probe& probe : probes) {
        const auto read = [&](const Sample& sample) { return probe.read(*sample.model, sample.state); };
        chart.series.push_back(overTime(nameOf(probe), recent(setup, history, periods), read));
        if (!kept.empty()) {
            chart.series.push_back(overTime(nameOf(probe) + ", kept", recent(setup, kept, periods), read));
        }
    }
    return chart;
}

Chart spectrumChart(const Setup& setup, const History::Samples& history, const Probe& probe) {
    const AmplitudeSpectrum spectrum = amplitudeSpectrum(history, probe);
    if (spectrum.amplitudes.size() == 0 || spectrum.amplitudes.maxCoeff() == 0) {
        return {.absence = "The spectrum appears once the probe has moved for a while."};
    }
    Chart chart = frequencyChart(setup, probeLabel(probe, "amplitude of "));
    chart.series = {pairUp(spectrum.frequencies, spectrum.amplitudes)};
    std::erase_if(chart.series[0].points,
                  [&](const QPointF& point) { return point.x() < 0.1 / setup.period; });
    return chart;
}

Chart phaseChart(const Setup& setup, const History::Samples& history, const Probe& probe) {
    Chart chart{.x = {probeLabel(probe)},
                .y = {inUnitOf(probe, probe.isBar ? "Rate of change" : "Velocity", "/s")},
                .series = {{.name = "the last six periods"}, {.name = "now", .dotted = true}}};
    for (const auto& sample : recent(setup, history, 6)) {
        chart.series[0].points.emplace_back(probe.read(*sample->model, sample->state),
                                            probe.readRate(*sample->model, sample->state));
        chart.series[1].points = {chart.series[0].points.back()};
    }
    return chart;
}

Chart energyChart(const Setup& setup, const History::Samples& history) {
    Chart chart = timeChart(setup, labelled(setup.scene, "Energy", Quantity::Energy));
    const History::Samples samples = recent(setup, history, 12);
    for (const auto& [name, part] :
         {std::pair("kinetic", &EnergyBalance::kinetic), std::pair("elastic", &EnergyBalance::elastic),
          std::pair("start + work done", &EnergyBalance::work),
          std::pair("dissipated", &EnergyBalance::dissipated), std::pair("edits", &EnergyBalance::edits)}) {
        chart.series.push_back(
            overTime(name, samples, [&](const Sample& sample) { return sample.energy.*part; }));
    }
    if (setup.dynamics.isNonlinear()) {  // What its balance leaves over is the integrator's.
        chart.series.push_back(
            overTime("breaking", samples, [](const Sample& sample) { return sample.energy.broken; }));
        chart.series.push_back(overTime("integrator", samples, [](const Sample& sample) {
            return sample.energy.integrator - sample.energy.imbalance();
        }));
        return chart;
    }
    chart.series.push_back(
        overTime("imbalance", samples, [](const Sample& sample) { return sample.energy.imbalance(); }));
    return chart;
}

Chart coordinatesChart(const Setup& setup, const History::Samples& history) {
    Chart chart = timeChart(setup, labelled(setup.scene, "v", Quantity::Length));
    const History::Samples samples = recentInBasis(setup, history);
    for (Index i = 0; i < std::min<Index>(5, setup.dynamics.model->size()); ++i) {
        chart.series.push_back(overTime(
            QString("v") + QChar(static_cast<char16_t>(u'₁' + i)), samples, [&](const Sample& sample) {
                return i < sample.state.position.size() ? sample.state.position[i] : 0;
            }));
    }
    return chart;
}

Chart coordinateSizesChart(const Setup& setup, const History::Samples& history) {
    const CoupledModel& model = *setup.dynamics.model;
    if (!model.hasModes()) {
        return {.absence = "In the full basis, the coordinates are the unknowns themselves."};
    }
    return {.x = {"Coordinate"},
            .y = {labelled(setup.scene, "Root mean square of v", Quantity::Length), true},
            .series = {pairUp(countingTo(model.size()),
                              rootMeanSquares(recentInBasis(setup, history), model.size()), true)},
            .decades = 8};
}

Chart responseChart(const Setup& setup, const Probe& probe) {
    const CoupledModel& model = *setup.dynamics.model;
    if (!model.hasModes()) {
        return {.absence =
                    "The frequency response is summed over modes, which a large full model does not have. "
                    "Choose a reduced basis."};
    }
    if (model.isCoupled() && setup.frequencies().size() == 0) {
        return {.absence = "The bodies have no equilibrium to vibrate about."};
    }
    Chart chart = frequencyChart(setup, probeLabel(probe, "steady amplitude of "));
    const auto [frequencies, amplitudes] = frequencyResponse(setup, probe);
    chart.series = {pairUp(frequencies, amplitudes)};
    chart.series[0].name = "frequency response";
    chart.absence = (amplitudes.array() > 0).any() ? "" : "The loads do not move this probe.";
    return chart;
}

Chart singularValuesChart(const Setup& setup) {
    const CoupledModel& model = *setup.dynamics.model;
    const Vector& values = model.basis->singularValues;
    if (values.size() == 0) {
        return {.absence = "Choose the POD basis to see the singular values of a full run's snapshots."};
    }
    return {.x = {"Index k"},
            .y = {"Singular value σₖ / σ₁", true},
            .series = {pairUp(countingTo(values.size()), values / values[0], true)},
            .marks = {static_cast<double>(model.size())},
            .marksName = "basis size"};
}

Chart convergenceChart(const Setup& setup, const std::vector<Convergence>& curves,
                       SquaredError Errors::* measure) {
    Chart chart{.x = {"Basis size"},
                .y = {"Relative error", true},
                .marks = {static_cast<double>(setup.dynamics.model->size())},
                .marksName = "now",
                .decades = 10};
    for (const Convergence& curve : curves) {
        Chart::Series series{.name = QString::fromStdString(nameOf(curve.type)), .dotted = true};
        for (std::size_t i = 0; i < curve.sizes.size(); ++i) {
            series.points.emplace_back(curve.sizes[i], (curve.errors[i].*measure).relative());
        }
        chart.series.push_back(std::move(series));
    }
    return chart;
}

}  // namespace sway
