#include <QElapsedTimer>

#include "core/base/text.h"
#include "core/io/data_files.h"
#include "core/model/geometry.h"
#include "core/playback/replay.h"
#include "ui/panels/panels.h"

namespace sway {
namespace {

std::string formatSeconds(double seconds) {
    return seconds < 1e-3 ? formatNumber(1e6 * seconds, 2) + " µs" : formatNumber(1e3 * seconds, 2) + " ms";
}

/// It takes the quickest of a few batches, since another thread may interrupt one. It is 0 if the run blows
/// up.
double secondsPerBareStep(const Dynamics& dynamics) {
    constexpr int steps = 10;
    double least = HUGE_VAL;
    try {
        Simulation run(dynamics);
        for (int batch = 0; batch < 4; ++batch) {
            QElapsedTimer timer;
            timer.start();
            run.advanceTo(run.time() + steps * dynamics.step);
            least = std::min(least, 1e-9 * static_cast<double>(timer.nsecsElapsed()) / steps);
        }
    } catch (const BlowUp&) {
        return 0;
    }
    return least;
}

/// Chooses the ghost, and shows how far the run is from it.
class ComparePanel : public Panel {
public:
    explicit ComparePanel(Session& session) : Panel(session) {
        addRow(makeRow({makeButton("showResult", "Show my result…",
                                   "From MAT or CSV files: a field U, a history u (with t), or B with v",
                                   [this] { askForResult(); }),
                        forget_}));
        addRow(readout_);
        addRow(makeRow({choose_, new QLabel("within"), tolerance_, new QLabel("%")}));
        tolerance_->setValue(percent_);
        onFrames(200, [this] { showReadings(); });
    }

private:
    void askForResult() {
        editFromFiles("show my result", "Show my result", true, [](const Files& files, const Truss& truss) {
            return [result = share(readOwnResult(files, truss))](Scene& scene) {
                scene.compare = {.result = result};
            };
        });
    }

    void chooseTheSize() {
        tolerance_->clearFocus();  // This takes in what has been typed.
        session().studies().run(
            [this, asked = analyses().sceneInForce(), tolerance = percent_ / 100](const Progress& progress) {
                Analysis analysis(instantBasisSize);
                analysis.setScene(asked, progress);
                return [this, asked, tolerance, choice = chooseSize(analysis, tolerance)] {
                    if (!sameButForView(asked, analyses().sceneInForce())) {
                        emit session().remarked(
                            "The scene changed while its size was being chosen, so the size stays as it is.");
                        return;
                    }
                    edit("choose the size",
                         [&](Scene& scene) { scene.basis.size = static_cast<int>(choice.size); });
                    emit session().remarked(QString::fromStdString(describe(choice, tolerance)));
                };
            });
    }

    void refresh() override {
        const bool underbraced = analyses().isUnderbraced();
        full_->setText(underbraced ? "Compare with the largest polynomial basis"
                                   : "Compare with the full model");
        full_->setChecked(scene().compare.full);
        const bool isLinear = geometryOf(scene()) == Geometry::Linear;
        linear_->setChecked(scene().compare.linear);
        linear_->setEnabled(!isLinear || scene().compare.linear);
        forget_->setEnabled(static_cast<bool>(scene().compare.result));
        choose_->setEnabled(scene().basis.type != BasisType::Full);
        showReadings();
    }

    /// In a small model, the history and the error estimate of the run cost far more than its steps. So those
    /// are timed by themselves.
    std::array<double, 2> stepCosts(const PlaybackFrame& shown) {
        const Setup& setup = *shown.setup;
        if (!setup.reference) {
            return {};
        }
        if (!setup.reference->model->hasModes() || setup.dynamics.isNonlinear() ||
            setup.dynamics.model->isCoupled()) {
            return {shown.snapshot.readings.secondsPerStep, shown.snapshot.readings.referenceSecondsPerStep};
        }
        if (std::exchange(timed_, shown.setup).lock() != shown.setup) {
            costs_ = {secondsPerBareStep(setup.dynamics), secondsPerBareStep(*setup.reference)};
        }
        return costs_;
    }

    void showReadings() {
        const PlaybackFrame& shown = playback().frame();
        const Readings& readings = shown.snapshot.readings;
        const bool hasTwin = shown.setup && shown.setup->linearTwin;
        kept_->setChecked(!shown.keptHistory.empty() && !hasTwin);
        kept_->setEnabled(!hasTwin);
        readout_->setVisible(shown.setup && readings.errors);
        if (!shown.setup || !readings.errors) {
            return;
        }
        const bool reference = shown.setup->reference.has_value();
        const auto line = [&](const char* what, const SquaredError& error) {
            return formatted("{} {}: {}", reference ? "True error in" : "Difference in", what,
                             formatError(error.relative()));
        };
        std::vector<std::string> lines{line("displacement", readings.errors->displacement)};
        if (!shown.setup->structure->isUnderbraced()) {
            lines.push_back(line("bar forces", readings.errors->force));
        }
        lines.push_back(line("the energy norm", readings.errors->energy));
        if (const auto [reduced, full] = stepCosts(shown); reduced > 0 && full > 0) {
            lines.push_back(formatted("A step takes {} reduced, {} in full", formatSeconds(reduced),
                                      formatSeconds(full)));
        }
        readout_->setText(QString::fromStdString(joined(lines, "\n")));
    }

    std::weak_ptr<const Setup> timed_;
    std::array<double, 2> costs_{};
    double percent_ = 1;
    QCheckBox* kept_ = addRow(makeCheckBox(
        "keepRun", "Keep this run as a ghost",
        "A copy goes on unchanged, in the view and in the probes' plot, while you change this one (K)",
        [this](bool on) { playback().keep(on); }));
    QCheckBox* full_ = addRow(makeCheckBox(
        "compareFull", "", "Runs both from time 0 under one integrator, and draws the reference as a ghost",
        [this](bool on) { edit("comparison", [&](Scene& scene) { scene.compare = {.full = on}; }); }));
    QCheckBox* linear_ = addRow(makeCheckBox(
        "compareLinear", "Compare with linear theory",
        "Under stiffened or nonlinear geometry, runs the linear model too, and draws it as a ghost",
        [this](bool on) { edit("comparison", [&](Scene& scene) { scene.compare = {.linear = on}; }); }));
    QAbstractButton* forget_ = makeButton("forgetResult", "Remove it", "", [this] {
        edit("remove my result", [](Scene& scene) { scene.compare = {}; });
    });
    QLabel* readout_ = makeLabel("comparisonReadout");
    QAbstractButton* choose_ =
        makeButton("chooseSize", "Choose the size for me",
                   "The smallest size whose true error in the strain-energy norm is within this",
                   [this] { chooseTheSize(); });
    NumberField* tolerance_ = new NumberField("tolerance", {1e-8, 100}, [this](double percent) {
        percent_ = percent;
        tolerance_->setValue(percent);
    });
};

}  // namespace

QWidget* makeComparePanel(Session& session) {
    return new ComparePanel(session);
}

}  // namespace sway
