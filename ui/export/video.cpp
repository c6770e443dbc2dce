#include "ui/export/video.h"

#include <algorithm>
#include <cmath>

#include "core/model/text.h"
#include "core/study/statics.h"
#include "ui/export/offscreen.h"
#include "ui/view/truss_view.h"

namespace sway {

VideoSummary renderVideo(const Setup& setup, std::shared_ptr<const ErrorEstimator> estimator,
                         const VideoOptions& options, const std::filesystem::path& file,
                         const Progress& progress) {
    constexpr std::int64_t mostFrames = 1'000'000;
    const Scene& scene = setup.scene;
    const Display display = displayFor(scene.view, fitTo(setup, progress), &setup);
    VideoSummary summary{.format = options.format, .warnings = setup.warnings};
    VideoFormat& format = summary.format;
    if (format.width % 2 != 0 || format.height % 2 != 0) {
        format.width += format.width % 2;
        format.height += format.height % 2;
        summary.warnings.push_back(
            formatted("H.264 needs even sides, so the video is {}x{}.", format.width, format.height));
    }
    const double frames = format.framesPerSecond * options.duration.value_or(setup.duration / display.speed);
    if (frames > mostFrames) {
        throw InputError(
            formatted("the clip would have {} frames, and the limit is {}; give a shorter --duration.",
                      formatNumber(frames), counted(mostFrames, "frame")));
    }
    summary.frames = std::max<std::int64_t>(1, std::llround(frames));

    Encoder encoder(file, format);
    OffscreenWindow offscreen(format.width, format.height);
    TrussView view(offscreen.window());
    view.setModel(scene.model);
    view.setStructure(*setup.structure);
    LiveRun run(std::make_shared<Setup>(setup));
    run.setEstimator(std::move(estimator));
    view.setSetup(run.setup());
    view.setProbes(scene.view);
    view.setDisplay(display);
    view.setCamera(scene.view.camera.value_or(defaultCamera(scene.truss())));

    double largest = 0;
    for (std::int64_t index = 0; index < summary.frames; ++index) {
        progress.report("Rendering the video",
                        static_cast<double>(index) / static_cast<double>(summary.frames));
        run.advanceTo(static_cast<double>(index) * display.speed / format.framesPerSecond);
        Picture picture = run.picture();
        largest = std::max(largest, picture.frame.largestDisplacement);
        view.setPicture(std::move(picture));
        view.render();
        encoder.addFrame(offscreen.pixels());
    }
    encoder.finish();
    if (const auto warning = largeDisplacementWarning(scene.truss(), largest)) {
        summary.warnings.push_back(*warning);
    }
    return summary;
}

}  // namespace sway
