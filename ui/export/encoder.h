#pragma once

#include <QProcess>
#include <filesystem>
#include <span>

#include "ui/export/options.h"

namespace sway {

struct VideoFormat {
    int width = 1280;
    int height = 720;
    double framesPerSecond = 30;
};

/// ffmpeg, as a separate process, turning raw frames into a video that plays in browsers and slides.
/// Errors are thrown with ffmpeg's own words.
class Encoder {
public:
    Encoder(const std::filesystem::path& file, ExportFormat kind, const VideoFormat& format);
    ~Encoder();
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;

    /// RGBA bytes, from the bottom row up.
    void addFrame(std::span<const unsigned char> pixels);
    void finish();

private:
    [[noreturn]] void fail();

    QProcess ffmpeg_;
};

}  // namespace sway
