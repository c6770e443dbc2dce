#include "ui/window/recovery.h"

#include <QDateTime>
#include <QFileInfo>
#include <QStandardPaths>
#include <QUuid>

#include "core/io/pending_file.h"
#include "core/io/scene_file.h"
#include "core/io/text_file.h"

namespace sway {
namespace {

constexpr const char* copyName = "unsaved.json";
constexpr const char* originName = "origin.txt";  // the scene's name, and on the next line its file

QDir recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

}  // namespace

Recovery::Recovery(Session& session, Banners& banners)
    : session_(&session),
      banners_(&banners),
      folder_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128))),
      lock_(folder_.path() + ".lock") {
    recoveryFolder().mkpath(".");
    lock_.tryLock();
    delay_.setSingleShot(true);
    delay_.setInterval(1000);
    connect(&delay_, &QTimer::timeout, this, &Recovery::keepCopy);
    const auto soon = [this] {
        if (!delay_.isActive()) {
            delay_.start();
        }
    };
    connect(&session.document(), &Document::changed, this, soon);
    connect(&session.document().history(), &QUndoStack::cleanChanged, this, soon);
    offerAbandoned();
}

Recovery::~Recovery() {
    writer_.reset();
    folder_.removeRecursively();
}

void Recovery::keepCopy() {
    Document& document = session_->document();
    if (!document.hasUnsavedChanges()) {
        writer_->submit(
            [folder = folder_.path()](const std::stop_token&) { QDir(folder).removeRecursively(); });
    }
    if (document.history().isClean()) {
        return;  // any copy is of a scene that was left unsaved
    }
    writer_->submit([this, folder = folder_.path(), scene = document.scene(), file = document.path(),
                     outdated = std::exchange(restored_, {})](const std::stop_token&) {
        try {
            const std::filesystem::path where = folder.toStdString();
            std::filesystem::create_directories(where);
            writeFile(where / originName, file.empty() ? scene.model->name + "\n"
                                                       : file.filename().string() + "\n" +
                                                             std::filesystem::absolute(file).string());
            saveScene(scene, where / copyName);
            if (!outdated.isEmpty()) {
                QDir(outdated).removeRecursively();
            }
        } catch (const std::exception& error) {
            QMetaObject::invokeMethod(
                this,
                [this, cause = QString::fromUtf8(error.what()).section(": ", -1)] {
                    banners_->post("recovery", Banners::Tone::Caution,
                                   "No copy of your changes can be kept against a crash: " + cause);
                },
                Qt::QueuedConnection);
        }
    });
}

void Recovery::offerAbandoned() {
    for (const QFileInfo& entry :
         recoveryFolder().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        // It is held while the offer stands, so that a second window does not make it too.
        const auto lock = std::make_shared<QLockFile>(entry.filePath() + ".lock");
        lock->setStaleLockTime(0);
        QFile origin(entry.filePath() + "/" + originName);
        const QString copy = entry.filePath() + "/" + copyName;
        if (!lock->tryLock() || !QFileInfo::exists(copy) || !origin.open(QIODevice::ReadOnly)) {
            continue;
        }
        const QString text = origin.readAll();
        const auto restore = [this, lock, copy, folder = entry.filePath(), file = text.section('\n', 1)] {
            session_->restore(copy.toStdString(), file.toStdString(), [this, folder] {
                restored_ = folder;
                keepCopy();
                banners_->withdraw("recovery");
            });
        };
        const auto discard = [this, folder = entry.filePath()] {
            QDir(folder).removeRecursively();
            banners_->withdraw("recovery");
            offerAbandoned();
        };
        banners_->post(
            "recovery", Banners::Tone::Caution,
            QString("Swaylab stopped with unsaved changes to %1, of %2.")
                .arg(text.section('\n', 0, 0), QFileInfo(copy).lastModified().toString("d MMMM yyyy, HH:mm")),
            {{"Restore", restore}, {"Discard", discard}});
        return;
    }
}

}  // namespace sway
