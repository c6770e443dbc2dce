#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

#include "core/base/text.h"
#include "tests/bench/measure.h"
#include "ui/export/offscreen.h"
#include "ui/export/video.h"

namespace sway::bench {

void benchExport() {
    const QTemporaryDir folder;
    const Scene scene = tower();
    const ExportOptions options{.file = folder.filePath("clip.mp4").toStdString(), .duration = 4};
    const ExportFormat& format = exportFormatOf(options.file);
    std::vector<std::vector<unsigned char>> frames;
    const double rendering = timeOf([&] {
        ExportTimeline timeline(scene, options, format, {});
        OffscreenRenderer renderer(options.size);
        ClipPictures pictures(timeline, options);
        for (std::int64_t frame = 0; frame < timeline.frameCount(); ++frame) {
            const std::span pixels = renderer.render(pictures.at(frame));
            frames.emplace_back(pixels.begin(), pixels.end());
        }
    });
    const double encoding = timeOf([&] {
        Encoder encoder(options.file, format, options.size, format.usualRate);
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

void benchTable() {
    const QTemporaryDir folder;
    const auto timer = [](const QStringList& arguments) {
        return [=] {
            QProcess program;
            const double seconds = timeOf([&] {
                program.start(SWAYLAB_PROGRAM, arguments + QStringList{"--set", "time.step=0.001", "--set",
                                                                       "time.duration=1000"});
                program.waitForFinished(-1);
            });
            if (program.exitCode() != 0) {
                throw std::runtime_error(program.readAllStandardError().toStdString());
            }
            return seconds;
        };
    };
    const QString file = folder.filePath("run.csv");
    for (const char* example : {"a-frame", "bridge"}) {
        const auto exported = [&] {
            QFile::remove(file);
            return timer({"export", example, "--output", file})();
        };
        const auto [ours, simulated] = inTurn(exported, timer({"simulate", example, "--probe", "3"}), 5);
        print({formatted("CSV of a million steps of `{}`", example),
               formatted("{}, {} MB", inUnits(ours), QFileInfo(file).size() / 1'000'000),
               "`simulate`: " + inUnits(simulated), formatted("{:.2f}×", ours / simulated), "2×",
               ours <= 2 * simulated});
    }
}

}  // namespace sway::bench
