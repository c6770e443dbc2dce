#pragma once

#include <functional>

#include "core/analysis/setup.h"
#include "ui/export/options.h"

namespace sway {

struct ExportTask;

/// All that the rest of the program knows of an export format. The command's help, the checks of its options
/// and the export dialog follow from it.
struct ExportFormat {
    std::string extension;
    const char* label =
        nullptr;  ///< It names the format in the dialog, which offers only a still without it.
    /// What a model or a file of data holds, which the dialog shows instead of a preview. It is null for
    /// pictures.
    const char* contents = nullptr;
    /// It is set if a file holds one picture, which may be transparent, and names the choice of a single one.
    /// A clip is then written as numbered files.
    const char* stillLabel = nullptr;
    bool isForPrint = false;  ///< It is drawn on white, whatever the theme.
    /// Another program draws a model, so it has a title and a speed, but no size.
    bool isModel = false;
    bool isLive = false;  ///< It holds the equations, and is played back only if they will not do.
    /// A table follows the run, by default at every step, and cannot show a mode or the equilibrium.
    bool isTable = false;
    std::string whyNoReplay;  ///< It is set if the format cannot follow an event log.

    int usualRate = 30;                      ///< in frames a second
    std::vector<int> rates{24, 25, 30, 60};  ///< The dialog offers these.
    PictureSize usualSize{1280, 720};        ///< The dialog starts with it.
    /// If set, it replaces `usualRate` for a run whose length in seconds was not given.
    double (*rateForRun)(const Setup& setup, double speed, double seconds) = nullptr;
    std::string ffmpegOptions;  ///< They are for the output of a video.

    /// If set, it applies the format's own rules: it throws InputError, or adjusts the options and says so.
    void (*check)(ExportOptions& options, Warnings& warnings) = nullptr;
    void (*write)(const ExportTask& task) = nullptr;

    [[nodiscard]] bool isPicture() const { return contents == nullptr; }
    [[nodiscard]] bool isImage() const { return stillLabel != nullptr; }
    [[nodiscard]] bool isData() const { return !isPicture() && !isModel; }
    /// Whether it takes a QGuiApplication to write.
    [[nodiscard]] bool needsFonts() const { return isForPrint || isLive; }
    [[nodiscard]] bool isSequence(const ExportOptions& options) const {
        return isImage() && !options.frame && (options.duration || options.to);
    }
};

// The register of export formats, in the order in which they are offered. These functions are in the
// folder "formats".
#define SWAYLAB_EXPORT_FORMATS(FORMAT) \
    FORMAT(mp4Format)                  \
    FORMAT(webmFormat)                 \
    FORMAT(gifFormat)                  \
    FORMAT(pngFormat)                  \
    FORMAT(svgFormat)                  \
    FORMAT(pdfFormat)                  \
    FORMAT(htmlFormat)                 \
    FORMAT(glbFormat)                  \
    FORMAT(vtkHdfFormat)               \
    FORMAT(csvFormat)                  \
    FORMAT(matFormat)

#define SWAYLAB_DECLARATION(format) ExportFormat format();
SWAYLAB_EXPORT_FORMATS(SWAYLAB_DECLARATION)
#undef SWAYLAB_DECLARATION

const std::vector<ExportFormat>& exportFormats();
/// The format of a file, by its extension. Throws InputError if there is none.
const ExportFormat& exportFormatOf(const std::filesystem::path& file);
/// The extensions of the formats that pass `test`, or of all.
std::vector<std::string> exportExtensions(const std::function<bool(const ExportFormat&)>& test = {});

}  // namespace sway
