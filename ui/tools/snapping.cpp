#include "ui/tools/snapping.h"

#include <QLineF>
#include <algorithm>

#include "core/base/text.h"
#include "core/model/drawing.h"

namespace sway {
namespace {

constexpr double attraction = 8;  // pixels

}  // namespace

Snapper::Snapper(const ToolContext& context)
    : context_(&context),
      truss_(&context.session->scene().truss()),
      picker_(context.picker()),
      projection_(projectionOf(context.view->camera(), context.view->space(),
                               {context.widget->width(), context.widget->height()})),
      step_(context.session->drawing().options().snapsToGrid ? gridOf(context.session->scene()).spacing
                                                             : roundDown125(pixelLength())) {}

double Snapper::pixelLength() const {
    return 2 * projection_.halfHeight * context_->view->space().modelSize() / projection_.height;
}

double Snapper::pixelsFrom(const QPointF& mouse, const Vec3& place) const {
    return QLineF(mouse, positionOf(place)).length();
}

/// Dividing by 10 gives 0.3 where multiplying by 0.1 would not. The sum has no −0.
double Snapper::rounded(double coordinate) const {
    const double steps = std::round(coordinate / step_) + 0.0;
    return step_ < 1 ? steps / (1 / step_) : steps * step_;
}

std::array<Vec3, 2> Snapper::sightLine(const QPointF& mouse) const {
    const Projection& view = projection_;
    const Vec3 offset = (2 * view.halfHeight / view.height) * ((mouse.x() - 0.5 * view.width) * view.right +
                                                               (0.5 * view.height - mouse.y()) * view.up);
    const Vec3 eye = view.focus + view.distance * view.towardEye + (view.isParallel ? offset : Vec3{});
    return {eye, normalised(view.focus + offset - eye)};
}

std::optional<Vec3> Snapper::onPlane(const QPointF& mouse, const WorkPlane& plane) const {
    constexpr double leastSlope = 0.03;  // A flatter line of sight meets the plane far out of the picture.
    const PictureSpace& space = context_->view->space();
    const auto [eye, sight] = sightLine(mouse);
    const Vec3 normal = space.direction(unitAxis(plane.axis));
    const double away =
        dot(space.point(plane.level * unitAxis(plane.axis)) - eye, normal) / dot(sight, normal);
    if (std::abs(dot(sight, normal)) < leastSlope || (away < 0 && !projection_.isParallel)) {
        return std::nullopt;
    }
    Vec3 place = space.modelPoint(eye + away * sight);
    place[plane.axis] = plane.level;
    return place;
}

std::optional<double> Snapper::nearestAlong(const QPointF& mouse, const Vec3& from, const Vec3& along) const {
    const PictureSpace& space = context_->view->space();
    const auto [eye, sight] = sightLine(mouse);
    const Vec3 line = space.vector(along);
    const Vec3 across = line - dot(line, sight) * sight;
    return norm(across) > 0.05 * norm(line)
               ? std::optional(dot(eye - space.point(from), across) / dot(across, across))
               : std::nullopt;
}

/// The place is where the member meets a grid line, or else its middle.
std::optional<Snap> Snapper::onMember(const QPointF& mouse, int bar) const {
    const Vec3& from = truss_->nodes()[truss_->bars()[bar][0]];
    const Vec3 span = truss_->span(bar);
    const std::optional<double> pointed = nearestAlong(mouse, from, span);
    if (!pointed) {
        return std::nullopt;
    }
    const int axis = mainAxis(span);
    const double coordinate = rounded(from[axis] + *pointed * span[axis]);
    const double part = (coordinate - from[axis]) / span[axis];
    if (std::min(part, 1 - part) < 0.02 || std::abs(0.5 - *pointed) < std::abs(part - *pointed)) {
        return Snap{.place = from + 0.5 * span, .bar = bar};
    }
    Snap snap{.place = from + part * span, .bar = bar};
    snap.place[axis] = coordinate;
    return snap;
}

std::optional<Snap> Snapper::onModel(const QPointF& mouse, const NodeList& ignored) const {
    const auto isIgnored = [&](int node) { return std::ranges::binary_search(ignored, node); };
    // A node attracts both where it is drawn and where it belongs.
    const std::vector<std::optional<QPointF>> drawn = picker_.nodePositions();
    std::optional<Snap> found;
    double least = isSmall(*truss_) ? 1.5 * attraction : 0.75 * attraction;
    for (const int node : truss_->usedNodes()) {
        const Vec3& place = truss_->nodes()[node];
        const QPointF atRest = positionOf(place);
        const double distance =
            std::min(QLineF(mouse, atRest).length(), QLineF(mouse, drawn[node].value_or(atRest)).length());
        if (distance < least && !isIgnored(node)) {
            least = distance;
            found = {.place = place, .node = node};
        }
    }
    const std::optional<int> bar = found ? std::nullopt : picker_.barAt(*truss_, mouse);
    return bar && std::ranges::none_of(truss_->bars()[*bar], isIgnored) ? onMember(mouse, *bar) : found;
}

std::optional<Snap> Snapper::at(const QPointF& mouse, const WorkPlane& plane,
                                const std::optional<Vec3>& anchor, const NodeList& ignored) const {
    const std::optional<Snap> model = onModel(mouse, ignored);
    if (model && model->node) {
        return model;
    }
    for (int node = 0; node < truss_->nodeCount(); ++node) {
        if (!truss_->isUsed(node) && pixelsFrom(mouse, truss_->nodes()[node]) < attraction) {
            return Snap{truss_->nodes()[node]};
        }
    }
    std::optional<Vec3> place = onPlane(mouse, plane);
    for (int axis = 0; place && axis < 3; ++axis) {
        (*place)[axis] = axis == plane.axis ? plane.level : rounded((*place)[axis]);
    }
    const Vec3 normal = unitAxis(plane.axis);
    if (const std::optional<double> rise =
            anchor && truss_->dimension() == 3 ? nearestAlong(mouse, *anchor, normal) : std::nullopt;
        rise && pixelsFrom(mouse, *anchor + *rise * normal) < attraction) {
        place = anchor;
        (*place)[plane.axis] = rounded((*anchor)[plane.axis] + *rise);
    }
    if (!place ||
        (model && pixelsFrom(mouse, *place) + 2 >= std::min(pixelsFrom(mouse, model->place), attraction))) {
        return model;
    }
    return Snap{*place};
}

WorkPlane Snapper::usablePlane() const {
    const WorkPlane& chosen = context_->session->drawing().options().plane;
    if (truss_->dimension() == 2) {
        return {};
    }
    if (std::abs(projection_.towardEye[chosen.axis]) > 0.1) {
        return chosen;
    }
    const int axis = mainAxis(projection_.towardEye);
    const std::optional<Vec3>& anchor = context_->session->drawing().anchor();
    return {axis, anchor.value_or(gridOf(context_->session->scene()).extent.low)[axis]};
}

std::string describePlace(const Vec3& place, int dimension) {
    return joined(transformed(allIndices(dimension), [&](int axis) { return formatNumber(place[axis], 5); }));
}

}  // namespace sway
