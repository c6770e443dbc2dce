#include "ui/window/video_job.h"

#include <utility>

#include "core/io/scene_file.h"

namespace sway {

VideoJob::VideoJob(QString program) : program_(std::move(program)) {
    child_.setReadChannel(QProcess::StandardError);
    connect(&child_, &QProcess::readyReadStandardError, this, &VideoJob::readProgress);
    connect(&child_, &QProcess::finished, this, [this](int status, QProcess::ExitStatus how) {
        folder_.reset();
        if (how == QProcess::NormalExit && status == 0) {
            emit finished(false, "Saved the video as " + file_);
        } else if (cancelled_) {
            emit finished(false, "The export was cancelled, and no file was written.");
        } else {
            emit finished(true, "No video was written: " +
                                    (complaint_.isEmpty() ? "the exporter crashed." : complaint_.trimmed()));
        }
    });
    connect(&child_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            emit finished(true, QString("No video was written: %1 could not be started.").arg(program_));
        }
    });
}

VideoJob::~VideoJob() {
    child_.disconnect();
    cancel();
    child_.waitForFinished(10'000);  // for it to remove its partial file
}

void VideoJob::start(const Scene& scene, const VideoOptions& options, const QString& file) {
    file_ = file;
    complaint_.clear();
    cancelled_ = false;
    folder_ = std::make_unique<QTemporaryDir>();
    const QString scenePath =
        folder_->filePath(QString::fromStdString(scene.model->name) + ".json");  // the name is the title
    try {
        saveScene(scene, scenePath.toStdString());
    } catch (const std::exception& error) {
        emit finished(true, QString("No video was written: ") + error.what());
        return;
    }
    const VideoFormat& format = options.format;
    QStringList arguments{"export",
                          scenePath,
                          "--progress",
                          "--output=" + file,
                          QString("--size=%1x%2").arg(format.width).arg(format.height),
                          QString("--fps=%1").arg(format.framesPerSecond)};
    if (options.duration) {
        arguments << QString("--duration=%1").arg(*options.duration);
    }
    emit progressed("Starting the export", -1);
    child_.start(program_, arguments);
}

void VideoJob::cancel() {
    cancelled_ = true;
    child_.terminate();
}

void VideoJob::readProgress() {
    while (child_.canReadLine()) {
        const QString line = QString::fromUtf8(child_.readLine()).trimmed();
        if (line.startsWith("progress ")) {
            emit progressed(line.section(' ', 2), line.section(' ', 1, 1).toDouble());
        } else if (line.startsWith("swaylab: ") || !complaint_.isEmpty()) {
            complaint_ += line.section("swaylab: ", -1) + " ";
        }
    }
}

}  // namespace sway
