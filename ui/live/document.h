#pragma once

#include <QObject>
#include <QUndoStack>
#include <filesystem>
#include <functional>

#include "core/model/scene.h"

namespace sway {

/// The open scene, its file and its undo history. Every change to the scene goes through here.
class Document : public QObject {
    Q_OBJECT

public:
    /// Has no model until the first call of replace().
    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// Empty if the scene has no file of its own.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] QUndoStack& history() { return history_; }

    /// Whether closing would lose changes: to this scene, or to a file that was left for it.
    [[nodiscard]] bool hasUnsavedChanges() const { return !history_.isClean() || !leftUnsaved_.empty(); }
    /// That file, which undo goes back to; empty if there is none.
    [[nodiscard]] const std::filesystem::path& leftUnsaved() const { return leftUnsaved_; }

    /// Opens another scene. Undo goes back to the one before.
    void replace(Scene scene, std::filesystem::path path);
    /// One step of undo. With `gradual`, as while a slider moves, edits with one label that follow each other
    /// closely share a step.
    void edit(const QString& label, const std::function<void(Scene&)>& change, bool gradual = false);
    /// Records a value that the program worked out for the scene as it is; no step of undo.
    void amend(const std::function<void(Scene&)>& change);
    /// Throws if the file cannot be written, and then leaves an existing one as it was.
    void save(const std::filesystem::path& path, const Camera& camera);

Q_SIGNALS:
    void changed();

private:
    class Step;

    Scene scene_;
    std::filesystem::path path_;
    std::filesystem::path leftUnsaved_;
    QUndoStack history_;
};

}  // namespace sway
