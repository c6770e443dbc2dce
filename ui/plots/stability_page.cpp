#include <QAction>
#include <QElapsedTimer>
#include <map>

#include "core/analysis/softening.h"
#include "core/model/geometry.h"
#include "core/model/load_scaling.h"
#include "ui/plots/pages.h"
#include "ui/plots/path_chart.h"
#include "ui/plots/plot.h"

namespace sway {
namespace {

/// Scales the loads toward buckling. It plots the first frequency against them under stiffened geometry, and
/// otherwise the load–deflection path.
class StabilityPage : public Panel {
public:
    StabilityPage(Session& session, QAction* trace) : Panel(session) {
        plot_->onDragged = [this](double deflection) {
            if (path_.path() != nullptr) {
                showPoint(path_.pointNear(deflection));
            }
        };
        load_->setUnit("%");
        load_->setToolTip("Scales all the loads together. At 100% the structure buckles or snaps.");
        point_->setToolTip("Shows the structure at a point of the path");
        distance_->setToolTip("The path ends when a node has moved this far");
        reading_->setWordWrap(true);
        layOut(side_, Qt::Vertical, {4, 0, 0, 0}, 3,
               {heading_, load_, makeRow({trace_, new QLabel("up to"), distance_}), point_, reading_,
                Stretched{}});
        parts_ = layOut(this, Qt::Horizontal, {0, 4, 8, 0}, usualSpacing, {Stretched{plot_}, side_});
        connect(trace, &QAction::triggered, this, &StabilityPage::trace);
        connect(&analyses(), &AnalysisQueue::safetyFound, this, &StabilityPage::refresh);
        connect(&playback(), &Playback::shownResultChanged, this, &StabilityPage::draw);
        connect(&playback(), &Playback::frameReady, this, [this](const PlaybackFrame& frame) {
            if (isVisible() && frame.setup == followed_.lock()) {
                path_.addToTrail(*frame.setup, frame.snapshot);
            }
        });
        onFrames(80, [this] { draw(); });
        connect(&task_, &BackgroundTask::busyChanged, this,
                [this] { trace_->setText(task_.isBusy() ? "Stop" : "Trace the path"); });
        connect(&task_, &BackgroundTask::failed, this, [&session](const QString& why) {
            emit session.remarked("The path cannot be traced: " + why);
        });
        connect(&session, &Session::modelChanged, this, [this] {
            stopTracing();
            path_ = {};
            critical_.reset();
            distanceGiven_.reset();
            distance_->setValue(distanceGiven_);
        });
    }

private:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    /// In an upright page, the controls go under the plot.
    void resizeEvent(QResizeEvent* /*event*/) override {
        const bool isUpright = width() < 1.3 * height();
        parts_->setDirection(isUpright ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
        side_->setMaximumWidth(isUpright ? QWIDGETSIZE_MAX : heading_->sizeHint().width() + 40);
    }

    /// Each point of the curve is an analysis of its own, so a large model has only those that the user
    /// tries.
    void findSoftening(const Setup& setup, double critical) {
        constexpr Index mostUnknowns = 3000;
        if (geometryOf(setup.scene) != Geometry::Stiffened ||
            setup.structure->system->size() > mostUnknowns) {
            return;
        }
        softener_.run([this, loaded = setup.scene, critical](const Progress& progress) {
            const std::vector<double> percents{0.01, 10, 20, 30, 40, 50, 60,  70,
                                               80,   85, 90, 94, 97, 99, 99.9};
            const std::vector<double> found = frequenciesUnderLoad(
                loaded, transformed(percents, [&](double percent) { return critical * percent / 100; }),
                progress);
            return [this, percents, found] {
                softening_ = transformed(allIndices(static_cast<int>(found.size())),
                                         [&](int i) { return QPointF(percents[i], found[i]); });
                draw();
            };
        });
    }

    void stopTracing() {
        task_.cancel();
        ++traces_;
    }

    void trace() {
        session().setGeometry(Geometry::Nonlinear);
        session().analyses().whenAnswered([this] {
            if (analyses().setup() && !analyses().problem()) {
                startTracing(analyses().setup()->scene);
            }
        });
    }

    void startTracing(const Scene& traced) {
        stopTracing();
        traced_ = traced;
        path_.follow(*analyses().setup(), analyses().fit().peaks.node, scene().view, playback().display());
        const auto take = [this, number = traces_](const TracedPath& path) {
            if (number == traces_ && !path.points.empty()) {
                path_.setPath(traced_, path);
                draw();
            }
        };
        task_.run([this, traced, take, distance = distanceGiven_](const Progress& progress) {
            QElapsedTimer since;
            since.start();
            const auto passOn = [&](const TracedPath& sofar) {
                if (since.hasExpired(100)) {
                    since.start();
                    post(this, [take, sofar] { take(sofar); });
                }
            };
            return [this, take, path = tracePath(traced, distance, {.stop = progress.stop}, passOn)] {
                take(path);
                if (!path.warnings.empty()) {
                    emit session().remarked(QString::fromStdString(joined(path.warnings, " ")));
                }
            };
        });
    }

    void showPoint(std::size_t point) {
        if (path_.path() != nullptr && !playback().isCatchingUp() && playback().canRun()) {
            shownPoint_ = std::min(point, path_.path()->points.size() - 1);
            playback().showOnPath(path_.pointToShow(shownPoint_));
        }
    }

    void setLoad(double percent) {
        if (critical_) {
            percent_ = percent;
            setLoads_ = scaledLoads(critical_->loads, critical_->factor * percent / 100);
            edit("load", [&](Scene& scene) { scene.loads = setLoads_; }, true);
        }
    }

    /// The slider keeps the buckling load that it began with, since a set-up past that may never come.
    void followSafety(const Setup& setup) {
        Scene unloaded = setup.scene;
        unloaded.loads.reset();
        const bool isOwnEdit =
            critical_ && sameButForView(critical_->unloaded, unloaded) && scene().loads == setLoads_;
        if (!isOwnEdit && !analyses().problem() && !analyses().isBusy()) {
            const Buckling* safety = analyses().safety();
            const bool isNew = !critical_ || !sameButForView(critical_->unloaded, unloaded) ||
                               critical_->loads != loadsOf(setup.scene);
            if (isNew) {
                frequencies_.clear();
                softener_.cancel();
                // Other loads are mostly a multiple of the last, whose curve may stay until theirs is found.
                softening_.resize(
                    sameButForView(std::exchange(softened_, unloaded), unloaded) ? softening_.size() : 0);
            }
            critical_.reset();
            if (safety != nullptr && safety->factors.size() > 0) {
                // Stiffened geometry knows nothing of a limit load.
                const double factor = safety->limit && geometryOf(setup.scene) != Geometry::Stiffened
                                          ? safety->limit->factor
                                          : safety->factors[0];
                critical_ = {unloaded, loadsOf(setup.scene), factor};
                percent_ = 100 / factor;
                if (isNew) {
                    findSoftening(setup, factor);
                }
            } else if (safety != nullptr) {
                softening_.clear();
            }
        }
        if (const Vector found = setup.frequencies();
            critical_ && found.size() > 0 && !analyses().isBusy() && !analyses().problem()) {
            frequencies_[percent_] = found[0];
        }
    }

    void refresh() override {
        if (task_.isBusy() && !sameButForView(traced_, analyses().sceneInForce()) && analyses().isBusy()) {
            stopTracing();
        }
        if (const auto& setup = analyses().setup(); setup && isVisible()) {
            followed_ = setup;
            path_.follow(*setup, analyses().fit().peaks.node, scene().view, playback().display());
            followSafety(*setup);
        }
        load_->setEnabled(critical_.has_value());
        load_->setValue(critical_ ? std::stod(formatNumber(percent_, 3)) : 0,
                        geometryOf(scene()) == Geometry::Stiffened ? 99.9 : 150);
        draw();
    }

    [[nodiscard]] Chart frequencyChart() const {
        Chart chart{.x = {"Load (% of the buckling load)"},
                    .y = {labelled(scene(), "First frequency", Quantity::Frequency)},
                    .series = {{.name = "tried", .dotted = true, .isJoined = softening_.empty()},
                               {.name = "now", .dotted = true, .dotRadius = 5},
                               {.points = {{0, 0}, {100, 0}}, .isJoined = false},
                               {.name = softening_.empty() ? "" : "all loads", .points = softening_}},
                    .marks = {100},
                    .marksName = "buckling"};
        for (const auto& [percent, frequency] : frequencies_) {
            chart.series[0].points.emplace_back(percent, frequency);
            if (percent == percent_) {
                chart.series[1].points = {{percent, frequency}};
            }
        }
        return chart;
    }

    [[nodiscard]] QString describeStability() const {
        const Buckling* safety = analyses().safety();
        if (const TracedPath* path = path_.path(); path != nullptr && !path->limitPoints.empty()) {
            return qFormatted("It snaps at {} times the present loads.",
                              formatNumber(path_.pointToShow(path->limitPoints.front())->factor, 3));
        }
        if (safety == nullptr || analyses().problem()) {
            return "";
        }
        if (!safety->refusal.empty()) {
            return asSentence(QString::fromStdString(safety->refusal));
        }
        return std::isfinite(safety->safetyFactor())
                   ? asSentence(QString::fromStdString(safety->describeSafety() + "."))
                   : "No multiple of these loads buckles it.";
    }

    void draw() {
        if (!isVisible() || !scene().model) {
            return;
        }
        const TracedPath* path = path_.path();
        const bool isOnPath = path != nullptr && playback().shows(ShownResult::Kind::OnPath);
        point_->setVisible(path != nullptr);
        if (path != nullptr) {
            point_->setValue(isOnPath ? static_cast<double>(shownPoint_ + 1) : 1,
                             static_cast<double>(path->points.size()));
        }
        reading_->setText(describeStability());
        plot_->setChart(geometryOf(scene()) == Geometry::Stiffened && critical_
                            ? frequencyChart()
                            : path_.chart(isOnPath ? std::optional(shownPoint_) : std::nullopt));
    }

    /// A scene's loads, and the factor on them at which it buckles.
    struct Critical {
        Scene unloaded;
        Loads loads;
        double factor = 1;
    };

    Plot* plot_ = new Plot("stabilityPlot");
    QWidget* side_ = new QWidget;
    QLabel* heading_ = new QLabel("Load, as a part of the buckling load");
    QBoxLayout* parts_ = nullptr;
    SliderField* load_ =
        new SliderField("bucklingShare", {1e-3, 1e5}, [this](double percent) { setLoad(percent); });
    QAbstractButton* trace_ =
        makeButton("tracePath", "Trace the path",
                   "Follow the equilibria as the loads rise and fall, stable or not, with nonlinear geometry",
                   [this] { task_.isBusy() ? stopTracing() : trace(); });
    NumberField* distance_ =
        makeOptionalField("pathDistance", positiveRange, "auto",
                          [this](std::optional<double> to) { distance_->setValue(distanceGiven_ = to); });
    SliderField* point_ = new SliderField("pathPoint", {1, 1e6, true}, [this](double point) {
        showPoint(static_cast<std::size_t>(point) - 1);
    });
    QLabel* reading_ = makeLabel("stabilityReading");
    std::optional<Critical> critical_;
    double percent_ = 0;
    std::optional<Loads> setLoads_;  ///< The slider last gave the scene these.
    /// They are the first ones, at each percentage that has been tried.
    std::map<double, double> frequencies_;
    std::vector<QPointF> softening_;  ///< It is the whole curve of those.
    Scene softened_;                  ///< That is of this scene, under any loads.
    std::weak_ptr<const Setup> followed_;
    PathChart path_;
    Scene traced_;
    std::optional<double> distanceGiven_;
    std::size_t shownPoint_ = 0;
    int traces_ = 0;  ///< It tells the points of a trace that was stopped from those of the next.
    BackgroundTask task_;
    BackgroundTask softener_;
};

}  // namespace

QWidget* makeStabilityPage(Session& session, QAction* trace) {
    return new StabilityPage(session, trace);
}

}  // namespace sway
