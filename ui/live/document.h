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

    /// A scene with changes that are in no file.
    struct Unsaved {
        int opening = 0;  ///< tells apart the scenes that have been opened
        Scene scene;
        std::filesystem::path path;

        /// Its own, or else its model's; empty for an example.
        [[nodiscard]] std::filesystem::path file() const;
        [[nodiscard]] std::string name() const;
        bool operator==(const Unsaved&) const = default;
    };

    /// The scenes that were left for another, oldest first. Playing with a lesson does not count.
    [[nodiscard]] std::vector<Unsaved> leftUnsaved() const;
    /// All that closing would lose: those, and then this scene if it has changes.
    [[nodiscard]] std::vector<Unsaved> unsaved() const;
    /// Opens the last of leftUnsaved() again, with its changes.
    void returnToUnsaved();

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

    void dropLeft(int opening);

    Scene scene_;
    std::filesystem::path path_;
    int opening_ = 0;
    int openings_ = 0;
    std::vector<Unsaved> left_;  ///< undo may have returned to one of them
    QUndoStack history_;
};

}  // namespace sway
