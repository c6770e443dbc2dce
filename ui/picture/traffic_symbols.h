#pragma once

#include "ui/picture/layer_builder.h"

namespace sway {

/// The force of an axle, whose arrow stands on one `side` of a point of picture space, from `gap` away.
struct AxleForce {
    Vec3 at;
    Vec3 force;
    Vec3 side;
    double gap = 0;
    int load = 0;
    bool isLeading = false;  ///< The axles of a load are equal, so only the foremost on the path has a value.
};

struct DrawnTraffic {
    Layer layer;
    std::vector<AxleForce> forces;
};

/// A dashed line over the path of each moving load, and a vehicle or a walker where the snapshot has its
/// axles. The loads and the snapshot must be those of `truss`.
DrawnTraffic trafficOf(const PictureContext& context, const Truss& truss, const Loads& loads,
                       const Snapshot& snapshot);

}  // namespace sway
