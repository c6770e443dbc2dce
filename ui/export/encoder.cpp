#include "ui/export/encoder.h"

#include <QFileInfo>
#include <stdexcept>

#include "core/model/text.h"

namespace sway {
namespace {

/// The user's choice, else the one that Swaylab was built beside, else whichever is on the PATH.
QString findFfmpeg() {
    const QString built = SWAYLAB_BUILT_FFMPEG;
    return qEnvironmentVariable("SWAYLAB_FFMPEG", QFileInfo::exists(built) ? built : "ffmpeg");
}

}  // namespace

Encoder::Encoder(const std::filesystem::path& file, const VideoFormat& format) {
    const std::string options = formatted(
        "-hide_banner -loglevel error -y -f rawvideo -pixel_format rgba -video_size {}x{} -framerate {} -i "
        "pipe:0 "
        "-vf vflip,scale=out_color_matrix=bt709,format=yuv420p -c:v libx264 -preset veryfast -crf 18 "
        "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -movflags +faststart -f mp4",
        format.width, format.height, format.framesPerSecond);
    QStringList arguments = QString::fromStdString(options).split(' ');
    arguments << "file:" + QString::fromStdString(
                               file.string());  // so that no name is taken for an option or a URL
    ffmpeg_.start(findFfmpeg(), arguments);
    if (!ffmpeg_.waitForStarted()) {
        throw std::runtime_error(
            formatted("ffmpeg could not be started ({}). Install it, or set SWAYLAB_FFMPEG to its path.",
                      findFfmpeg().toStdString()));
    }
}

Encoder::~Encoder() {
    ffmpeg_.kill();
    ffmpeg_.waitForFinished();
}

void Encoder::addFrame(std::span<const unsigned char> pixels) {
    ffmpeg_.write(reinterpret_cast<const char*>(pixels.data()), std::ssize(pixels));
    while (ffmpeg_.bytesToWrite() > 0) {
        if (!ffmpeg_.waitForBytesWritten(-1)) {
            fail();
        }
    }
    if (ffmpeg_.state() != QProcess::Running) {
        fail();
    }
}

void Encoder::finish() {
    ffmpeg_.closeWriteChannel();
    if (!ffmpeg_.waitForFinished(-1) || ffmpeg_.exitStatus() != QProcess::NormalExit ||
        ffmpeg_.exitCode() != 0) {
        fail();
    }
}

void Encoder::fail() {
    ffmpeg_.waitForFinished(2000);
    const std::string said = ffmpeg_.readAllStandardError().trimmed().toStdString();
    throw std::runtime_error(formatted("ffmpeg stopped: {}", said.empty() ? "it gave no reason." : said));
}

}  // namespace sway
