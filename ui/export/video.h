#pragma once

#include <filesystem>
#include <optional>

#include "core/study/analysis.h"
#include "ui/export/encoder.h"

namespace sway {

struct VideoOptions {
    VideoFormat format;
    std::optional<double> duration;  ///< s of clip; without it, the scene's duration at its playback speed
};

struct VideoSummary {
    VideoFormat format;  ///< H.264 needs even sides, so an odd one grows by a pixel
    std::int64_t frames = 0;
    Warnings warnings;
};

/// Renders the scene from time 0 into an MP4 file. Frame k shows the exact time k · speed / rate.
VideoSummary renderVideo(const Setup& setup, std::shared_ptr<const ErrorEstimator> estimator,
                         const VideoOptions& options, const std::filesystem::path& file,
                         const Progress& progress);

}  // namespace sway
