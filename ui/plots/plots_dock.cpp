#include <QAction>
#include <QTabWidget>
#include <QTimer>
#include <algorithm>
#include <map>

#include "core/analysis/statics.h"
#include "core/model/beams.h"
#include "core/model/unit_labels.h"
#include "ui/picture/captions.h"
#include "ui/plots/charts.h"
#include "ui/plots/frequency_charts.h"
#include "ui/plots/pages.h"
#include "ui/plots/plot.h"

namespace sway {
namespace {

/// Two switches between linear and logarithmic axes.
class AxesChoice : public QWidget {
public:
    AxesChoice(const QString& page, const std::function<void()>& onChoose) {
        const auto choose = [this, onChoose](bool) {
            isChosen_ = true;
            onChoose();
        };
        frequency_ = makeCheckBox(page + "LogFrequency", "Logarithmic frequency", "", choose);
        amplitude_ = makeCheckBox(page + "LogAmplitude", "Logarithmic amplitude", "", choose);
        layOut(this, Qt::Horizontal, {8, 0, 0, 2}, 12, {frequency_, amplitude_, Stretched{}});
        setMinimumWidth(100);
    }

    /// Until the user chooses, both are as suggested.
    FrequencyAxes axes(bool suggestsLogarithmic) {
        if (!isChosen_) {
            frequency_->setChecked(suggestsLogarithmic);
            amplitude_->setChecked(suggestsLogarithmic);
        }
        return {frequency_->isChecked(), amplitude_->isChecked()};
    }

private:
    QCheckBox* frequency_ = nullptr;
    QCheckBox* amplitude_ = nullptr;
    bool isChosen_ = false;
};

class PlotsDock : public Panel {
public:
    PlotsDock(Session& session, QAction* measure, QAction* trace) : Panel(session) {
        tabs_->setDocumentMode(true);
        tabs_->setUsesScrollButtons(true);
        tabs_->setFocusPolicy(Qt::TabFocus);
        addRunPages();
        tabs_->addTab(makeShapeBrowser(session), "Modes");
        tabs_->addTab(makeConvergencePage(session, measure), "Convergence");
        addPage("POD", false, [this] { return std::vector{singularValuesChart(setup())}; });
        tabs_->addTab(makeMatrixPage(session), "Matrices");
        tabs_->addTab(named("influencePage", makeInfluencePage(session)), "Influence");
        tabs_->addTab(makeStabilityPage(session, trace), "Stability");
        addProbeControls();
        layOut(this, Qt::Vertical, {}, usualSpacing, {tabs_});

        // A few times a second is enough for a plot, and leaves the time to the animation.
        redraw_.setSingleShot(true);
        connect(&redraw_, &QTimer::timeout, this, &PlotsDock::draw);
        connect(&playback(), &Playback::frameReady, this, [this] {
            if (isVisible() && !redraw_.isActive()) {
                redraw_.start(125);
            }
        });
        connect(tabs_, &QTabWidget::currentChanged, this, &PlotsDock::draw);
        connect(&session, &Session::modelChanged, this, [this] { axisChosen_ = false; });
    }

private:
    using Charts = std::function<std::vector<Chart>()>;

    struct Page {
        Charts charts;
        bool probed = false;
        std::array<Plot*, 2> plots{};
    };

    /// A page asks for these only while there is a frame.
    [[nodiscard]] const Setup& setup() const { return *playback().frame().setup; }
    [[nodiscard]] const History::Samples& history() const { return playback().frame().history; }

    void addRunPages() {
        addPage("Probes", true, [this] {
            std::vector<Chart> charts;
            for (const bool bars : {false, true}) {
                std::vector<Probe> some = probes();
                std::erase_if(some, [&](const Probe& probe) { return probe.isBar != bars; });
                if (!some.empty()) {
                    charts.push_back(historyChart(playback().frame(), some));
                }
            }
            return charts;
        });
        addPage("Spectrum", true, [this] { return spectra(); }, spectrumAxes_);
        addPage("Phase", true, [this] { return std::vector{phaseChart(playback().frame(), chosen())}; });
        const auto response = [this] {
            // Linear axes show one resonance best, and logarithmic ones show them all.
            const PlaybackFrame& frame = playback().frame();
            return responseCharts(frame, chosen(), responseAxes_->axes(!frame.snapshot.drivingFrequency));
        };
        addPage("Response", true, response, responseAxes_);
        addPage("Energy", false, [this] { return std::vector{energyChart(setup(), history())}; });
        addPage("Coordinates", false, [this] {
            return std::vector{coordinatesChart(setup(), history(), unitOf(Quantity::Length)),
                               coordinateSizesChart(setup(), history(), unitOf(Quantity::Length))};
        });
    }

