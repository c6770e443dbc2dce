#pragma once

#include <QProcess>
#include <QTemporaryDir>
#include <memory>

#include "core/model/scene.h"
#include "ui/export/options.h"

namespace sway {

/// Exports in a child process, `swaylab export`, so that the window stays usable and a script can
/// make the same clip.
class ExportJob : public QObject {
    Q_OBJECT

public:
    /// `program` is the swaylab executable.
    explicit ExportJob(QString program);
    ~ExportJob() override;

    [[nodiscard]] bool isRunning() const { return child_.state() != QProcess::NotRunning; }
    void start(Scene scene, const ExportOptions& options);
    void cancel();
    /// Stops at once, and may leave a partial file behind.
    void abandon();

Q_SIGNALS:
    void progressed(const QString& activity, double fraction);
    void finished(bool failed, const QString& message);

private:
    void readProgress();

    QString program_;
    QString file_;
    QString complaint_;
    bool cancelled_ = false;
    std::unique_ptr<QTemporaryDir> folder_;
    QProcess child_;
};

}  // namespace sway
