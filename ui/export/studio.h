#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "ui/export/offscreen.h"
#include "ui/export/performance.h"
#include "ui/view/truss_view.h"

namespace sway {

/// Draws the frames of a performance off screen.
class Studio {
public:
    Studio(Performance& performance, const ExportOptions& options, ExportFormat format);
    ~Studio();
    Studio(const Studio&) = delete;
    Studio& operator=(const Studio&) = delete;

    /// In order. The inset plots the frames that were posed, drawn or not.
    void pose(std::int64_t frame);

    /// See OffscreenWindow::pixels.
    std::span<const unsigned char> draw();
    void savePng(const std::filesystem::path& file);

private:
    class InsetPlot;

    Performance* performance_;
    const ExportOptions* options_;
    OffscreenWindow offscreen_;
    TrussView view_;
    std::unique_ptr<InsetPlot> inset_;
};

}  // namespace sway
