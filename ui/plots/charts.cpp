#include "ui/plots/charts.h"

#include <algorithm>

#include "ui/panels/widgets.h"
#include "ui/picture/captions.h"

namespace sway {
namespace {

using Sample = History::Sample;

QString quantityOf(const Probe& probe) {
    const QString motion = probe.axis < 3 ? "displacement in " : "rotation about ";
    return probe.isBar ? "axial force" : motion + QChar('x' + probe.axis % 3);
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

Vector countingTo(Index count) {
    return Vector::LinSpaced(count, 1, static_cast<double>(count));
}

}  // namespace

QString nameOf(const Probe& probe) {
    return probe.body.empty() ? QString(probe.isBar ? "Bar %1" : "Node %1").arg(probe.number)
                              : QString::fromStdString(probe.body);
}

QString probeLabel(const Probe& probe, const QString& before) {
    return labelled(nameOf(probe) + ": " + before + quantityOf(probe), probe.unit);
}

Chart::Series pairUp(const Vector& x, const Vector& y, bool dotted) {
    Chart::Series series{.dotted = dotted};
    for (Index i = 0; i < x.size(); ++i) {
        series.points.emplace_back(x[i], y[i]);
    }
    return series;
}

Chart historyChart(const PlaybackFrame& frame, const std::vector<Probe>& probes) {
    const Setup& setup = *frame.setup;
    const History::Samples& history = frame.history;
    const History::Samples& kept = frame.keptHistory;
    if (history.size() < 2) {
        return {.absence = "The motion is plotted here once the run plays."};
    }
    Chart chart = timeChart(setup, labelled(asSentence(quantityOf(probes.front())), probes.front().unit));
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
    for (const auto& event :
         frame.events ? std::span(*frame.events) : std::span<const EventLog::value_type>()) {
        if (event->kind == Event::Kind::Gust && event->time > history.back()->time - periods * setup.period) {
            chart.cursors.push_back({event->time + event->duration / 2, "gust"});
        }
    }
    return chart;
}

Chart phaseChart(const PlaybackFrame& frame, const Probe& probe) {
    const Setup& setup = *frame.setup;
    // A free swing in the first mode is then a circle.
    const double omega = 2 * pi / setup.period;
    Chart chart{.x = {probeLabel(probe)},
                .y = {labelled(probe.isBar ? "Rate of change / ω₁" : "Velocity / ω₁", probe.unit)},
                .series = {{.name = "the last six periods"}, {.name = "now", .dotted = true, .dotRadius = 4}},
                .hasEqualScales = true};
    const auto orbitOf = [&](const History::Samples& history) {
        return transformed(recent(setup, history, 6), [&](const auto& sample) {
            return QPointF(probe.read(*sample->model, sample->state),
                           probe.readRate(*sample->model, sample->state) / omega);
        });
    };
    if (!frame.history.empty()) {
        chart.series[0].points = orbitOf(frame.history);
        chart.series[1].points = {chart.series[0].points.back()};
    }
    if (!frame.keptHistory.empty()) {
        chart.series.push_back({"kept", orbitOf(frame.keptHistory)});
    }
    return chart;
}

Chart energyChart(const Setup& setup, const History::Samples& history) {
    const History::Samples samples = recent(setup, history, 12);
    const EnergyBalance last = samples.empty() ? EnergyBalance{} : samples.back()->energy;
    const ShownUnit unit =
        unitFor(setup.scene, {}, Quantity::Energy, std::abs(last.work) + std::abs(last.edits));
    Chart chart = timeChart(setup, labelled("Energy", unit));
    const auto add = [&](const char* name, const auto& part) {
        chart.series.push_back(overTime(name, samples, [&](const Sample& sample) {
            return unit.factor * std::invoke(part, sample.energy);
        }));
    };
    add("kinetic", &EnergyBalance::kinetic);
    add("elastic", &EnergyBalance::elastic);
    add("start + work done", &EnergyBalance::work);
    chart.series.back().isDashed = true;
    add("dissipated", &EnergyBalance::dissipated);
    add("edits", &EnergyBalance::edits);
    if (setup.dynamics.isNonlinear()) {  // What its balance leaves over is the integrator's.
        add("breaking", &EnergyBalance::broken);
        add("integrator", [](const EnergyBalance& energy) { return energy.integrator - energy.imbalance(); });
    } else {
        add("imbalance", &EnergyBalance::imbalance);
    }
    return chart;
}

Chart coordinatesChart(const Setup& setup, const History::Samples& history, const ShownUnit& unit) {
    Chart chart = timeChart(setup, labelled("v", unit));
    const History::Samples samples = recentInBasis(setup, history);
    for (Index i = 0; i < std::min<Index>(5, setup.dynamics.model->size()); ++i) {
        chart.series.push_back(overTime(
            QString("v") + QChar(static_cast<char16_t>(u'₁' + i)), samples, [&](const Sample& sample) {
                return i < sample.state.position.size() ? unit.factor * sample.state.position[i] : 0;
            }));
    }
    return chart;
}

Chart coordinateSizesChart(const Setup& setup, const History::Samples& history, const ShownUnit& unit) {
    const CoupledModel& model = *setup.dynamics.model;
    if (!model.hasModes()) {
        return {.absence = "In the full basis, the coordinates are the unknowns themselves."};
    }
    return {
        .x = {"Coordinate"},
        .y = {labelled("Root mean square of v", unit), true},
        .series = {pairUp(countingTo(model.size()),
                          unit.factor * rootMeanSquares(recentInBasis(setup, history), model.size()), true)},
        .decades = 8};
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
