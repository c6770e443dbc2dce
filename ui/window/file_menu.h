#pragma once

#include <QMenu>

#include "ui/lessons/lesson_player.h"
#include "ui/window/activity.h"
#include "ui/window/banners.h"
#include "ui/window/export_job.h"
#include "ui/window/viewport.h"

namespace sway {

/// Opening, saving and exporting.
class FileMenu : public QMenu {
public:
    struct Parts {
        Session* session;
        const Viewport* viewport;
        Banners* banners;
        const LessonPlayer* player;
    };

    /// `program` is the swaylab executable, which exports run in.
    FileMenu(const Parts& parts, const QString& program, QWidget* parent);

    /// The progress of an export, for the window to place.
    [[nodiscard]] Activity* exportActivity() const { return exportActivity_; }

    /// Shows the import dialog for the open model's files.
    void correctImport();
    /// Returns whether nothing would be lost by closing. Otherwise it asks, and closes the window itself if
    /// it may.
    bool mayClose();
    void import(const std::vector<std::filesystem::path>& files);

private:
    /// With `preview`, model files go through the import dialog.
    void askToOpen(bool preview);
    void askToSave();
    void askToSaveAt(const QString& suggestion);
    void saveAs(const QString& file);
    void listRecentFiles(QMenu& menu);
    void save(const std::filesystem::path& path);
    void startExport();
    /// Beside the scene, and named after it or its model.
    [[nodiscard]] QString suggestFile(const QString& extension) const;

    Parts parts_;
    QString program_;
    bool closesOnceSaved_ = false;
    bool mayLoseChanges_ = false;
    ExportJob job_;
    Activity* exportActivity_;
};

}  // namespace sway