    [[nodiscard]] ShownUnit unitOf(Quantity quantity) const {
        return unitFor(scene(), playback().display(), quantity, 1);
    }

    std::vector<Chart> spectra() {
        if (std::exchange(spectrumOf_, playback().frame().setup).lock() != playback().frame().setup) {
            ofRecord_ = responseSpectrumChart(setup());
        }
        std::vector charts{spectrumChart(playback().frame(), chosen(), spectrumAxes_->axes(true))};
        if (ofRecord_) {
            charts.push_back(*ofRecord_);
        }
        return charts;
    }

    void addPage(const QString& title, bool probed, Charts charts, QWidget* controls = nullptr) {
        const Page page{
            std::move(charts), probed, {new Plot(title + "Plot"), new Plot(title + "SecondPlot")}};
        auto* whole = new QWidget;
        QBoxLayout* column =
            layOut(whole, Qt::Vertical, {}, 0, {Stretched{makePair(page.plots[0], page.plots[1])}});
        if (controls != nullptr) {
            column->addWidget(controls);
        }
        page.plots[1]->hide();
        pages_[whole] = page;
        tabs_->addTab(whole, title);
    }

    void addProbeControls() {
        probe_ = makeChoice(
            "probe", {}, [this](int) { refresh(); },
            "Click a node or a bar in the view to pin it as a probe. Until then, this is the node that moves "
            "most.");
        axis_ = makeChoice("probeAxis", {"x", "y", "z"}, [this](int) {
            axisChosen_ = true;
            draw();
        });
        unpin_ = makeButton("unpin", "Unpin", "", [this] {
            const Probe probe = chosen();
            edit("unpin a probe", [&](Scene& scene) {
                if (!probe.body.empty()) {
                    std::erase_if(scene.view.probedBodies,
                                  [&](int body) { return scene.bodies[body].name == probe.body; });
                    return;
                }
                const Numbering& numbers =
                    probe.isBar ? scene.truss().barNumbers() : scene.truss().nodeNumbers();
                std::erase_if(probe.isBar ? scene.view.probedBars : scene.view.probedNodes,
                              [&](int index) { return numbers[index] == probe.number; });
            });
        });
        tabs_->setCornerWidget(makeRow({probe_, axis_, unpin_}));
        tabs_->cornerWidget()->setContentsMargins(0, 0, 8, 0);
    }

    [[nodiscard]] std::vector<Probe> probes() const {
        std::vector<Probe> all;
        const ViewSettings& view = scene().view;
        NodeList nodes = view.probedNodes;
        std::vector<int> bodies = view.probedBodies;
        const bool isUnprobed = nodes.empty() && view.probedBars.empty() && bodies.empty();
        if (isUnprobed && scene().truss().nodeCount() > 0) {
            nodes = {analyses().fit().peaks.node};
        } else if (isUnprobed && !scene().bodies.empty()) {
            bodies = {0};
        }
        for (const int node : nodes) {
            all.push_back(
                {.number = scene().truss().numberOf(std::min(node, scene().truss().nodeCount() - 1)),
                 .axis = axis_->currentIndex(),
                 .unit =
                     axis_->currentIndex() < 3 ? unitOf(Quantity::Length) : ShownUnit{"°", 1 / radians(1)}});
        }
        for (const int body : bodies) {
            all.push_back({.axis = axis_->currentIndex(),
                           .unit = unitOf(Quantity::Length),
                           .body = scene().bodies[body].name});
        }
        for (const int bar : view.probedBars) {
            all.push_back({.number = scene().truss().barNumbers()[bar],
                           .isBar = true,
                           .unit = unitOf(Quantity::Force)});
        }
        return all;
    }

