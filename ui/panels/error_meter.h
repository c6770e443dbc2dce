#pragma once

#include <QWidget>
#include <optional>

namespace sway {

/// A relative error on a logarithmic bar from 0.001% to 100%, with its value.
class ErrorMeter : public QWidget {
public:
    ErrorMeter();

    /// Without a value it shows `absence`, and no number.
    void setError(std::optional<double> error, const QString& absence);
    [[nodiscard]] const QString& text() const { return text_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<double> error_;
    QString text_;
};

}  // namespace sway
