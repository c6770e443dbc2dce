#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>

#include "core/base/text.h"
#include "core/model/event_log.h"
#include "ui/picture/palette.h"

namespace sway {

/// A frame's file in a sequence of pictures.
inline std::filesystem::path numbered(const std::filesystem::path& file, std::int64_t frame) {
    return file.parent_path() /
           formatted("{}_{:04}{}", file.stem().string(), frame, file.extension().string());
}

/// What to export, and how. What is unset has a default that suits the format.
struct ExportOptions {
    static constexpr int smallestSide = 16, largestSide = 4096;

    std::filesystem::path file;
    PictureSize size{1280, 720};
    std::optional<double> framesPerSecond;
    std::optional<double> duration;  ///< s of clip
    double from = 0;                 ///< in simulated time
    std::optional<double> to;
    std::optional<double> speed;        ///< simulated time per second of clip
    std::optional<std::int64_t> frame;  ///< the only one to write, from 0
    double turntable = 0;               ///< degrees that the camera circles during the clip
    ShownResult shownResult;
    std::optional<std::string> title;
    std::optional<Theme> theme;
    bool inset = false;
    bool transparent = false;
    bool plain = false;                     ///< no captions
    std::optional<ShownCaptions> captions;  ///< If they are set, they replace the scene's.
    EventLog events;

    [[nodiscard]] bool hasValidSize() const {
        return std::min(size.width, size.height) >= smallestSide &&
               std::max(size.width, size.height) <= largestSide;
    }
};

/// What an export wrote.
struct ExportSummary {
    std::vector<std::filesystem::path> files;
    std::int64_t frames = 0;  ///< or rows
    PictureSize size;         ///< The format may have adjusted it. Data makes no use of it.
    Warnings warnings;
};

}  // namespace sway
