#pragma once

#include "ui/live/session.h"
#include "ui/window/banners.h"

namespace sway {

/// Tells the user what the session has found: problems and what to do about them, guesses, and results that
/// should not be taken at face value.
class Messages : public QObject {
public:
    Messages(Session& session, Banners& banners);

private:
    void showProblem();
    void showWarnings();
    void watchDisplacement(const Runner::Output& output);

    Session* session_;
    Banners* banners_;
    Warnings told_;  ///< about the open model
    bool warnedOfSize_ = false;
    bool stoppedDrift_ = false;
    bool offeredFit_ = false;
};

}  // namespace sway
