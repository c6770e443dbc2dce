#include <CLI/CLI.hpp>

#include <QGuiApplication>
#include <csignal>
#include <iostream>

#include "app/command.h"
#include "app/qt_arguments.h"
#include "core/analysis/setup.h"
#include "core/base/text.h"
#include "core/io/event_log_file.h"
#include "core/model/node_sets.h"
#include "ui/export/export.h"
#include "ui/painting/vector_file.h"

namespace sway {
namespace {

struct ExportArguments {
    ExportOptions options;
    std::string size = "1280x720";
    std::optional<std::string> theme;
    bool noTitle = false;
    bool noColourBar = false;
    bool noNotes = false;
    bool diagnostics = false;
    std::string replay;
    std::vector<std::string> probes;
    std::optional<int> mode;
    std::optional<int> buckling;
    bool isStatic = false;
    bool progress = false;
};

volatile std::sig_atomic_t interrupted = 0;

/// Ctrl-C unwinds the stack instead of killing the process, so that the partial file is removed.
Progress interruptibleProgress(bool print) {
    onStopRequest([](int) { interrupted = 1; });
    return {.listener = [print](const std::string& activity, double fraction) {
        if (interrupted != 0) {
            throw Cancelled();
        }
        if (print) {
            std::cerr << formatted("progress {:.3f} {}\n", fraction, activity);
        }
    }};
}

void setSize(const std::string& text, ExportOptions& options) {
    const QSize size = parseSize(QString::fromStdString(text));
    options.size = {size.width(), size.height()};
    if (!options.hasValidSize()) {
        throw InputError(formatted(
            "--size {}: expected WIDTHxHEIGHT, such as 1280x720 or 160x90mm, each from {} to {} pixels.",
            text, ExportOptions::smallestSide, ExportOptions::largestSide));
    }
}

void runExport(const ExportArguments& given, Scene scene, Report& report) {
    ExportOptions options = given.options;
    setSize(given.size, options);
    if (given.theme) {
        options.theme = given.theme == "light" ? Theme::Light : Theme::Dark;
    }
    const ShownCaptions& shown = scene.view.captions;
    options.captions = {shown.title && !given.noTitle, shown.colourBar && !given.noColourBar,
                        shown.notes && !given.noNotes, shown.diagnostics || given.diagnostics};
    if (given.mode) {
        options.shownResult = {.kind = ShownResult::Kind::Mode, .index = *given.mode - 1};
    } else if (given.buckling) {
        options.shownResult = {.kind = ShownResult::Kind::Buckling, .index = *given.buckling - 1};
    } else if (given.isStatic) {
        options.shownResult.kind = ShownResult::Kind::Static;
    }
    if (options.title) {
        options.title =
            QString::fromStdString(*options.title).simplified().left(200).toStdString();  // and valid UTF-8
    }
    if (!given.probes.empty()) {
        scene.view.probedNodes =
            at("--probe", [&] { return parseNodeRanges(scene.truss(), joined(given.probes, " ")); });
    }
    if (!given.replay.empty()) {
        options.events = report.timed("read", [&] { return readEventLog(given.replay, scene); });
    }
    QtArguments arguments;
    qputenv("QT_QPA_PLATFORM", "offscreen");  // It has fonts, and needs no display.
    const std::unique_ptr<QCoreApplication> application =
        exportFormatOf(options.file).needsFonts()
            ? std::make_unique<QGuiApplication>(arguments.count, arguments.values.data())
            : std::make_unique<QCoreApplication>(arguments.count, arguments.values.data());
    restoreNumericLocale();
    const ExportSummary written = report.timed(
        "export", [&] { return exportScene(scene, options, interruptibleProgress(given.progress)); });

    report.warnings = written.warnings;
    report.json = {{"file", written.files.front()}, {"files", written.files}, {"frames", written.frames}};
    report.text = "Wrote " + written.files.front().string() +
                  (written.files.size() > 1 ? " to " + written.files.back().filename().string() : "");
    if (const auto [width, height] = written.size; exportFormatOf(options.file).isPicture()) {
        report.json["size"] = {width, height};
        report.text += formatted(": {} of {}x{}.\n", counted(written.frames, "frame"), width, height);
    } else if (exportFormatOf(options.file).isModel) {
        report.text +=
            formatted(": {} MB.\n", formatNumber(1e-6 * static_cast<double>(file_size(options.file)), 2));
    } else {
        report.text += formatted(": {}.\n", counted(written.frames, "instant"));
    }
}

/// The names of the formats that pass `test`, such as "CSV and MAT".
std::string formatNames(const std::function<bool(const ExportFormat&)>& test, const char* separator) {
    std::vector<std::string> names = exportExtensions(test);
    std::ranges::transform(names, names.begin(),
                           [](const std::string& name) { return uppercase(name.substr(1)); });
    return joined(names, separator);
}

std::string describeUsualRates() {
    std::string text = std::to_string(ExportFormat{}.usualRate);
    for (const ExportFormat& format : exportFormats()) {
        if (format.usualRate != ExportFormat{}.usualRate) {
            text += formatted(", or {} for a {}", format.usualRate, uppercase(format.extension.substr(1)));
        }
    }
    return formatted("{}; for {}, every step", text, formatNames(&ExportFormat::isTable, " and "));
}

void addTimeOptions(CLI::App& command, ExportArguments& given) {
    ExportOptions& options = given.options;
    command.add_option("--fps", options.framesPerSecond, "Frames a second: " + describeUsualRates())
        ->check(within(1e-3, 1e9));
    CLI::Option* duration =
        command
            .add_option("--duration", options.duration, "Seconds of clip; by default the scene's duration")
            ->check(within(1e-9, 1e9));
    command.add_option("--from", options.from, "The simulated time to start at")->check(within(0.0, 1e12));
    command.add_option("--to", options.to, "The simulated time to end at")
        ->check(within(0.0, 1e12))
        ->excludes(duration);
    command.add_option("--speed", options.speed, "Simulated time per second of clip")
        ->check(within(1e-12, 1e12));
    command
        .add_option(
            "--frame", options.frame,
            "Write only this frame of the clip, from 0, as a " + formatNames(&ExportFormat::isImage, " or "))
        ->check(within(0, 1'000'000));
    command.add_option("--replay", given.replay, "A take: edits and gusts, each at its time")
        ->type_name("FILE");
    CLI::Option* mode =
        command.add_option("--mode", given.mode, "Show this mode instead of the run, as a seamless loop")
            ->check(within(1, 1'000'000));
    CLI::Option* buckling =
        command.add_option("--buckling", given.buckling, "The same for a mode of buckling")
            ->check(within(1, shownBucklingModes))
            ->excludes(mode);
    command.add_flag("--static", given.isStatic, "Show the equilibrium instead of the run")
        ->excludes(mode, buckling);
}

}  // namespace

CommandBody defineExport(CLI::App& command) {
    const auto given = std::make_shared<ExportArguments>();
    ExportOptions& options = given->options;
    command.add_option("-o,--output", options.file, "The file to write: " + joined(exportExtensions(), " "))
        ->required()
        ->type_name("FILE");
    command.add_option("--size", given->size, "In pixels, or as 160x90mm at 96 to the inch")
        ->type_name("WxH")
        ->capture_default_str();
    addTimeOptions(command, *given);
    command.add_option("--turntable", options.turntable, "Degrees that the camera circles during the clip")
        ->check(within(-36e3, 36e3));
    command.add_option("--title", options.title, "Instead of the model's name");
    command.add_option("--theme", given->theme)->check(CLI::IsMember({"dark", "light"}));
    command.add_flag("--inset", options.inset, "Plot the first probe in the picture");
    command.add_flag("--transparent", options.transparent,
                     formatted("Leave a {}'s background out", formatNames(&ExportFormat::isImage, " or ")));
    command.add_flag("--plain", options.plain, "Leave the captions and the colour bar out");
    command.add_flag("--no-title", given->noTitle, "Leave only the title out");
    command.add_flag("--no-colour-bar", given->noColourBar, "Leave only the colour bar out");
    command.add_flag("--no-notes", given->noNotes, "Leave only the time, the scales and the cautions out");
    command.add_flag("--diagnostics", given->diagnostics,
                     "Add the basis, its error and the balance of forces");
    command
        .add_option("--probe", given->probes, "Nodes for the inset and the CSV table, instead of the scene's")
        ->type_name("NODE");
    command.add_flag("--progress", given->progress,
                     "Print \"progress FRACTION ACTIVITY\" lines to standard error");
    return [given](const Scene& scene, Report& report) { runExport(*given, scene, report); };
}

}  // namespace sway
