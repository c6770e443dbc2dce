#include "ui/view/stage.h"

#include <vtkCamera.h>
#include <vtkRenderer.h>

#include <algorithm>

namespace sway {
namespace {

constexpr double viewAngle = 20;  // degrees

struct Axes {
    Vec3 right;
    Vec3 up;
    Vec3 towardEye;
};

Axes axesOf(const Camera& camera) {
    const Vec3 right = heading(camera.azimuth);
    const double elevation = radians(camera.elevation);
    const Vec3 towardEye =
        std::cos(elevation) * heading(camera.azimuth - 90) + Vec3{0, 0, std::sin(elevation)};
    return {right, cross(towardEye, right), towardEye};
}

/// Half the height of the picture at the point looked at. It fits the cylinder around the model, so that the
/// picture does not breathe while the camera circles.
double halfHeight(const Camera& camera, const Stage& stage, double aspect) {
    const double elevation = radians(camera.elevation);
    const double tall =
        stage.reach()[2] * std::cos(elevation) + stage.radius() * std::abs(std::sin(elevation));
    const double margin = camera.flat ? 1.22 : 1.13;
    return std::max(margin * tall, 1.6 * stage.radius() / aspect) / camera.zoom;
}

}  // namespace

Stage::Stage(int dimension, const Box& bounds)
    : plane_(dimension == 2),
      centre_(bounds.centre()),
      size_(bounds.size()),
      reach_(0.5 * vector(bounds.extent())) {}

Camera standardCamera(StandardView view) {
    switch (view) {
        case StandardView::Front:
            return {.flat = true};
        case StandardView::Side:
            return {.azimuth = 90, .flat = true};
        case StandardView::Top:
            return {.elevation = 90, .flat = true};
        case StandardView::Perspective:
            break;
    }
    return {.azimuth = 14, .elevation = 4};
}

Camera defaultCamera(const Truss& truss) {
    if (truss.dimension() == 2) {
        return standardCamera(StandardView::Front);
    }
    Camera camera = standardCamera(StandardView::Perspective);
    if (truss.height() < 0.6 * truss.bounds().size()) {
        camera.elevation = 24;  // a low model is best seen from above
    }
    return camera;
}

Vec3 towardEye(const Camera& camera) {
    return axesOf(camera).towardEye;
}

Camera panned(Camera camera, const Stage& stage, double aspect, double dx, double dy) {
    const Axes axes = axesOf(camera);
    camera.shift = camera.shift - 2 * halfHeight(camera, stage, aspect) * (dx * axes.right + dy * axes.up);
    return camera;
}

void aim(vtkRenderer& renderer, const Camera& camera, const Stage& stage, double aspect) {
    const Axes axes = axesOf(camera);
    const double half = halfHeight(camera, stage, aspect);
    const double distance = camera.flat ? 10 : half / std::tan(radians(viewAngle / 2));
    const Vec3 focus =
        camera.shift - Vec3{0, 0, 0.05 * stage.reach()[2]};  // room for the ground and the supports
    vtkCamera& eye = *renderer.GetActiveCamera();
    eye.SetViewAngle(viewAngle);
    eye.SetParallelProjection(camera.flat ? 1 : 0);
    eye.SetParallelScale(half);
    eye.SetPosition((focus + distance * axes.towardEye).data());
    eye.SetFocalPoint(focus.data());
    eye.SetViewUp(axes.up.data());
    const double depth = 4 + norm(camera.shift);
    eye.SetClippingRange(std::max(distance - depth, 0.02 * distance), distance + depth);
}

}  // namespace sway
