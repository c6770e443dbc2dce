#include <CLI/CLI.hpp>

#include <QCoreApplication>
#include <charconv>
#include <csignal>
#include <iostream>

#include "app/command.h"
#include "app/qt_arguments.h"
#include "core/io/pending_file.h"
#include "core/model/text.h"
#include "ui/export/offscreen.h"
#include "ui/export/video.h"

namespace sway {
namespace {

struct ExportOptions {
    std::string file;
    std::string size = "1280x720";
    VideoOptions video;
    bool progress = false;
};

volatile std::sig_atomic_t interrupted = 0;

/// Ctrl-C unwinds the stack instead of killing the process, so that the partial file is removed.
Progress interruptibleProgress(bool print) {
    for (const int signal : {SIGINT, SIGTERM}) {
        (void)std::signal(signal, [](int) { interrupted = 1; });
    }
    return {.listener = [print](const std::string& activity, double fraction) {
        if (interrupted != 0) {
            throw Cancelled();
        }
        if (print) {
            std::cerr << formatted("progress {:.3f} {}\n", fraction, activity);
        }
    }};
}

void parseSize(const std::string& text, VideoFormat& format) {
    constexpr int largest = 4096;
    const std::size_t cross = lowercase(text).find('x');
    const auto side = [](std::string_view digits) {
        int value = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        return error == std::errc() && end == digits.data() + digits.size() ? value : 0;
    };
    format.width = side(text.substr(0, cross));
    format.height = cross == std::string::npos ? 0 : side(text.substr(cross + 1));
    if (std::min(format.width, format.height) < 16 || std::max(format.width, format.height) > largest) {
        throw InputError(formatted("--size {}: expected WIDTHxHEIGHT, such as 1280x720, each from 16 to {}.",
                                   text, largest));
    }
}

void exportScene(ExportOptions options, const Scene& scene, Report& report) {
    parseSize(options.size, options.video.format);
    if (lowercase(std::filesystem::path(options.file).extension().string()) != ".mp4") {
        throw InputError(formatted("-o {}: the extension chooses the format, and this version writes .mp4.",
                                   options.file));
    }
    QtArguments arguments;
    const QCoreApplication application(arguments.count, arguments.values.data());
    restoreNumericLocale();
    const Progress progress = interruptibleProgress(options.progress);
    PendingFile file(options.file);
    Analysis analysis;
    analysis.setScene(scene, progress);
    const Setup setup = report.timed("setup", [&] { return analysis.setup(); });
    requireOffscreenGraphics();
    const VideoSummary video = report.timed("render", [&] {
        return renderVideo(setup, analysis.errorEstimator(), options.video, file.path(), progress);
    });
    file.commit();

    const VideoFormat& format = video.format;
    report.warnings = video.warnings;
    report.json = {{"file", options.file}, {"frames", video.frames}, {"size", {format.width, format.height}}};
    report.text =
        formatted("Wrote {}: {} of {}x{}, {} a second.\n", options.file, counted(video.frames, "frame"),
                  format.width, format.height, format.framesPerSecond);
}

}  // namespace

CommandBody defineExport(CLI::App& command) {
    const auto options = std::make_shared<ExportOptions>();
    command.add_option("-o,--output", options->file, "The file to write (.mp4)")
        ->required()
        ->type_name("FILE");
    command.add_option("--size", options->size, "In pixels")->type_name("WxH")->capture_default_str();
    command.add_option("--fps", options->video.format.framesPerSecond, "Frames per second")
        ->check(CLI::Range(0.1, 240.0))
        ->capture_default_str();
    command
        .add_option("--duration", options->video.duration, "Seconds of clip; by default the scene's duration")
        ->check(CLI::Range(1e-3, 1e6));
    command.add_flag("--progress", options->progress,
                     "Print \"progress FRACTION ACTIVITY\" lines to standard error");
    return [options](const Scene& scene, Report& report) { exportScene(*options, scene, report); };
}

}  // namespace sway
