#pragma once

#include "core/model/scene.h"

class vtkRenderer;

namespace sway {

/// The coordinates that everything is drawn in: the model is centred, has size 1 and has z up, even a plane
/// one. So any units, and any distance from the origin, survive single precision.
class Stage {
public:
    Stage() = default;
    explicit Stage(const Truss& truss) : Stage(truss.dimension(), truss.bounds()) {}
    Stage(int dimension, const Box& bounds);

    [[nodiscard]] Vec3 point(const Vec3& modelPoint) const { return vector(modelPoint - centre_); }
    [[nodiscard]] Vec3 vector(const Vec3& modelVector) const { return (1 / size_) * direction(modelVector); }
    [[nodiscard]] Vec3 direction(const Vec3& v) const { return plane_ ? Vec3{v[0], 0, v[1]} : v; }
    /// The inverse of vector().
    [[nodiscard]] Vec3 inModel(const Vec3& v) const { return size_ * (plane_ ? Vec3{v[0], v[2]} : v); }
    [[nodiscard]] bool isPlane() const { return plane_; }
    [[nodiscard]] double modelSize() const { return size_; }
    /// Half the sides of the bounding box.
    [[nodiscard]] const Vec3& reach() const { return reach_; }
    /// Of the upright cylinder around the model.
    [[nodiscard]] double radius() const { return std::hypot(reach_[0], reach_[1]); }

private:
    bool plane_ = false;
    Vec3 centre_;
    double size_ = 1;
    Vec3 reach_{0.5, 0.5, 0.5};
};

enum class StandardView : std::uint8_t { Perspective, Front, Side, Top };

Camera standardCamera(StandardView view);
/// Flat for a plane model.
Camera defaultCamera(const Truss& truss);

/// The unit vector from the point looked at.
Vec3 towardEye(const Camera& camera);

/// The camera after the scene is dragged by (dx, dy), in picture heights, with y up.
Camera panned(Camera camera, const Stage& stage, double aspect, double dx, double dy);

void aim(vtkRenderer& renderer, const Camera& camera, const Stage& stage, double aspect);

/// Its nodes are drawn as balls, and what is on it is drawn large.
inline bool isSmall(const Truss& truss) {
    return truss.barCount() <= 300;
}

}  // namespace sway
