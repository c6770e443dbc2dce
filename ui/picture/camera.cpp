#include "ui/picture/camera.h"

#include <algorithm>

#include "core/model/beams.h"
#include "core/model/drawing.h"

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

PictureSpace spaceToFrame(const Scene& scene) {
    const Truss& truss = scene.unedited()->truss;
    if (scene.view.grid) {
        return PictureSpace::ofSheet(truss.dimension(), sheetOf(scene));
    }
    const Box bounds =
        truss.nodeCount() == 0 ? truss.bounds() : boundsWithBodies(truss, scene.bodies, scene.joints);
    return {truss.dimension(), bounds.size() > 0 ? bounds : sheetOf(scene)};
}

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

Camera cameraBetween(const Camera& from, const Camera& to, double part) {
    const double left = 1 - part;
    return {to.azimuth + left * std::remainder(from.azimuth - to.azimuth, 360),
            to.elevation + left * (from.elevation - to.elevation),
            to.zoom * std::pow(from.zoom / to.zoom, left), to.shift + left * (from.shift - to.shift),
            to.flat};
}

Camera turned(Camera camera, double degrees, double part, const Vec3& sway) {
    constexpr double lingering = 0.45;
    constexpr double highest = 38;  // degrees
    const double level = std::hypot(sway[0], sway[1]);
    if (degrees == 0 || level <= std::abs(sway[2])) {
        camera.azimuth += part * degrees;
        return camera;
    }
    // The angle a is zero where the sway runs across the picture. Time goes as a + (lingering / 2) sin 2a.
    const double across = std::atan2(sway[1], sway[0]);
    const double start = radians(camera.azimuth) - across;
    const auto timeAt = [](double angle) { return angle + lingering / 2 * std::sin(2 * angle); };
    const double time = std::lerp(timeAt(start), timeAt(start + radians(degrees)), part);
    double angle = time;
    for (int iteration = 0; iteration < 40; ++iteration) {
        angle += time - timeAt(angle);
    }
    camera.azimuth += (angle - start) / radians(1);
    const double endOn = std::max(0.0, std::pow(std::sin(angle), 2) - std::pow(std::sin(start), 2));
    camera.elevation += endOn * std::max(0.0, highest - camera.elevation);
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
