#pragma once

#include "core/model/scene.h"
#include "ui/picture/picture.h"

namespace sway {

/// The coordinates that everything is drawn in: the model is centred, has size 1 and has z up, even a plane
/// one. So any units, and any distance from the origin, survive single precision.
class PictureSpace {
public:
    PictureSpace() = default;
    explicit PictureSpace(const Truss& truss) : PictureSpace(truss.dimension(), truss.bounds()) {}
    PictureSpace(int dimension, const Box& bounds)
        : plane_(dimension == 2),
          centre_(bounds.centre()),
          size_(bounds.size()),
          halfExtent_(0.5 * vector(bounds.extent())) {}

    /// The space of a drawing's sheet. Its room is fixed, so that nothing that is drawn moves the camera.
    static PictureSpace ofSheet(int dimension, const Box& sheet) {
        PictureSpace space(dimension, sheet);
        space.room_ = dimension == 2 ? space.roomForReactions() : 0.14;
        space.isSheet_ = true;
        return space;
    }

    [[nodiscard]] Vec3 point(const Vec3& modelPoint) const { return vector(modelPoint - centre_); }
    [[nodiscard]] Vec3 vector(const Vec3& modelVector) const { return (1 / size_) * direction(modelVector); }
    /// A plane model's z points at the viewer.
    [[nodiscard]] Vec3 direction(const Vec3& v) const { return plane_ ? Vec3{v[0], -v[2], v[1]} : v; }
    /// The inverse of vector().
    [[nodiscard]] Vec3 inModel(const Vec3& v) const { return size_ * (plane_ ? Vec3{v[0], v[2]} : v); }
    /// The inverse of point().
    [[nodiscard]] Vec3 modelPoint(const Vec3& p) const { return centre_ + inModel(p); }
    [[nodiscard]] bool isPlane() const { return plane_; }
    [[nodiscard]] double modelSize() const { return size_; }
    /// Half the sides of the bounding box.
    [[nodiscard]] const Vec3& halfExtent() const { return halfExtent_; }
    /// How far that box reaches from its centre along a unit vector.
    [[nodiscard]] double halfExtentAlong(const Vec3& unit) const {
        return dot({std::abs(unit[0]), std::abs(unit[1]), std::abs(unit[2])}, halfExtent_);
    }
    /// The radius of the upright cylinder around the model.
    [[nodiscard]] double radius() const { return std::hypot(halfExtent_[0], halfExtent_[1]); }
    /// The camera leaves at least this much round the box, for what is drawn beside the members.
    [[nodiscard]] double room() const { return room_; }
    [[nodiscard]] double roomForReactions() const { return 0.08 + 0.46 * halfExtent_[2]; }
    void setRoom(double room) { room_ = isSheet_ ? room_ : room; }
    [[nodiscard]] bool framesAs(const PictureSpace& other) const {
        return centre_ == other.centre_ && size_ == other.size_ && halfExtent_ == other.halfExtent_ &&
               isSheet_ == other.isSheet_;
    }

private:
    bool plane_ = false;
    Vec3 centre_;
    double size_ = 1;
    Vec3 halfExtent_{0.5, 0.5, 0.5};
    double room_ = 0;
    bool isSheet_ = false;
};

/// An edit of the bars does not move the picture, so it is the unedited model that is framed.
PictureSpace spaceToFrame(const Scene& scene);

enum class StandardView : std::uint8_t { Perspective, Front, Side, Top };

Camera standardCamera(StandardView view);
/// It has no perspective for a plane model.
Camera defaultCamera(const Truss& truss);
/// The same, but a small space frame is seen from a corner, so that both planes of bending show.
Camera defaultCamera(const Scene& scene);

/// The unit vector from the point looked at to the eye.
Vec3 towardEye(const Camera& camera);

/// The camera after the scene is dragged by (dx, dy), in picture heights, with y up.
Camera panned(Camera camera, const PictureSpace& space, double aspect, double dx, double dy);

/// The camera at a `part` of the way from one to another. It circles the shorter way round.
Camera cameraBetween(const Camera& from, const Camera& to, double part);

/// The camera of a turntable, after a `part` of the time in which it circles by `degrees`. A sway toward the
/// viewer cannot be seen, so the camera lingers beside it, and rises where it must look along it.
Camera turned(Camera camera, double degrees, double part, const Vec3& sway);

Projection projectionOf(const Camera& camera, const PictureSpace& space, PictureSize size);

/// The camera that shows in the space `to` just what `camera` shows in `from`.
Camera withViewKept(Camera camera, const PictureSpace& from, const PictureSpace& to, PictureSize size);

/// A small truss's nodes are drawn as balls, and what is on it is drawn large.
inline bool isSmall(const Truss& truss) {
    return truss.barCount() <= 300;
}

/// A model with more members than this has no diagrams, and its beams are drawn straight.
constexpr int mostMembersAsCurves = 3000;

}  // namespace sway
