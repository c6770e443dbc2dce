#include "core/analysis/influence.h"
#include "core/analysis/traffic.h"
#include "core/model/unit_labels.h"
#include "ui/plots/pages.h"
#include "ui/plots/plot.h"

namespace sway {
namespace {

/// Plots the influence line of an effect in the selected member or node, and lets the user drag its load.
class InfluencePage : public Panel {
public:
    explicit InfluencePage(Session& session) : Panel(session) {
        plot_->onDragged = [this](double distance) { place(distance); };
        plot_->setCursor(Qt::SizeHorCursor);
        cut_->setToolTip("Where the member is cut, from its first node");
        cut_->setUnit("%");
        reading_->setWordWrap(true);
        auto* side = new QWidget;
        side->setFixedWidth(fontMetrics().horizontalAdvance("Displacement along y") + 64);
        layOut(side, Qt::Vertical, {}, usualSpacing, {effect_, cut_, reading_, Stretched{}});
        layOut(this, Qt::Horizontal, {0, 4, 8, 0}, usualSpacing, {Stretched{plot_}, side});
        connect(&selection(), &Selection::changed, this, &InfluencePage::refresh);
        connect(&playback(), &Playback::shownResultChanged, this, &InfluencePage::draw);
        connect(&task_, &BackgroundTask::failed, this,
                [this](const QString& why) { showAbsence(asSentence(why)); });
    }

private:
    /// A member or a node, by its number, which outlasts edits.
    struct Subject {
        ModelId model = ModelId::None;
        bool isMember = false;
        std::int64_t number = 0;
        bool operator==(const Subject&) const = default;
    };

    /// All that a line depends on.
    struct Request {
        SharedStructure structure;
        Effect effect;
        MovingLoad load;
        bool operator==(const Request&) const = default;
    };

    void showEvent(QShowEvent* /*event*/) override {
        placesLoad_ = true;
        request_ = {};
        refresh();
    }

    void hideEvent(QHideEvent* /*event*/) override { playback().takeLoadAway(); }

    [[nodiscard]] Subject subjectAmong(const std::vector<int>& bars, const NodeList& nodes) const {
        const Truss& truss = scene().truss();
        if (!bars.empty() && bars.front() < truss.barCount()) {
            return {scene().modelId(), true, truss.barNumbers()[bars.front()]};
        }
        return nodes.size() == 1 && nodes.front() < truss.nodeCount()
                   ? Subject{scene().modelId(), false, truss.numberOf(nodes.front())}
                   : Subject{};
    }

    /// With nothing selected the last one stays, unless there is a new probe, as in a lesson.
    void chooseSubject() {
        const std::optional<int> bar = selection().bar();
        const Subject selected =
            subjectAmong(bar ? std::vector{*bar} : std::vector<int>{}, selection().nodes());
        const Subject probed = subjectAmong(scene().view.probedBars, scene().view.probedNodes);
        if ((std::exchange(probed_, probed) != probed && probed != Subject{}) ||
            subject_.model != scene().modelId()) {
            subject_ = probed;
        }
        subject_ = selected != Subject{} ? selected : subject_;
    }

    [[nodiscard]] std::vector<Effect> effectsIn(const System& system) const {
        const Truss& truss = system.truss();
        if (subject_.isMember) {
            const std::optional<int> bar = truss.barNumbers().find(subject_.number, truss.barCount());
            return bar ? effectsInMember(system, *bar) : std::vector<Effect>{};
        }
        const std::optional<int> node = truss.nodeNumbers().find(subject_.number, truss.nodeCount());
        return node && subject_ != Subject{} ? effectsAtNode(system, *node) : std::vector<Effect>{};
    }

    /// Lists the effects, and returns the chosen one. The choice stays for a subject with the same list.
    Effect offer(const std::vector<Effect>& effects) {
        QStringList labels;
        for (const Effect& effect : effects) {
            labels << QString::fromStdString(effect.label());
        }
        if (labels != labels_) {
            effect_->clear();
            effect_->addItems(labels_ = labels);
        }
        Effect effect = effects.at(effect_->currentIndex());
        effect.position = percent_ / 100;
        effect_->setEnabled(true);
        cut_->setVisible(effect.isOfMember() && effects.size() > 1);
        cut_->setValue(percent_, 100);
        return effect;
    }

    void refresh() override {
        if (!isVisible()) {
            return;
        }
        chooseSubject();
        const auto& setup = analyses().setup();
        if (!setup || analyses().problem() || setup->scene.modelId() != scene().modelId()) {
            showAbsence("Influence lines need a structure that stands.");
            return;
        }
        const std::vector<Effect> effects = effectsIn(*setup->structure->system);
        const MovingLoad load = unitTraffic(setup->scene, scene().view.units);
        if (const std::string reason = reasonAgainstInfluence(*setup); !reason.empty()) {
            showAbsence(QString::fromStdString(reason));
        } else if (load.path.empty()) {
            showAbsence(
                "There is no level deck. Select the two ends of a path, and add a truck from the Edit menu.");
        } else if (effects.empty()) {
            showAbsence("Click a member, a support or a node in the view to see its influence line.");
        } else if (const Request request{setup->structure, offer(effects), load}; request != request_) {
            compute(request_ = request, setup);
        } else {
            draw();
        }
    }

