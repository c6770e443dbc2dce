#pragma once

#include "ui/session/session.h"
#include "ui/window/banners.h"

namespace sway {

/// Tells the user when the geometry that was chosen does not suit what happens, and offers what would.
class StabilityMessages : public QObject {
public:
    StabilityMessages(Session& session, Banners& banners);

private:
    void showSafety();
    void watchSize(const PlaybackFrame& frame);
    void watchNotes(const PlaybackFrame& frame);
    void watchStart(const PlaybackFrame& frame);
    void watchCollapse(const PlaybackFrame& frame);

    Session* session_;
    Banners* banners_;
    std::weak_ptr<const History::Sample> start_;  ///< The next member was found for this one.
    bool startedFallen_ = false;
};

Banners::Action goingNonlinear(Session& session);

/// Plays a nonlinear run from rest in the drawn shape.
Banners::Action lettingFall(Session& session);

}  // namespace sway
