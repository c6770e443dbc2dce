#include "ui/live/document.h"

#include <chrono>
#include <utility>

#include "core/io/scene_file.h"

namespace sway {

/// Holds the scene on the other side of a change, and swaps it with the document's to undo or redo.
class Document::Step : public QUndoCommand {
public:
    struct Origin {
        int opening;
        std::filesystem::path path;
    };

    Step(Document& document, const QString& label, Scene scene, bool gradual,
         std::optional<Origin> origin = {})
        : QUndoCommand(label),
          document_(&document),
          other_(std::move(scene)),
          otherOrigin_(std::move(origin)),
          gradual_(gradual) {}

    void undo() override { redo(); }
    void redo() override {
        std::swap(document_->scene_, other_);
        if (otherOrigin_) {
            std::swap(document_->opening_, otherOrigin_->opening);
            std::swap(document_->path_, otherOrigin_->path);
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
    std::optional<Origin> otherOrigin_;
    bool gradual_;
    std::chrono::steady_clock::time_point made_ = std::chrono::steady_clock::now();
};

std::filesystem::path Document::Unsaved::file() const {
    return path.empty() && !scene.source.files.empty() ? scene.source.files.front() : path;
}

std::string Document::Unsaved::name() const {
    return path.empty() ? scene.model->name : path.filename().string();
}

std::vector<Document::Unsaved> Document::leftUnsaved() const {
    std::vector<Unsaved> scenes = left_;
    std::erase_if(scenes, [&](const Unsaved& left) { return left.opening == opening_; });
    return scenes;
}

std::vector<Document::Unsaved> Document::unsaved() const {
    std::vector<Unsaved> scenes = leftUnsaved();
    if (!history_.isClean()) {
        scenes.push_back({opening_, scene_, path_});
    }
    return scenes;
}

void Document::dropLeft(int opening) {
    std::erase_if(left_, [&](const Unsaved& left) { return left.opening == opening; });
}

void Document::returnToUnsaved() {
    if (const std::vector<Unsaved> scenes = leftUnsaved(); !scenes.empty()) {
        dropLeft(scenes.back().opening);
        replace(scenes.back().scene, scenes.back().path);
        history_.resetClean();
    }
}

void Document::replace(Scene scene, std::filesystem::path path) {
    if (scene_.model) {
        dropLeft(opening_);
        if (!history_.isClean() && !(scene_.lesson && path_.empty())) {
            left_.push_back({opening_, scene_, path_});
        }
        history_.push(
            new Step(*this, "open", std::move(scene), false, Step::Origin{++openings_, std::move(path)}));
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
    // Changes to the same file that were left behind have now been decided against.
    std::erase_if(left_, [&](const Unsaved& left) {
        const std::filesystem::path file = left.file();
        return left.opening == opening_ ||
               (!file.empty() && (file == path_ || std::ranges::count(scene_.source.files, file) > 0));
    });
    path_ = path;
    history_.setClean();
}

}  // namespace sway
