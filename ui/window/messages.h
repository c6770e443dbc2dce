#pragma once

#include "ui/session/session.h"
#include "ui/window/banners.h"

namespace sway {

/// Tells the user what the session has found: problems and what to do about them, guesses, and results that
/// should not be taken at face value.
class Messages : public QObject {
public:
    /// What a banner's button can open.
    struct Remedies {
        std::function<void()> showCheck;
        std::function<void()> correctImport;
        std::function<void(const std::vector<std::filesystem::path>&)> import;
    };

    Messages(Session& session, Banners& banners, Remedies remedies);

private:
    void showProblem();
    void showWarnings();
    void showFindings();
    /// The offer of rigid joints, if the model could have them.
    [[nodiscard]] std::vector<Banners::Action> welding() const;
    [[nodiscard]] Banners::Action undoing() const;
    /// Offers to import `files` by hand, if there are any.
    void showOpenFailure(const QString& message, const std::vector<std::filesystem::path>& files);
    void watchDisplacement(const PlaybackFrame& frame);

    Session* session_;
    Banners* banners_;
    Remedies remedies_;
    Warnings told_;  ///< The user has seen these for the open model.
    Warnings showing_;
    std::optional<QString> weldNote_;  ///< It waits for the frame's warnings, to share a banner with them.
    ModelId toldOf_ = ModelId::None;
    bool toldOfUnderbracing_ = false;
    bool isDrawing_ = false;
    bool stoppedDrift_ = false;
    bool offeredFit_ = false;
};

}  // namespace sway
