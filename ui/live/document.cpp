#include "ui/live/document.h"

#include <chrono>
#include <utility>

#include "core/io/scene_file.h"

namespace sway {

/// Holds the scene on the other side of a change, and swaps it with the document's to undo or redo.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& label, Scene scene, bool gradual,
         std::optional<std::filesystem::path> path = {})
        : QUndoCommand(label),
          document_(&document),
          other_(std::move(scene)),
          otherPath_(std::move(path)),
          gradual_(gradual) {}

    void undo() override { redo(); }
    void redo() override {
        std::swap(document_->scene_, other_);
        if (otherPath_) {
            std::swap(document_->path_, *otherPath_);
        }
        emit document_->changed();
    }

    [[nodiscard]] int id() const override { return gradual_ ? 1 : -1; }
    bool mergeWith(const QUndoCommand* command) override {
        const auto& next = dynamic_cast<const Step&>(*command);
        if (next.text() != text() || next.made_ - made_ > std::chrono::milliseconds(1500)) {
            return false;
        }
        made_ = next.made_;
        return true;
    }

private:
    Document* document_;
    Scene other_;
    std::optional<std::filesystem::path> otherPath_;
    bool gradual_;
    std::chrono::steady_clock::time_point made_ = std::chrono::steady_clock::now();
};

void Document::replace(Scene scene, std::filesystem::path path) {
    if (scene_.model) {
        const std::filesystem::path own =
            path_.empty() && !scene_.source.files.empty() ? scene_.source.files.front() : path_;
        leftUnsaved_ = history_.isClean() || own.empty() ? leftUnsaved_ : own;
        history_.push(new Step(*this, "open", std::move(scene), false, std::move(path)));
    } else {
        history_.setUndoLimit(200);
        scene_ = std::move(scene);
        path_ = std::move(path);
        emit changed();
    }
    history_.setClean();
}

void Document::edit(const QString& label, const std::function<void(Scene&)>& change, bool gradual) {
    Scene edited = scene_;
    change(edited);
    if (edited != scene_) {
        history_.push(new Step(*this, label, std::move(edited), gradual));
    }
}

void Document::amend(const std::function<void(Scene&)>& change) {
    change(scene_);
}

void Document::save(const std::filesystem::path& path, const Camera& camera) {
    Scene saved = scene_;
    saved.view.camera = camera;
    saveScene(saved, path);
    if (leftUnsaved_ == path_ || std::ranges::count(scene_.source.files, leftUnsaved_) > 0) {
        leftUnsaved_.clear();
    }
    path_ = path;
    history_.setClean();
}

}  // namespace sway
