#include "ui/window/recovery.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QGuiApplication>
#include <QLockFile>
#include <QStandardPaths>
#include <QStyleHints>
#include <QUuid>

#include "core/io/pending_file.h"
#include "core/io/scene_file.h"

namespace sway {
namespace {

constexpr const char* copyName = "unsaved.json";
constexpr const char* originName = "origin.txt";  // the scene's name, and on the next line its file

QDir recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

}  // namespace

class Recovery::Copy {
public:
    Copy()
        : folder_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128))),
          lock_(folder_.path() + ".lock") {
        recoveryFolder().mkpath(".");
        lock_.tryLock();
    }
    ~Copy() { folder_.removeRecursively(); }
    Copy(const Copy&) = delete;
    Copy& operator=(const Copy&) = delete;

    void update(const Document::Unsaved& unsaved) {
        if (written_ == unsaved) {
            return;
        }
        const std::filesystem::path where = folder_.path().toStdString();
        std::filesystem::create_directories(where);
        writeFile(where / originName,
                  unsaved.name() + "\n" +
                      (unsaved.path.empty() ? "" : std::filesystem::absolute(unsaved.path).string()));
        saveScene(unsaved.scene, where / copyName);
        written_ = unsaved;
    }

private:
    QDir folder_;
    QLockFile lock_;
    std::optional<Document::Unsaved> written_;
};

Recovery::Recovery(Session& session, Banners& banners) : session_(&session), banners_(&banners) {
    delay_.setSingleShot(true);
    connect(&delay_, &QTimer::timeout, this, [this] {
        // Writing would take time from a drag, whose places are only on the way.
        session_->analyses().isDragging() ? delay_.start(1000) : keepCopies();
    });
    connect(&session.document(), &Document::statusChanged, this, [this] {
        if (!delay_.isActive()) {
            delay_.start(1000);
        }
    });
    offerAbandoned();
}

Recovery::~Recovery() = default;

void Recovery::writeCopies(const std::vector<Document::Unsaved>& scenes) {
    for (const Document::Unsaved& unsaved : scenes) {
        std::unique_ptr<Copy>& copy = copies_[unsaved.opening];
        if (!copy) {
            copy = std::make_unique<Copy>();
        }
        copy->update(unsaved);
    }
    std::erase_if(copies_, [&](const auto& copy) {
        return std::ranges::count(scenes, copy.first, &Document::Unsaved::opening) == 0;
    });
}

void Recovery::keepCopies() {
    writer_.submit(
        [this, scenes = session_->document().unsaved(), outdated = restored_](const std::stop_token&) {
            try {
                writeCopies(scenes);
                for (const QString& folder : outdated) {
                    QDir(folder).removeRecursively();
                }
            } catch (const std::exception& error) {
                post(this, [this, cause = QString::fromUtf8(error.what()).section(": ", -1)] {
                    banners_->post("recovery", Banners::Tone::Caution,
                                   "No copy of your changes can be kept against a crash: " + cause);
                });
            }
        });
}

/// After a pause, or a double-click on Discard would take the next scene too.
void Recovery::offerNext() {
    banners_->withdraw("recovery");
    QTimer::singleShot(QGuiApplication::styleHints()->mouseDoubleClickInterval(), this,
                       &Recovery::offerAbandoned);
}

void Recovery::offerAbandoned() {
    for (const QFileInfo& entry :
         recoveryFolder().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        // It is held while the offer stands, so that a second window does not make it too.
        const auto lock = std::make_shared<QLockFile>(entry.filePath() + ".lock");
        lock->setStaleLockTime(0);
        QFile origin(entry.filePath() + "/" + originName);
        const QString copy = entry.filePath() + "/" + copyName;
        if (restored_.contains(entry.filePath()) || !lock->tryLock() || !QFileInfo::exists(copy) ||
            !origin.open(QIODevice::ReadOnly)) {
            continue;
        }
        const QString text = origin.readAll();
        const auto restore = [this, lock, copy, folder = entry.filePath(), file = text.section('\n', 1)] {
            session_->loader().read([=, this] {
                return [=, this, scene = openScene({{copy.toStdString()}})] {
                    session_->document().restore(scene, file.toStdString());
                    restored_ << folder;
                    keepCopies();
                    offerNext();
                };
            });
        };
        const auto discard = [this, folder = entry.filePath()] {
            QDir(folder).removeRecursively();
            offerNext();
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
