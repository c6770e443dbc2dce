#include <QTemporaryDir>

#include "core/model/text.h"
#include "tests/bench/measure.h"
#include "ui/export/encoder.h"
#include "ui/export/export.h"
#include "ui/export/studio.h"

namespace sway::bench {

void benchExport() {
    const QTemporaryDir folder;
    const Scene scene = tower();
    const ExportOptions options{.file = folder.filePath("clip.mp4").toStdString(), .duration = 4};
    std::vector<std::vector<unsigned char>> frames;
    const double rendering = timeOf([&] {
        Performance performance(scene, options, ExportFormat::Mp4, {});
        Studio studio(performance, options, ExportFormat::Mp4);
        for (std::int64_t frame = 0; frame < performance.frameCount(); ++frame) {
            studio.pose(frame);
            const std::span pixels = studio.draw();
            frames.emplace_back(pixels.begin(), pixels.end());
        }
    });
    const double encoding = timeOf([&] {
        Encoder encoder(options.file, ExportFormat::Mp4, {});
        for (const auto& frame : frames) {
            encoder.addFrame(frame);
        }
        encoder.finish();
    });
    const double ours = timeOf([&] { exportScene(scene, options, {}); });
    print({"120 frames of video", inUnits(ours),
           formatted("rendering {} + encoding {}", inUnits(rendering), inUnits(encoding)),
           formatted("{:.2f}×", ours / (rendering + encoding)), "1×", ours <= rendering + encoding});
}

}  // namespace sway::bench