    void compute(const Request& request, const std::shared_ptr<const Setup>& setup) {
        task_.run([this, request, setup](const Progress&) {
            return [this, request,
                    line = InfluenceLine(request.structure, request.effect, request.load.path,
                                         request.load.force),
                    fit = fitTo(*setup, peaksAlong(*request.structure, request.load))] {
                shown_ = {request, line, line.points(), fit};
                if (const MovingLoad* placed = playback().placedLoad()) {
                    place(placed->at.value_or(0));
                } else if (std::exchange(placesLoad_, false)) {
                    place(std::ranges::max(shown_->points, {},
                                           [](const auto& point) { return std::abs(point[1]); })[0]);
                }
                draw();
            };
        });
    }

    void place(double distance) {
        if (shown_ && isVisible() && analyses().setup() &&
            analyses().setup()->structure == shown_->request.structure) {
            MovingLoad load = shown_->request.load;
            load.at = std::clamp(distance, 0.0, shown_->line.length());
            playback().placeLoad(load, shown_->fit);
        }
    }

    void showAbsence(const QString& reason) {
        task_.cancel();
        request_ = {};
        shown_.reset();
        plot_->setChart({.absence = reason});
        effect_->setEnabled(false);
        cut_->hide();
        reading_->clear();
    }

    /// Such as "in member 3, 2 m along".
    [[nodiscard]] std::string placeOf(const Effect& effect, const System& system) const {
        if (!effect.isOfMember()) {
            return formatted("at node {}", system.truss().numberOf(effect.index));
        }
        const BeamElement* beam = system.assembly->elements.beam(effect.index);
        return formatted(
            "in member {}{}", system.truss().barNumbers()[effect.index],
            beam != nullptr
                ? formatted(", {} along", withUnit(scene(), effect.position * beam->length, Quantity::Length))
                : "");
    }

    void draw() {
        if (!shown_) {
            return;
        }
        const auto& [request, line, points, fit] = *shown_;
        const System& system = *request.structure->system;
        const DisplayUnits units = unitsOfInfluence(scene(), scene().view.units);
        const ShownUnit unit = shownUnit(scene(), units, request.effect.quantity());
        const std::string force = shownUnit(scene(), units, Quantity::Force).format(norm(request.load.force));
        const QString along =
            qFormatted("Place of the load, from node {}", system.truss().numberOf(request.load.path.front()));
        const auto inPlot = [&](const std::array<double, 2>& point) {
            return QPointF(point[0], unit.factor * point[1]);
        };
        Chart chart{
            .x = {labelled(scene(), along, Quantity::Length)},
            .y = {qFormatted("{} {}, under {}{}", request.effect.label(), placeOf(request.effect, system),
                             force, unit.symbol.empty() ? "" : " (" + unit.symbol + ")")},
            .series = {{.points = transformed(points, inPlot)}},
            .scrolls = true};
        QString reading = "Drag in the plot to put the load on the structure.";
        if (const MovingLoad* placed = playback().placedLoad()) {
            const double distance = std::min(placed->at.value_or(0), line.length());
            chart.marks = {distance};
            chart.series.push_back({.points = {inPlot({distance, line.at(distance)})}, .dotted = true});
            reading =
                qFormatted("{}\nwith the load at {}.\nDrag it here or in the view.",
                           unit.format(line.at(distance)), withUnit(scene(), distance, Quantity::Length));
        }
        plot_->setChart(std::move(chart));
        reading_->setText(reading);
    }

    struct Shown {
        Request request;
        InfluenceLine line;
        std::vector<std::array<double, 2>> points;
        Fit fit;
    };

    Plot* plot_ = new Plot("influencePlot");
    QComboBox* effect_ = makeChoice("influenceEffect", {}, [this](int) { refresh(); });
    SliderField* cut_ = new SliderField("influenceCut", {0, 100}, [this](double percent) {
        percent_ = percent;
        refresh();
    });
    QLabel* reading_ = makeLabel("influenceReading");
    QStringList labels_;
    double percent_ = 50;
    Subject subject_;
    Subject probed_;
    Request request_;  ///< The newest one, which may not be shown yet.
    std::optional<Shown> shown_;
    bool placesLoad_ =
        false;  ///< The first line since the page was opened puts its load where it matters most.
    BackgroundTask task_;
};

}  // namespace

QWidget* makeInfluencePage(Session& session) {
    return new InfluencePage(session);
}

}  // namespace sway
