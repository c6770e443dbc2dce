#pragma once

#include <QWidget>
#include <optional>

#include "ui/session/playback.h"

namespace sway {

/// A relative error on a logarithmic bar from 0.001% to 100%, with its value.
class ErrorMeter : public QWidget {
public:
    ErrorMeter();

    /// Shows the error of the run, or why there is none. It is the estimate, unless the true error of the
    /// forces is preferred and the full model runs beside it.
    void follow(const Playback& playback, bool prefersTrueError = false);
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] const QString& text() const { return text_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void setError(std::optional<double> error, const QString& absence);

    std::optional<double> error_;
    QString text_;
};

}  // namespace sway
