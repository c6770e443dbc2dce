#pragma once

#include "ui/export/timeline.h"

namespace sway {

/// What a format's writer is given.
struct ExportTask {
    const ExportFormat& format;
    const ExportOptions& options;
    ExportTimeline& timeline;
    /// Where to write. It then takes the place of options.file, unless the writer has listed files of its own
    /// in the summary.
    std::filesystem::path file;
    ExportSummary& summary;
};

/// Fills a file that a writer was given.
void writeBytes(const std::filesystem::path& file, std::string_view bytes);

/// Needs a QCoreApplication, or what ExportFormat::needsFonts() says, and no display. If it throws, it has
/// left no file and harmed none.
ExportSummary exportScene(Scene scene, ExportOptions options, const Progress& progress);

}  // namespace sway
