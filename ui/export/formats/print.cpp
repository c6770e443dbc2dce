#include "ui/export/clip_pictures.h"
#include "ui/painting/picture_painter.h"

namespace sway {
namespace {

void writeForPrint(const ExportTask& task) {
    writeImages(task, [&](const Picture& picture, const std::filesystem::path& file) {
        writeBytes(file, vectorFileOf(picture, task.format.extension));
    });
}

ExportFormat printFormat(const char* extension, const char* label) {
    return {.extension = extension, .stillLabel = label, .isForPrint = true, .write = writeForPrint};
}

}  // namespace

ExportFormat svgFormat() {
    return printFormat(".svg", "SVG picture, for print");
}

ExportFormat pdfFormat() {
    return printFormat(".pdf", "PDF picture, for print");
}

}  // namespace sway
