#include "ui/session/document.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/io/scene_file.h"
#include "core/model/defaults.h"

namespace sway {

/// Holds the scene on the other side of a change, and swaps it with the document's to undo or redo.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& label, Version version, bool gradual = false)
        : QUndoCommand(label),
          document_(&document),
          other_(std::move(version)),
          gradual_(gradual),
          gesture_(document.gesture_) {}

    void undo() override { document_->exchange(other_, true); }
    void redo() override { document_->exchange(other_, false); }

    [[nodiscard]] int id() const override { return gradual_ || gesture_ ? 1 : -1; }
    bool mergeWith(const QUndoCommand* command) override {
        const auto& next = dynamic_cast<const Step&>(*command);
        const bool follows = next.text() == text() && next.made_ - made_ <= std::chrono::milliseconds(1500);
        if (next.gesture_ != gesture_ || (!gesture_ && !follows)) {
            return false;
        }
        made_ = next.made_;
        return true;
    }

private:
    Document* document_;
    Version other_;
    bool gradual_;
    std::optional<int> gesture_;
    std::chrono::steady_clock::time_point made_ = std::chrono::steady_clock::now();
};

std::string Document::Unsaved::name() const {
    return path.empty() ? scene.model->name : path.filename().string();
}

Document::Unsaved Document::describe(const Version& version) const {
    return {version.opening, version.scene, openings_[version.opening].path};
}

std::vector<Document::Unsaved> Document::leftUnsaved() const {
    std::vector<Unsaved> scenes(left_.size());
    std::ranges::transform(left_, scenes.begin(), [&](const Version& left) { return describe(left); });
    return scenes;
}

std::vector<Document::Unsaved> Document::unsaved() const {
    std::vector<Unsaved> scenes = leftUnsaved();
    if (isModified()) {
        scenes.push_back(describe(now_));
    }
    return scenes;
}

void Document::returnToUnsaved() {
    if (!left_.empty()) {
        history_.push(new Step(*this, "open", left_.back()));
    }
}

void Document::exchange(Version& other, bool undoing) {
    if (other.opening != now_.opening) {
        std::erase_if(left_, [&](const Version& left) { return left.opening == other.opening; });
        const auto& [path, savedRevision] = openings_[now_.opening];
        // Undo passes through revisions from before a save on its way out; those are not new work.
        const bool hasWork = undoing ? now_.revision > savedRevision : isModified();
        const bool isPlay = now_.scene.lesson && path.empty() && savedRevision != Opening::never;
        if (hasWork && !isPlay) {
            left_.push_back(now_);
        }
    }
    std::swap(now_, other);
    showOwnScene();
}

void Document::showOwnScene() {
    const bool hadPreview = std::exchange(preview_, std::nullopt).has_value();
    emit changed();
    emit statusChanged();
    if (hadPreview) {
        emit previewEnded();
    }
}

void Document::preview(Preview proposed) {
    if (!preview_) {
        emit previewBegins();
    }
    preview_ = std::move(proposed);
    emit changed();
    emit statusChanged();
}

void Document::keepPreview() {
    if (preview_ && preview_->opens) {
        replace(preview_->scene, {});
    } else if (preview_ && preview_->scene != now_.scene) {
        history_.push(new Step(*this, preview_->label, {preview_->scene, now_.opening, ++revisions_}));
    }
    dropPreview();
}

void Document::dropPreview() {
    if (preview_) {
        showOwnScene();
        emit previewDropped();
    }
}

void Document::open(Scene scene, Opening opening) {
    openings_.push_back(std::move(opening));
    Version opened{std::move(scene), openings_.size() - 1};
    if (now_.scene.model) {
        history_.push(new Step(*this, "open", std::move(opened)));
    } else {
        history_.setUndoLimit(200);
        exchange(opened, false);
    }
}

void Document::replace(Scene scene, std::filesystem::path path) {
    open(withWeightOnBareSpan(std::move(scene)), {std::move(path)});
}

void Document::restore(Scene scene, std::filesystem::path path) {
    open(std::move(scene), {std::move(path), Opening::never});
}

void Document::edit(const QString& label, const Change& change, bool gradual) {
    Scene edited = scene();
    change(edited);
    if (preview_) {
        Preview viewed = *preview_;
        viewed.scene.view = edited.view;
        if (viewed.scene == edited) {  // To look at it in another way is not yet to take it.
            preview(std::move(viewed));
            return;
        }
        keepPreview();
    }
    if (edited != now_.scene) {
        history_.push(new Step(*this, label, {std::move(edited), now_.opening, ++revisions_}, gradual));
    }
}

void Document::withoutModifying(const std::function<void()>& work) {
    const int revision = now_.revision;
    work();
    now_.revision = revision;
    emit statusChanged();
}

void Document::save(const std::filesystem::path& path, const Scene& asShown) {
    saveScene(asShown, path);
    keepPreview();
    // Changes to the same file that were left behind have now been decided against.
    std::erase_if(left_, [&](const Version& left) {
        std::error_code ignored;
        return std::filesystem::equivalent(openings_[left.opening].path, path, ignored);
    });
    openings_[now_.opening] = {path, now_.revision};
    history_.setClean();  // No later edit may share a step with the last.
    emit statusChanged();
}

}  // namespace sway
