#pragma once

#include <deque>

#include "core/analysis/path.h"
#include "core/playback/snapshot.h"
#include "ui/picture/captions.h"
#include "ui/plots/chart.h"

namespace sway {

/// Plots the factor on the loads against the deflection of one node: along a traced path, and in the run.
class PathChart {
public:
    /// Follows another scene. The path stays if only the size of the loads differs from that which was
    /// traced.
    void follow(const Setup& setup, int usualNode, const ViewSettings& view, const Display& display);
    /// `scene` is the one that is followed, with the loads that the path's factors multiply.
    void setPath(const Scene& scene, TracedPath path);
    /// Adds an instant of the run to its trail.
    void addToTrail(const Setup& setup, const Snapshot& snapshot);

    /// Null if there is none.
    [[nodiscard]] const TracedPath* path() const { return path_ ? &*path_ : nullptr; }
    /// The point whose deflection is nearest to one on the plot's axis. There must be a path.
    [[nodiscard]] std::size_t pointNear(double deflection) const;
    /// The same point, with its factor on the present loads.
    [[nodiscard]] Shared<PathPoint> pointToShow(std::size_t point) const;
    [[nodiscard]] Chart chart(std::optional<std::size_t> markedPoint) const;

private:
    struct Instant {
        double time = 0;
        Vec3 displacement;
        double factor = 0;
    };

    void chooseNode();
    void chooseDirection();
    [[nodiscard]] QPointF plotted(const Vec3& displacement, double factor) const;

    Scene scene_;               ///< The factors multiply its loads.
    double presentFactor_ = 1;  ///< The loads in force are so many times those.
    std::optional<TracedPath> path_;
    int usualNode_ = 0;
    ShownUnit unit_;
    int node_ = 0;
    Vec3 direction_;  ///< The deflection along this axis is plotted.
    std::deque<Instant> trail_;
};

}  // namespace sway
