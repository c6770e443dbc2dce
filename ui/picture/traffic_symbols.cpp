#include "ui/picture/traffic_symbols.h"

#include "core/model/paths.h"
#include "ui/picture/skeleton.h"

namespace sway {
namespace {

/// A place on the road, with unit vectors along it and away from it.
struct RoadPlace {
    Vec3 at;
    Vec3 ahead;
    Vec3 up;
};

class TrafficDrawer {
public:
    TrafficDrawer(const PictureContext& context, const Truss& truss)
        : context_(context),
          truss_(truss),
          size_(std::min(0.01, 7 * context.onePixel())),
          body_(mixed(context.palette.paper, context.palette.force, 0.55)) {}

    void addPath(const NodeList& path) {
        const std::vector<int> members = membersAlong(truss_, path);
        for (const int member :
             filtered(members, [&](int bar) { return bar >= 0 && truss_.hasLength(bar); })) {
            const double length = norm(context_.space.vector(truss_.span(member)));
            const int dashes = static_cast<int>(std::clamp(length / (2 * size_), 1.0, 100.0));
            for (int dash = 0; dash < dashes; ++dash) {
                layer_.addLine(placeOf({{member, (dash + 0.25) / dashes}}).at,
                               placeOf({{member, (dash + 0.75) / dashes}}).at, body_);
            }
        }
    }

    /// `next` is the axle after it in the snapshot, or null.
    void addAxle(const MovingLoad& load, const Axle& axle, const Axle* next, bool isFirstOnPath) {
        const RoadPlace place = placeOf(axle);
        const std::vector<double> behind = load.distancesBehind();
        double height = 2;
        if (load.footfall) {
            addWalker(place, axle, load);
            height = 8;
        } else {
            layer_.addSphere(place.at + size_ * place.up, size_, context_.palette.force);
        }
        if (!load.footfall && behind.size() > 1) {
            // Beyond the ends of the path, the body goes on straight for a little way.
            const auto toward = [&](int rank) {
                const double distance = (behind[axle.rank] - behind[rank]) / context_.space.modelSize();
                return place.at + std::clamp(distance, -8 * size_, 8 * size_) * place.ahead;
            };
            if (axle.rank == 0) {
                addBody(place.at + 2.5 * size_ * place.ahead, place.at, place, 3.6, context_.palette.force);
            } else if (isFirstOnPath) {
                addBody(toward(axle.rank - 1), place.at, place, 5, body_);
            }
            if (axle.rank + 1 == std::ssize(behind)) {
                addBody(place.at, place.at - 3 * size_ * place.ahead, place, 5, body_);
            } else {
                addBody(place.at, next != nullptr ? placeOf(*next).at : toward(axle.rank + 1), place, 5,
                        body_);
            }
            height = 5;
        }
        const Vec3 along = normalised(context_.space.direction(load.force));
        forces_.push_back({place.at, axle.force, (dot(along, place.up) > 0 ? 1 : -1) * along,
                           (height + 0.3) * size_, axle.load, isFirstOnPath});
    }

    DrawnTraffic finish() { return {layer_.finish(2 * context_.pixel), std::move(forces_)}; }

private:
    [[nodiscard]] RoadPlace placeOf(const Axle& axle) const {
        const auto [first, second] = truss_.bars()[axle.member];
        const Vec3 chord = Vec3(context_.nodes[second]) - context_.nodes[first];
        const Vec3 ahead = (axle.isReversed ? -1 : 1) * normalised(chord);
        const Vec3 rising = unitAxis(2) - ahead[2] * ahead;
        const Vec3 up = norm(rising) > 0.1 ? normalised(rising) : -1 * unitAxis(0);
        if (context_.curves.empty()) {
            return {context_.nodes[first] + axle.position * chord + 0.7 * size_ * up, ahead, up};
        }
        const double depth = context_.skeleton->lines()[axle.member].halfExtentAlong(up);
        return {pointOn(context_.curves[axle.member], axle.position) + (depth + 0.7 * size_) * up, ahead, up};
    }

    /// A box from above the wheels up to `top` sizes.
    void addBody(const Vec3& front, const Vec3& back, const RoadPlace& place, double top,
                 const Colour& colour) {
        constexpr double bottom = 1.5;
        const Vec3 across = 0.8 * size_ * cross(place.ahead, place.up);
        layer_.addBox(0.5 * (front + back) + (top + bottom) / 2 * size_ * place.up,
                      {0.5 * (front - back), across, (top - bottom) / 2 * size_ * place.up}, colour);
    }

    /// The legs swing once in two strides.
    void addWalker(const RoadPlace& place, const Axle& axle, const MovingLoad& load) {
        const double walked = axle.position * norm(truss_.span(axle.member));
        const double swing = 1.3 * std::cos(pi * walked * load.footfall.value_or(0) / load.speed);
        const auto point = [&](double ahead, double up) {
            return place.at + size_ * (ahead * place.ahead + up * place.up);
        };
        const Colour& colour = context_.palette.force;
        for (const double side : {1, -1}) {
            layer_.addLine(point(side * swing, 0), point(0, 3.2), colour);
            layer_.addLine(point(0.8 * side * swing, 3.4), point(0.2, 5.8), colour);
        }
        layer_.addLine(point(0, 3.2), point(0.2, 6.4), colour);
        layer_.addSphere(point(0.3, 7.1), 0.85 * size_, colour);
    }

    const PictureContext& context_;
    const Truss& truss_;
    double size_;  ///< The radius of a wheel, by which all else is measured.
    Colour body_;
    LayerBuilder layer_;
    std::vector<AxleForce> forces_;
};

}  // namespace

DrawnTraffic trafficOf(const PictureContext& context, const Truss& truss, const Loads& loads,
                       const Snapshot& snapshot) {
    TrafficDrawer drawer(context, truss);
    for (const Load& load : loads) {
        if (load.enabled && load.moving() != nullptr) {
            drawer.addPath(load.moving()->path);
        }
    }
    const std::vector<Axle>& axles = snapshot.axles;
    const auto follows = [&](std::size_t i) {
        return i > 0 && i < axles.size() && axles[i].load == axles[i - 1].load &&
               axles[i].rank == axles[i - 1].rank + 1;
    };
    for (std::size_t i = 0; i < axles.size(); ++i) {
        const MovingLoad* load = axles[i].load < std::ssize(loads) ? loads[axles[i].load].moving() : nullptr;
        if (load != nullptr && axles[i].rank < std::ssize(load->distancesBehind())) {
            drawer.addAxle(*load, axles[i], follows(i + 1) ? &axles[i + 1] : nullptr, !follows(i));
        }
    }
    return drawer.finish();
}

}  // namespace sway
