#include "ui/plots/path_chart.h"

#include "core/assembly/load_patterns.h"
#include "ui/panels/widgets.h"

namespace sway {
namespace {

/// The number that the loads of `before` must be multiplied by to give the set-up's, if there is one and all
/// else that shapes an equilibrium is the same.
std::optional<double> loadRatio(const Scene& before, const Setup& setup) {
    const Scene& now = setup.scene;
    if (!before.model || assemblyInputsOf(before) != assemblyInputsOf(now) ||
        before.supports != now.supports || before.joints != now.joints) {
        return std::nullopt;
    }
    if (before.loads == now.loads) {
        return 1;
    }
    const Assembly& assembly = *setup.structure->system->assembly;
    const Vector old = meanForce(assembly, loadsOf(before));
    const Vector present = meanForce(assembly, loadsOf(now));
    const double ratio = old.isZero(0) ? 0 : present.dot(old) / old.squaredNorm();
    return ratio != 0 && (present - ratio * old).norm() <= 1e-6 * present.norm() ? std::optional(ratio)
                                                                                 : std::nullopt;
}

/// The signal that the loads share. If they differ, the run counts as being at their mean.
double commonSignal(const Loads& loads, const std::vector<double>& signals) {
    std::optional<double> common;
    for (std::size_t load = 0; load < std::min(loads.size(), signals.size()); ++load) {
        if (loads[load].enabled && common.value_or(signals[load]) != signals[load]) {
            return 1;
        }
        common = loads[load].enabled ? signals[load] : common;
    }
    return common.value_or(1);
}

}  // namespace

void PathChart::follow(const Setup& setup, int usualNode, const ViewSettings& view, const Display& display) {
    const std::optional<double> ratio = loadRatio(scene_, setup);
    if (!ratio) {
        *this = {};
        scene_ = setup.scene;
    }
    presentFactor_ = ratio.value_or(1);
    scene_.view = view;
    usualNode_ = usualNode;
    unit_ = unitFor(scene_, display, Quantity::Length, 1);
    chooseNode();
}

void PathChart::setPath(const Scene& scene, TracedPath path) {
    if (scene.loads != scene_.loads) {
        trail_.clear();
        presentFactor_ = 1;
    }
    scene_.loads = scene.loads;
    path_ = std::move(path);
    chooseNode();
}

void PathChart::chooseNode() {
    const int unprobed = path_ ? path_->furthestNode() : usualNode_;
    const int node = std::min(scene_.view.probedNodes.empty() ? unprobed : scene_.view.probedNodes.front(),
                              scene_.truss().nodeCount() - 1);
    if (std::exchange(node_, node) != node) {
        trail_.clear();
    }
    chooseDirection();
}

void PathChart::addToTrail(const Setup& setup, const Snapshot& snapshot) {
    constexpr std::size_t longest = 600;
    if (!snapshot.title.empty() || !scene_.model || node_ < 0 || !setup.scene.hasNodesOf(scene_)) {
        return;
    }
    while (!trail_.empty() && trail_.back().time >= snapshot.time) {
        trail_.pop_back();
    }
    trail_.push_back({snapshot.time, snapshot.displacementOf(node_),
                      presentFactor_ * commonSignal(loadsOf(setup.scene), snapshot.loadFactors)});
    if (trail_.size() > longest) {
        trail_.pop_front();
    }
    chooseDirection();
}

void PathChart::chooseDirection() {
    Vec3 furthest;
    const auto consider = [&](const Vec3& moved) {
        furthest = norm(moved) > norm(furthest) ? moved : furthest;
    };
    if (path_) {
        std::ranges::for_each(allIndices(static_cast<int>(path_->points.size())),
                              [&](int point) { consider(path_->displacementOf(node_, point)); });
    } else {
        std::ranges::for_each(trail_, consider, &Instant::displacement);
    }
    const int axis = furthest == Vec3{} ? scene_.truss().upAxis() : mainAxis(furthest);
    direction_ = (furthest[axis] < 0 ? -1 : 1) * unitAxis(axis);
}

QPointF PathChart::plotted(const Vec3& displacement, double factor) const {
    return {unit_.factor * dot(displacement, direction_), factor};
}

std::size_t PathChart::pointNear(double deflection) const {
    return std::ranges::min(allIndices(static_cast<int>(path()->points.size())), {}, [&](int point) {
        return std::abs(plotted(path()->displacementOf(node_, point), 0).x() - deflection);
    });
}

Shared<PathPoint> PathChart::pointToShow(std::size_t point) const {
    PathPoint shown = *path()->points.at(point);
    shown.factor /= presentFactor_;
    return share(std::move(shown));
}

Chart PathChart::chart(std::optional<std::size_t> markedPoint) const {
    if (!scene_.model || node_ < 0) {
        return {.absence = "A load–deflection path needs members."};
    }
    const int axis = mainAxis(direction_);
    const QString deflection = qFormatted("Deflection of node {} along {}{}", scene_.truss().numberOf(node_),
                                          direction_[axis] < 0 ? "−" : "", "xyz"[axis]);
    Chart chart{.x = {labelled(deflection, unit_)},
                .y = {presentFactor_ == 1 ? "Factor on the loads" : "Factor on the earlier loads"},
                .series = {{.name = path_ ? "path" : ""},
                           {.dotted = true, .isJoined = false},
                           {.name = "run"},
                           {.name = "now", .dotted = true, .dotRadius = 5}}};
    for (std::size_t point = 0; path_ && point < path_->points.size(); ++point) {
        const QPointF at = plotted(path_->displacementOf(node_, point), path_->points[point]->factor);
        chart.series[0].points.push_back(at);
        if (!path_->points[point]->isStable) {
            chart.series[1].name = "unstable";
            chart.series[1].points.push_back(at);
        }
        if (point == markedPoint) {
            chart.series[3].points = {at};
        }
    }
    for (const Instant& instant : trail_) {
        chart.series[2].points.push_back(plotted(instant.displacement, instant.factor));
    }
    if (!markedPoint && !trail_.empty()) {
        chart.series[3].points = {chart.series[2].points.back()};
    }
    // These points are not drawn, and leave room above the run.
    chart.series.push_back({.points = {{0, 0}, {0, 1.05 * presentFactor_}}, .isJoined = false});
    return chart;
}

}  // namespace sway
