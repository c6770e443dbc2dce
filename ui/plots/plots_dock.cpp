#include <QAction>
#include <QTabWidget>
#include <QTimer>
#include <algorithm>
#include <map>

#include "core/analysis/statics.h"
#include "core/model/beams.h"
#include "core/model/unit_labels.h"
#include "ui/plots/charts.h"
#include "ui/plots/pages.h"
#include "ui/plots/plot.h"

namespace sway {
namespace {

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
                    charts.push_back(historyChart(setup(), history(), playback().frame().keptHistory, some));
                }
            }
            return charts;
        });
        addPage("Spectrum", true,
                [this] { return std::vector{spectrumChart(setup(), history(), chosen())}; });
        addPage("Phase", true, [this] { return std::vector{phaseChart(setup(), history(), chosen())}; });
        addPage("Response", true, [this] { return std::vector{responseChart(setup(), chosen())}; });
        addPage("Energy", false, [this] { return std::vector{energyChart(setup(), history())}; });
        addPage("Coordinates", false, [this] {
            return std::vector{coordinatesChart(setup(), history()),
                               coordinateSizesChart(setup(), history())};
        });
    }

    void addPage(const QString& title, bool probed, Charts charts) {
        const Page page{
            std::move(charts), probed, {new Plot(title + "Plot"), new Plot(title + "SecondPlot")}};
        QWidget* row = makeRow({page.plots[0], page.plots[1]});
        page.plots[1]->hide();
        pages_[row] = page;
        tabs_->addTab(row, title);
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
                 .unit = axis_->currentIndex() < 3 ? shownUnit(scene(), view.units, Quantity::Length)
                                                   : ShownUnit{"°", 1 / radians(1)}});
        }
        for (const int body : bodies) {
            all.push_back({.axis = axis_->currentIndex(),
                           .unit = shownUnit(scene(), view.units, Quantity::Length),
                           .body = scene().bodies[body].name});
        }
        for (const int bar : view.probedBars) {
            all.push_back({.number = scene().truss().barNumbers()[bar],
                           .isBar = true,
                           .unit = shownUnit(scene(), view.units, Quantity::Force)});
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
