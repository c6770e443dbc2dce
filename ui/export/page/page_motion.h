#pragma once

#include "core/analysis/analysis.h"
#include "ui/export/page/page_arrays.h"
#include "ui/export/timeline.h"

namespace sway {

/// Makes `MotionData` of ui/export/player/data.ts: a structure, its shapes and colours, and what moves it.
struct MotionWriter {
    PageArrays& arrays;
    PictureSpace space;
    Display display;
    Theme theme = Theme::Dark;
    int usualNode = 0;  ///< It is plotted if the scene has no probe.

    /// The player integrates it. `setup` is that of the analysis's scene, which this may replace.
    [[nodiscard]] Json live(const Setup& setup, Analysis& analysis) const;

    /// The player plays these frames back, and gives `reason` for that. A run that blows up ends there.
    [[nodiscard]] Json recorded(ExportTimeline& timeline, const EventLog& events, const std::string& reason,
                                Warnings& warnings) const;
};

}  // namespace sway
