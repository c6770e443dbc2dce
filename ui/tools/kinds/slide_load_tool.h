#pragma once

#include <QLineF>

#include "ui/tools/tool.h"

namespace sway {

/// Slides the load of an influence line along its path. The document does not change.
class SlideLoadTool : public Tool {
public:
    using Tool::Tool;

    /// It takes a press on the path, or on the arrow that stands above the load.
    bool press(const QMouseEvent& event) override {
        constexpr double arrowLength = 110;  // pixels
        const MovingLoad* load = session().playback().placedLoad();
        if (load == nullptr || event.button() != Qt::LeftButton || event.modifiers() != Qt::NoModifier) {
            return false;
        }
        // The path moves as the load does, so the drag keeps to it as it was at the press.
        const std::vector<std::optional<QPointF>> positions = context().picker().nodePositions();
        const std::vector<Vec3>& nodes = session().scene().truss().nodes();
        steps_.clear();
        QPointF underLoad;
        double from = 0;
        for (std::size_t next = 1; next < load->path.size(); ++next) {
            const auto [first, second] = Bar{load->path[next - 1], load->path[next]};
            const double to = from + norm(nodes[second] - nodes[first]);
            if (const auto &start = positions[first], &end = positions[second];
                start && end && *start != *end) {
                steps_.push_back({{*start, *end}, from, to});
                if (const double at = load->at.value_or(0); at >= from) {
                    underLoad = steps_.back().line.pointAt((at - from) / (to - from));
                }
            }
            from = to;
        }
        const QPointF offset = event.position() - underLoad;
        const bool isOnArrow =
            std::abs(offset.x()) < Picker::reach && offset.y() < 0 && offset.y() > -arrowLength;
        grip_ = isOnArrow ? offset : QPointF();
        return isOnArrow || nearestTo(event.position()).first < Picker::reach;
    }

    void drag(const Drag& drag) override {
        session().playback().slideLoad(nearestTo(drag.position - grip_).second);
    }

private:
    /// A member of the path on the screen, and the distances of its ends along the path.
    struct Step {
        QLineF line;
        double from = 0;
        double to = 0;
    };

    /// How many pixels away the path is, and how far along it.
    [[nodiscard]] std::pair<double, double> nearestTo(const QPointF& position) const {
        std::pair nearest{HUGE_VAL, 0.0};
        for (const auto& [line, from, to] : steps_) {
            const double part = std::clamp(
                QPointF::dotProduct(position - line.p1(), line.p2() - line.p1()) / std::pow(line.length(), 2),
                0.0, 1.0);
            nearest =
                std::min(nearest, {QLineF(line.pointAt(part), position).length(), std::lerp(from, to, part)});
        }
        return nearest;
    }

    std::vector<Step> steps_;
    QPointF grip_;  ///< The mouse holds the arrow this far from the load's place.
};

}  // namespace sway
