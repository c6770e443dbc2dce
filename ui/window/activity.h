#pragma once

#include <QTimer>
#include <QWidget>
#include <functional>

class QLabel;
class QProgressBar;

namespace sway {

/// What is going on in the background, how far it is, and a button to cancel it. Work that ends within a
/// moment is not shown at all, so that a slider does not make it flicker.
class Activity : public QWidget {
public:
    Activity(const QString& name, const std::function<void()>& onCancel);

    void setBusy(bool busy);
    /// `fraction` is negative if unknown.
    void setProgress(const QString& activity, double fraction);

private:
    QLabel* label_;
    QProgressBar* bar_;
    QTimer delay_;
};

}  // namespace sway
