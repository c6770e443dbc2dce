#include "ui/export/export.h"

#include <QList>
#include <QString>
#include <algorithm>
#include <fstream>

#include "core/base/text.h"
#include "core/io/own_files.h"
#include "core/io/pending_file.h"
#include "core/io/text_file.h"

namespace sway {
namespace {

Warnings checkOptions(ExportOptions& options, const ExportFormat& format) {
    const std::string images = joined(exportExtensions(&ExportFormat::isImage));
    const std::string data =
        joined(exportExtensions([](const auto& one) { return !one.isPicture() && !one.isTable; }));
    const bool showsShape = options.shownResult.kind != ShownResult::Kind::Run;
    for (const auto& [fault, cause] :
         {std::pair{(options.transparent || options.frame) && !format.isImage(),
                    "--transparent and --frame are for " + images + "."},
          {options.inset && format.isImage() && !options.frame && !format.isSequence(options),
           "--inset needs a clip; for one picture of it, add --frame."},
          {showsShape && format.isTable,
           "--mode, --buckling and --static are for pictures and " + data + "."},
          {showsShape && (options.inset || !options.events.empty()),
           "--inset and --replay are for the run, not for --mode, --buckling or --static."},
          {!format.whyNoReplay.empty() && !options.events.empty(),
           format.whyNoReplay + ", so it cannot follow --replay."}}) {
        if (fault) {
            throw InputError(cause);
        }
    }
    Warnings warnings;
    if (format.check != nullptr) {
        format.check(options, warnings);
    }
    if (const bool isOfPictures = options.inset || options.plain || options.turntable != 0;
        format.isData() && (options.title || isOfPictures)) {
        warnings.emplace_back("--title, --inset, --plain and --turntable have no effect on data.");
    } else if (format.isModel && isOfPictures) {
        warnings.push_back(
            formatted("--inset, --plain and --turntable have no effect on {}.", format.extension));
    }
    if (format.isForPrint && std::exchange(options.theme, Theme::Light) == Theme::Dark) {
        warnings.push_back(formatted("{} is always drawn on white, for print.", format.extension));
    }
    return warnings;
}

/// Whether the fonts of the pictures have the letters of `text`.
bool canBeDrawn(const std::string& text) {
    return std::ranges::all_of(QString::fromStdString(text).toUcs4(), [](char32_t letter) {
        const QChar::Script script = QChar::script(letter);
        return script == QChar::Script_Common || script == QChar::Script_Inherited ||
               script == QChar::Script_Latin || script == QChar::Script_Greek ||
               script == QChar::Script_Cyrillic;
    });
}

}  // namespace

const std::vector<ExportFormat>& exportFormats() {
#define SWAYLAB_ENTRY(format) format(),
    static const std::vector<ExportFormat> all{SWAYLAB_EXPORT_FORMATS(SWAYLAB_ENTRY)};
#undef SWAYLAB_ENTRY
    return all;
}

const ExportFormat& exportFormatOf(const std::filesystem::path& file) {
    const auto found = std::ranges::find(exportFormats(), extensionOf(file), &ExportFormat::extension);
    if (found == exportFormats().end()) {
        throw InputError(formatted("{}: the extension chooses the format, and must be one of {}.",
                                   file.string(), joined(exportExtensions(), " ")));
    }
    return *found;
}

std::vector<std::string> exportExtensions(const std::function<bool(const ExportFormat&)>& test) {
    std::vector<std::string> extensions;
    for (const ExportFormat& format : exportFormats()) {
        if (!test || test(format)) {
            extensions.push_back(format.extension);
        }
    }
    return extensions;
}

void writeBytes(const std::filesystem::path& file, std::string_view bytes) {
    std::ofstream out(file, std::ios::binary);
    out << bytes;
    out.close();
    if (!out) {
        throw std::runtime_error("the file cannot be written; the disk may be full.");
    }
}

ExportSummary exportScene(Scene scene, ExportOptions options, const Progress& progress) {
    const ExportFormat& format = exportFormatOf(options.file);
    const Warnings remarks = checkOptions(options, format);
    scene.view.captions = options.captions.value_or(scene.view.captions);
    refuseOwnFiles(scene, {options.file});
    PendingFile file(options.file);
    ExportTimeline timeline(scene, options, format, progress);
    ExportSummary summary{.frames = timeline.frameCount(), .size = options.size};
    format.write({format, options, timeline, file.path(), summary});
    if (summary.files.empty()) {
        progress.report("Writing", 1);  // This is the last chance to cancel.
        file.commit();
        summary.files = {options.file};
    }
    append(summary.warnings, timeline.warnings());
    append(summary.warnings, remarks);
    if (format.isPicture() && !canBeDrawn(options.title.value_or(options.plain ? "" : scene.model->name))) {
        summary.warnings.emplace_back(
            "The title may not be shown whole: pictures have Latin, Greek and Cyrillic letters. Set another "
            "--title.");
    }
    return summary;
}

}  // namespace sway
