#pragma once

#include "core/analysis/setup.h"
#include "core/model/event_log.h"
#include "ui/picture/camera.h"
#include "ui/picture/display.h"
#include "ui/picture/linkage_layout.h"
#include "ui/picture/skeleton.h"

namespace sway {

/// A structure as points and straight segments that stay the same while it moves, for a format that another
/// program draws. The first points are the nodes, in their order. All is in picture space.
class Wireframe {
public:
    struct Segment {
        std::array<int, 2> ends{};
        int member = -1;    ///< It is negative for an edge of a body, or a joint.
        double middle = 0;  ///< Its place along the member, from 0 to 1.
        double width = 0;   ///< It is in pixels of a 640-line picture.
    };
    struct Ball {
        int point = 0;
        double radius = 0;  ///< It is in such pixels too.
    };

    /// With `mayBreak`, each segment has points of its own, and shrinks to nothing when it breaks.
    Wireframe(const Setup& setup, const PictureSpace& space, bool mayBreak);

    [[nodiscard]] const PictureSpace& space() const { return space_; }
    /// It has three coordinates for each point, as do the displacements.
    [[nodiscard]] const Vector& rest() const { return rest_; }
    [[nodiscard]] int pointCount() const { return static_cast<int>(rest_.size() / 3); }
    /// Those of the members come first.
    [[nodiscard]] const std::vector<Segment>& segments() const { return segments_; }
    [[nodiscard]] const std::vector<Ball>& balls() const { return balls_; }
    [[nodiscard]] const NodeList& supports() const { return supports_; }
    /// It is below 1 for a dense lattice.
    [[nodiscard]] double opacity() const { return opacity_; }
    /// The length of one of those pixels.
    [[nodiscard]] double onePixel() const { return onePixel_; }

    struct Instant {
        Vector displacements;  ///< The display's scale times these is what is drawn.
        Vector ghost;          ///< It is empty if the snapshot has none.
        Vector levels;         ///< Each segment's value, over the end of the colour bar.
    };
    /// Throws InputError if the snapshot is of other members or bodies.
    [[nodiscard]] Instant at(const Snapshot& snapshot, const Display& display) const;

private:
    /// A point of a member that is no node.
    struct Station {
        int member = 0;
        double position = 0;
    };

    void addMembers(bool mayBreak);
    void addLinkage();
    /// The points of the bodies and the joints, which follow the stations.
    [[nodiscard]] std::vector<Vec3> linkagePoints(const Snapshot& snapshot, double scale) const;
    [[nodiscard]] Vector drawnPoints(const Snapshot& snapshot, const Display& display, Vector* levels) const;

    Scene scene_;
    std::shared_ptr<const Assembly> assembly_;
    PictureSpace space_;
    double onePixel_;
    std::optional<Skeleton> skeleton_;  ///< Without it, every member is straight.
    std::vector<Station> stations_;
    std::vector<Segment> segments_;
    std::vector<Ball> balls_;
    NodeList supports_;
    double opacity_ = 1;
    Vector rest_;
};

/// Whether a member can break in a run of the set-up that follows these events.
bool mayBreak(const Setup& setup, const EventLog& events);

}  // namespace sway
