#include "ui/window/export_job.h"

#include <utility>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/io/event_log_file.h"
#include "core/io/scene_file.h"
#include "ui/export/formats.h"

namespace sway {
namespace {

QStringList argumentsFor(const ExportOptions& options) {
    QStringList arguments;
    const auto add = [&](bool given, const std::string& argument) {
        if (given) {
            arguments << QString::fromStdString("--" + argument);
        }
    };
    const auto addValue = [&](const char* name, const auto& value) {
        add(value.has_value(), formatted("{}={}", name, value.value_or(0)));
    };
    add(true, "output=" + options.file.string());
    add(true, formatted("size={}x{}", options.size.width, options.size.height));
    add(true, formatted("from={}", options.from));
    add(true, formatted("turntable={}", options.turntable));
    addValue("fps", options.framesPerSecond);
    addValue("duration", options.duration);
    addValue("to", options.to);
    addValue("speed", options.speed);
    addValue("frame", options.frame);
    add(options.title.has_value(),
        "title=" + options.title.value_or("") + " ");  // An empty one would not parse.
    add(options.shownResult.kind == ShownResult::Kind::Mode,
        formatted("mode={}", options.shownResult.index + 1));
    add(options.shownResult.kind == ShownResult::Kind::Buckling,
        formatted("buckling={}", options.shownResult.index + 1));
    add(options.shownResult.kind == ShownResult::Kind::Static, "static");
    add(options.theme == Theme::Light, "theme=light");
    add(options.inset, "inset");
    add(options.transparent, "transparent");
    return arguments;
}

}  // namespace

ExportJob::ExportJob(QString program) : program_(std::move(program)) {
    child_.setReadChannel(QProcess::StandardError);
#ifdef Q_OS_UNIX
    child_.setChildProcessModifier(yieldToTheRenderer);
    child_.setUnixProcessParameters(QProcess::UnixProcessFlag::UseVFork);  // a fork would stall the window
#endif
    connect(&child_, &QProcess::readyReadStandardError, this, &ExportJob::readProgress);
    connect(&child_, &QProcess::finished, this, [this](int status, QProcess::ExitStatus how) {
        readProgress();
        folder_.reset();
        if (how == QProcess::NormalExit && status == 0) {
            emit finished(false, "Saved " + file_);
        } else if (cancelled_) {
            emit finished(false, "The export was cancelled, and no file was written.");
        } else {
            emit finished(true, "Nothing was written: " +
                                    (complaint_.isEmpty() ? "the exporter crashed." : complaint_.trimmed()));
        }
    });
    connect(&child_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            emit finished(true, QString("Nothing was written: %1 could not be started.").arg(program_));
        }
    });
}

ExportJob::~ExportJob() {
    child_.disconnect();
    cancel();
    child_.waitForFinished(10'000);  // for it to remove its partial file
}

void ExportJob::start(Scene scene, const ExportOptions& options) {
    scene.view.captions = options.captions.value_or(scene.view.captions);
    file_ = QString::fromStdString(exportFormatOf(options.file).isSequence(options)
                                       ? numbered(options.file, 0).string() + " and the frames after it"
                                       : options.file.string());
    complaint_.clear();
    cancelled_ = false;
    folder_ = std::make_unique<QTemporaryDir>();
    QStringList arguments =
        QStringList{"export", folder_->filePath("scene.json"), "--progress"} + argumentsFor(options);
    try {
        saveScene(scene, folder_->filePath("scene.json").toStdString());
        if (!options.events.empty()) {
            saveEventLog(options.events, scene, folder_->filePath("take.json").toStdString());
            arguments << "--replay=" + folder_->filePath("take.json");
        }
    } catch (const std::exception& error) {
        emit finished(true, QString("Nothing was written: ") + error.what());
        return;
    }
    emit progressed("Starting the export", -1);
    child_.start(program_, arguments);
}

void ExportJob::cancel() {
    cancelled_ = true;
#ifdef Q_OS_WIN
    child_.kill();  // a console program there takes no request to end
#else
    child_.terminate();
#endif
}

void ExportJob::abandon() {
    const QSignalBlocker blocker(this);
    child_.kill();
    child_.waitForFinished();
}

void ExportJob::readProgress() {
    while (child_.canReadLine()) {
        const QString line = QString::fromUtf8(child_.readLine()).trimmed();
        if (line.startsWith("progress ")) {
            emit progressed(line.section(' ', 2), line.section(' ', 1, 1).toDouble());
        } else if (line.startsWith("swaylab: ") || !complaint_.isEmpty()) {
            complaint_ += line.section("swaylab: ", -1).remove(folder_->filePath("scene.json") + ": ") + " ";
        }
    }
}

}  // namespace sway
