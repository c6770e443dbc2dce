#pragma once

#include "ui/tools/tool.h"

namespace sway {

/// The place in the undeformed model that the mouse points at.
struct Snap {
    Vec3 place;
    std::optional<int> node;
    std::optional<int> bar;  ///< The place lies on it, between its ends.

    [[nodiscard]] bool isOnModel() const { return node || bar; }
};

/// Maps between the widget and the undeformed model, and finds the place that the user means.
class Snapper {
public:
    explicit Snapper(const ToolContext& context);

    /// It prefers a node, then a member or a grid point, whichever is nearer. In space, the line through
    /// `anchor` at right angles to the work plane attracts too. The nodes of `ignored`, which ascend, and
    /// their members do not. It is empty if the mouse points past the plane.
    [[nodiscard]] std::optional<Snap> at(const QPointF& mouse, const WorkPlane& plane,
                                         const std::optional<Vec3>& anchor = {},
                                         const NodeList& ignored = {}) const;
    /// The node or the place on a member that is under the mouse.
    [[nodiscard]] std::optional<Snap> onModel(const QPointF& mouse, const NodeList& ignored = {}) const;
    /// The chosen work plane, or if that is seen edge-on, the one that faces the eye.
    [[nodiscard]] WorkPlane usablePlane() const;
    [[nodiscard]] QPointF positionOf(const Vec3& place) const { return picker_.positionOf(place); }
    /// The point of the plane under the mouse, with no snapping.
    [[nodiscard]] std::optional<Vec3> onPlane(const QPointF& mouse, const WorkPlane& plane) const;
    /// How long a pixel is, in the model's units.
    [[nodiscard]] double pixelLength() const;

private:
    /// The line of sight through the mouse, in picture space: a point and a unit vector.
    [[nodiscard]] std::array<Vec3, 2> sightLine(const QPointF& mouse) const;
    /// The multiple of `along`, from `from`, at which that line comes nearest to the line of sight.
    [[nodiscard]] std::optional<double> nearestAlong(const QPointF& mouse, const Vec3& from,
                                                     const Vec3& along) const;
    [[nodiscard]] double rounded(double coordinate) const;
    [[nodiscard]] double pixelsFrom(const QPointF& mouse, const Vec3& place) const;
    [[nodiscard]] std::optional<Snap> onMember(const QPointF& mouse, int bar) const;

    const ToolContext* context_;
    const Truss* truss_;
    Picker picker_;
    Projection projection_;
    double step_;  ///< Coordinates are rounded to it.
};

/// Gives text such as "4, 3".
std::string describePlace(const Vec3& place, int dimension);

}  // namespace sway
