#include "ui/picture/earthquake.h"

#include "core/assembly/signal.h"
#include "core/model/defaults.h"
#include "ui/picture/symbols.h"

namespace sway {

ShownEarthquake::ShownEarthquake(const Scene& scene, const Load& load) : load_(load), motion_(load) {
    constexpr int columns = 210;
    constexpr int samplesPerColumn = 40;
    const bool isInG = !isClassroom(scene);
    const double size =
        norm(motion_.acceleration()) / (isInG ? usual<GravityLoad>(unitsOf(scene)).acceleration : 1);
    const double peak = size * peakOf(load.signal);
    const double end = peak > 0 ? roundUpNicely(0.999 * peak) : 1;
    accelerogram_ = {.title = isInG ? "Ground acceleration (g)" : "Ground acceleration",
                     .times = {0, motion_.span() > 0 ? motion_.span() : 1},
                     .range = {-end, end}};
    // Each column keeps its lowest and its highest sample, so that no peak is lost.
    for (int column = 0; column < columns; ++column) {
        const auto samples = transformed(allIndices(samplesPerColumn), [&](int sample) {
            const double time = motion_.span() * (column + 1.0 * sample / samplesPerColumn) / columns;
            return std::array{time, size * valueAt(load.signal, time)};
        });
        const auto [low, high] =
            std::ranges::minmax(samples, {}, [](const auto& sample) { return sample[1]; });
        accelerogram_.points.insert(accelerogram_.points.end(), {std::min(low, high), std::max(low, high)});
    }
}

double ShownEarthquake::magnification(const PictureSpace& space, double scale) const {
    constexpr double furthest = 0.05;  // of the model's size
    const double peak = motion_.largestDisplacement();
    return peak > 0 ? std::min(scale, roundDown125(furthest * space.modelSize() / peak)) : scale;
}

Vec3 ShownEarthquake::shiftAt(const PictureSpace& space, double scale, double time) const {
    return magnification(space, scale) * space.vector(motion_.displacementAt(time));
}

Inset ShownEarthquake::accelerogramAt(double time) const {
    Inset inset = accelerogram_;
    inset.cursor = load_.signal.type == Signal::Type::Sine ? std::fmod(time, inset.times[1]) : time;
    return inset;
}

Layer ShownEarthquake::layerAt(const PictureContext& context, double time) const {
    const PictureSpace& space = context.space;
    const double pixel = context.onePixel();
    LayerBuilder layer;
    Vec3 foot{0, 0, groundLevel(context)};
    if (space.isPlane()) {
        // It has marks, without which a level line would not be seen to move.
        const double half = space.halfExtent()[0] + 0.2;
        const int marks = static_cast<int>(2 * half / (26 * pixel)) + 1;
        const auto placeOf = [&](double part, double depth) {
            return Vec3{(2 * part - 1) * half, 0.3, -space.halfExtent()[2] - depth * pixel};
        };
        for (int mark = 0; mark < marks; ++mark) {
            const double from = 1.0 * mark / marks;
            const double to = (mark + 1.0) / marks;
            layer.addPolygon({placeOf(from, 0), placeOf(to, 0), placeOf(to, 30), placeOf(from, 30)},
                             context.palette.grid, mark % 2 == 0 ? 0.55 : 0.3);
        }
        foot = placeOf(0.5, 18) - Vec3{0, 0.5};
    }
    const double size = norm(motion_.acceleration()) * peakOf(load_.signal);
    if (size > 0) {
        const Vec3 arrow =
            (130 * pixel * valueAt(load_.signal, time) / size) * space.direction(motion_.acceleration());
        layer.addArrow(foot, foot + arrow, 18 * pixel, context.palette.force);
    }
    return layer.finish(4 * context.pixel);
}

}  // namespace sway
