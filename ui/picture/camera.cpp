#include "ui/picture/camera.h"

#include <algorithm>

#include "core/model/beams.h"

namespace sway {
namespace {

/// A portal's corner, with what stands on it, would lie under the captions unless it made way for them.
bool meetsCaptions(const PictureSpace& space) {
    return space.room() > 0 && space.isPlane() && space.halfExtent()[2] > 0.12;
}

/// Half the height of the picture at the point looked at. It fits the cylinder around the model, so that the
/// picture does not change its scale while the camera circles.
double halfHeight(const Camera& camera, const PictureSpace& space, double aspect) {
    const double elevation = radians(camera.elevation);
    const double tall =
        space.halfExtent()[2] * std::cos(elevation) + space.radius() * std::abs(std::sin(elevation));
    const double margin = camera.flat ? 1.22 : 1.13;
    return std::max({margin * tall, 1.6 * space.radius() / aspect, 1.05 * tall + space.room(),
                     (meetsCaptions(space) ? 1.5 : 1.2) * (space.radius() + space.room()) / aspect}) /
           camera.zoom;
}

}  // namespace

Camera standardCamera(StandardView view) {
    constexpr std::array<Camera, 4> cameras{{{.azimuth = 14, .elevation = 4},
                                             {.flat = true},
                                             {.azimuth = 90, .flat = true},
                                             {.elevation = 90, .flat = true}}};
    return cameras.at(static_cast<std::size_t>(view));
}

Camera defaultCamera(const Truss& truss) {
    if (truss.dimension() == 2) {
        return standardCamera(StandardView::Front);
    }
    Camera camera = standardCamera(StandardView::Perspective);
    if (truss.height() < 0.6 * truss.bounds().size()) {
        camera.elevation = 24;  // A low model is best seen from above.
    }
    return camera;
}

Camera defaultCamera(const Scene& scene) {
    const Truss& truss = scene.truss();
    return truss.dimension() == 3 && truss.barCount() <= 100 && (scene.view.grid || hasBeams(scene))
               ? Camera{.azimuth = 32, .elevation = scene.view.grid ? 26.0 : 20.0}
               : defaultCamera(truss);
}

Vec3 towardEye(const Camera& camera) {
    const double elevation = radians(camera.elevation);
    return std::cos(elevation) * heading(camera.azimuth - 90) + Vec3{0, 0, std::sin(elevation)};
}

Camera panned(Camera camera, const PictureSpace& space, double aspect, double dx, double dy) {
    const Vec3 right = heading(camera.azimuth);
    const Vec3 up = cross(towardEye(camera), right);
    camera.shift = camera.shift - 2 * halfHeight(camera, space, aspect) * (dx * right + dy * up);
    return camera;
}

Projection projectionOf(const Camera& camera, const PictureSpace& space, PictureSize size) {
    constexpr double viewAngle = radians(20);
    Projection projection{size};
    // Looking a little below the centre leaves room for the ground and the supports.
    projection.focus = camera.shift - Vec3{0, 0, 0.05 * space.halfExtent()[2]};
    projection.right = heading(camera.azimuth);
    projection.towardEye = towardEye(camera);
    projection.up = cross(projection.towardEye, projection.right);
    const double aspect = 1.0 * std::max(size.width, 1) / std::max(size.height, 1);
    projection.halfHeight = halfHeight(camera, space, aspect);
    if (meetsCaptions(space)) {
        const double halfWidth = aspect * projection.halfHeight * camera.zoom;
        projection.focus[0] -= std::max(0.0, space.radius() + space.room() - 0.6 * halfWidth);
        projection.focus[2] += 0.1 * space.halfExtent()[2];
    }
    projection.distance = camera.flat ? 10 : projection.halfHeight / std::tan(viewAngle / 2);
    projection.depth = 4 + norm(camera.shift);
    projection.isParallel = camera.flat;
    return projection;
}

Camera withViewKept(Camera camera, const PictureSpace& from, const PictureSpace& to, PictureSize size) {
    const Projection seen = projectionOf(camera, from, size);
    camera.zoom *=
        projectionOf(camera, to, size).halfHeight * to.modelSize() / (seen.halfHeight * from.modelSize());
    camera.shift =
        camera.shift + to.point(from.modelPoint(seen.focus)) - projectionOf(camera, to, size).focus;
    return camera;
}

}  // namespace sway
