#pragma once

#include <QDir>
#include <QLockFile>
#include <QObject>
#include <QTimer>

#include "ui/live/job_thread.h"
#include "ui/live/session.h"
#include "ui/window/banners.h"

namespace sway {

/// Keeps a copy of unsaved work, which a window that closes removes, and offers those that a killed one left.
/// Each window has a folder of its own, which it keeps locked.
class Recovery : public QObject {
public:
    Recovery(Session& session, Banners& banners);
    ~Recovery() override;

private:
    void keepCopy();
    void offerAbandoned();

    Session* session_;
    Banners* banners_;
    QDir folder_;
    QLockFile lock_;
    QTimer delay_;
    QString restored_;  ///< an abandoned folder, which goes once its scene is safe in this one
    std::unique_ptr<JobThread> writer_ = std::make_unique<JobThread>();
};

}  // namespace sway
