#pragma once

#include <QPointF>
#include <optional>
#include <vector>

#include "ui/picture/picture_builder.h"

namespace sway {

/// Finds what was last drawn under the mouse. Positions and distances are in a widget's coordinates.
class Picker {
public:
    static constexpr double reach = 14;  ///< A click finds a node within this many pixels.

    Picker(const PictureBuilder& view, double pixelRatio, double height)
        : view_(&view), ratio_(pixelRatio), height_(height) {}

    /// Empty for a node that is not drawn.
    [[nodiscard]] std::vector<std::optional<QPointF>> nodePositions() const;
    /// Where a place of the undeformed model is seen.
    [[nodiscard]] QPointF positionOf(const Vec3& place) const {
        return inWidget(view_->projection().onScreen(view_->space().point(place)).value_or(nowhere));
    }
    [[nodiscard]] QPointF bodyPosition(int body) const {
        return inWidget(view_->bodiesOnScreen().at(body).from);
    }

    /// The nearest within `radius`, or none.
    [[nodiscard]] NodeList nodeAt(const QPointF& position, double radius = reach) const;
    /// The node that is right under the mouse, or none. In a large model, some node is always within reach.
    [[nodiscard]] NodeList nodeUnder(const Truss& truss, const QPointF& position) const {
        return nodeAt(position, isSmall(truss) ? reach : 4);
    }
    [[nodiscard]] std::optional<int> barAt(const Truss& truss, const QPointF& position) const;
    /// The picture may be older than the scene, so these two leave out what the scene no longer has.
    [[nodiscard]] std::optional<int> bodyAt(const Scene& scene, const QPointF& position) const {
        return nearest(view_->bodiesOnScreen(), scene.bodies.size(), position);
    }
    [[nodiscard]] std::optional<int> jointAt(const Scene& scene, const QPointF& position) const {
        return nearest(view_->jointsOnScreen(), scene.joints.size(), position);
    }

private:
    [[nodiscard]] QPointF inWidget(const ScreenPoint& point) const {
        return {point.x / ratio_, height_ - point.y / ratio_};
    }
    [[nodiscard]] std::optional<int> nearest(const std::vector<PickTarget>& targets, std::size_t count,
                                             const QPointF& position) const;

    const PictureBuilder* view_;
    double ratio_;
    double height_;
};

}  // namespace sway
