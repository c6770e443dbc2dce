#pragma once

#include <QObject>
#include <QUndoStack>
#include <filesystem>
#include <functional>

#include "core/model/scene.h"

namespace sway {

/// The open scene, its file and its undo history. Every change to the scene goes through here.
///
/// The history runs across the opening of files, so each opening knows which of its revisions is saved.
class Document : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(Scene&)>;

    /// Has no model until the first call of replace().
    [[nodiscard]] const Scene& scene() const { return preview_ ? preview_->scene : now_.scene; }
    /// Empty if the scene has no file of its own.
    [[nodiscard]] const std::filesystem::path& path() const {
        return openings_[preview_ && preview_->opens ? 0 : now_.opening].path;
    }
    [[nodiscard]] QUndoStack& history() { return history_; }
    /// Whether the scene differs from what was opened or last saved.
    [[nodiscard]] bool isModified() const { return now_.revision != openings_[now_.opening].savedRevision; }

    /// A scene with changes that are in no file.
    struct Unsaved {
        std::size_t opening = 0;  ///< It tells apart the scenes that have been opened.
        Scene scene;
        std::filesystem::path path;

        [[nodiscard]] std::string name() const;
        bool operator==(const Unsaved&) const = default;
    };

    /// The scenes that were left for another, oldest first. Playing with a lesson does not count.
    [[nodiscard]] std::vector<Unsaved> leftUnsaved() const;
    /// All that closing would lose: those, and then this scene if it has changes.
    [[nodiscard]] std::vector<Unsaved> unsaved() const;
    /// Opens the last of leftUnsaved() again, with its changes.
    void returnToUnsaved();

    /// Opens another scene; a bare plane span gets its weight. Undo goes back to the one before.
    void replace(Scene scene, std::filesystem::path path);
    /// The same for a scene with changes that never reached `path`.
    void restore(Scene scene, std::filesystem::path path);
    /// One step of undo. With `gradual`, as while a slider moves, edits with one label that follow each other
    /// closely share a step.
    void edit(const QString& label, const Change& change, bool gradual = false);
    /// The edits between these two, such as those of one drag, share a step however long they take.
    void beginGesture() { gesture_ = ++revisions_; }
    void endGesture() { gesture_.reset(); }
    /// The edits that `work` makes can be undone, but are nothing to save.
    void withoutModifying(const std::function<void()>& work);
    /// Writes `asShown`, which is the scene with its camera and the loads in force. Throws if the file cannot
    /// be written, and then leaves an existing one as it was.
    void save(const std::filesystem::path& path, const Scene& asShown);

    /// A scene that a dialog proposes. It is shown and analysed, but is in no history and nothing to save.
    struct Preview {
        Scene scene;
        QString label;       ///< It names the step of undo.
        bool opens = false;  ///< It is another scene, and no edit of the open one.
    };

    /// It takes the place of any earlier one. An edit or a save keeps it; undoing or opening drops it.
    void preview(Preview proposed);
    /// Makes the preview one step of undo, if there is one.
    void keepPreview();
    void dropPreview();
    [[nodiscard]] bool previewsAnotherScene() const { return preview_ && preview_->opens; }

Q_SIGNALS:
    void changed();
    /// This comes before the first preview is shown.
    void previewBegins();
    /// The preview has been kept or dropped.
    void previewEnded();
    /// After dropPreview(), the scene is again as it was when the preview began.
    void previewDropped();
    /// The path, or what is unsaved, may have changed; also with each changed().
    void statusChanged();

private:
    class Step;

    struct Version {
        Scene scene;
        std::size_t opening = 0;
        int revision = 0;  ///< Later ones are greater.
    };

    struct Opening {
        static constexpr int never = -1;

        std::filesystem::path path;
        int savedRevision = 0;  ///< Revision 0 is the scene as it was opened.
    };

    void open(Scene scene, Opening opening);
    /// Swaps the scene with `other`, and keeps the one that is left if it has work in it.
    void exchange(Version& other, bool undoing);
    /// Ends any preview, and tells of the scene.
    void showOwnScene();
    [[nodiscard]] Unsaved describe(const Version& version) const;

    Version now_;
    std::optional<Preview> preview_;
    std::vector<Opening> openings_ = std::vector<Opening>(1);
    std::vector<Version> left_;
    int revisions_ = 0;
    std::optional<int> gesture_;
    QUndoStack history_;
};

}  // namespace sway