    [[nodiscard]] Probe chosen() const { return probes().at(probe_->currentIndex()); }

    /// The nodes of a frame have rotations too, which cannot share a plot with a body's displacement.
    void offerAxes() {
        const bool turns = hasBeams(scene()) && scene().view.probedBodies.empty();
        if (turns && axis_->count() == 3) {
            axis_->addItems({"rx", "ry", "rz"});
        }
        while (!turns && axis_->count() > 3) {
            axis_->removeItem(3);
        }
        for (int motion = 0; motion < axis_->count(); ++motion) {
            disableItem(*axis_, motion,
                        allMotions(scene().truss().dimension())[motion] ? "" : "The model is plane.");
        }
        if (!allMotions(scene().truss().dimension())[axis_->currentIndex()]) {
            axis_->setCurrentIndex(0);
        }
    }

    /// Until the user chooses, the axis is that along which the mean loads move the node most. A node that
    /// stays in its place, as the end of a single span does, may still turn.
    [[nodiscard]] int usualAxis(const CoupledModel& model, int node) const {
        const Vec3 sway = swayOf(model, node);
        const bool stays = norm(sway) <= 1e-6 * analyses().fit().peaks.displacement;
        for (const int motion : {4, 5, 3}) {
            if (stays && motion < axis_->count() && model.system->dofs.unknownOf(node, motion) >= 0) {
                return motion;
            }
        }
        return mainAxis(sway);
    }

    void showEvent(QShowEvent* /*event*/) override { draw(); }

    void refresh() override {
        QStringList names;
        for (const Probe& probe : probes()) {
            names << nameOf(probe);
        }
        if (names != names_) {
            const auto added =
                std::ranges::find_if(names, [&](const QString& name) { return !names_.contains(name); });
            probe_->clear();
            probe_->addItems(names);
            probe_->setCurrentIndex(added == names.end() ? 0 : static_cast<int>(added - names.begin()));
            names_ = names;
        }
        offerAxes();
        if (const auto model = analyses().model(); !axisChosen_ && !names.empty() && model &&
                                                   model->hasModes() && !chosen().isBar &&
                                                   chosen().body.empty()) {
            axis_->setCurrentIndex(usualAxis(*model, scene().truss().indexOf(chosen().number)));
        }
        unpin_->setEnabled(!scene().view.probedNodes.empty() || !scene().view.probedBars.empty() ||
                           !scene().view.probedBodies.empty());
        draw();
    }

    void draw() {
        const auto page = pages_.find(tabs_->currentWidget());
        tabs_->cornerWidget()->setEnabled(page != pages_.end() && page->second.probed);
        if (!isVisible() || page == pages_.end()) {
            return;
        }
        std::vector<Chart> charts{{.absence = "Nothing is running."}};
        if (playback().frame().setup && !probes().empty()) {
            charts = page->second.charts();
        }
        page->second.plots[1]->setVisible(charts.size() > 1);
        for (std::size_t i = 0; i < charts.size(); ++i) {
            page->second.plots.at(i)->setChart(std::move(charts[i]));
        }
    }

    QTabWidget* tabs_ = named("plotTabs", new QTabWidget);
    std::map<const QWidget*, Page> pages_;
    QComboBox* probe_ = nullptr;
    QComboBox* axis_ = nullptr;
    QAbstractButton* unpin_ = nullptr;
    QStringList names_;
    bool axisChosen_ = false;
    AxesChoice* spectrumAxes_ = new AxesChoice("Spectrum", [this] { draw(); });
    AxesChoice* responseAxes_ = new AxesChoice("Response", [this] { draw(); });
    std::weak_ptr<const Setup> spectrumOf_;
    std::optional<Chart> ofRecord_;  ///< It is the response spectrum of that set-up.
    QTimer redraw_;
};

}  // namespace

Plots makePlotsDock(Session& session) {
    auto* measure = new QAction;
    auto* trace = new QAction;
    auto* dock = new PlotsDock(session, measure, trace);
    measure->setParent(dock);
    trace->setParent(dock);
    return {dock, dock->findChild<QTabWidget*>(), measure, trace, dock->findChild<QWidget*>("influencePage")};
}

}  // namespace sway
