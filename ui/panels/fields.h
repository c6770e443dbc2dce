#pragma once

#include <QLineEdit>
#include <QWidget>
#include <functional>
#include <limits>
#include <optional>

#include "core/model/support.h"

class QLabel;
class QSlider;

// Controls tell of the user's changes only: setting a value from the program calls nobody.

namespace sway {

struct Range {
    static constexpr double largest = 1e30;  ///< past any structure, and far from overflowing when squared

    double least = -largest;
    double most = largest;
    bool whole = false;
};

constexpr Range nonNegativeRange{.least = 0};
constexpr Range positiveRange{.least = std::numeric_limits<double>::min()};

/// Takes a decimal point or comma. Empty if `text` is not a finite number.
std::optional<double> parseNumber(QString text);

/// A number. Anything out of range is refused with the reason.
class NumberField : public QLineEdit {
public:
    NumberField(const QString& name, const Range& range, std::function<void(double)> onEdit);

    /// Empty shows the placeholder.
    void setValue(std::optional<double> value);
    /// Lets the user empty the field, to go back to a default.
    void allowClearing(std::function<void()> onClear) { onClear_ = std::move(onClear); }
    [[nodiscard]] QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void commit();

    Range range_;
    QString shown_;
    bool wasClicked_ = false;
    std::function<void(double)> onEdit_;
    std::function<void()> onClear_;
};

/// Two or three numbers, one for each axis. An empty one counts as 0.
class VectorField : public QWidget {
public:
    VectorField(const QString& name, const Range& range, const std::function<void(const Vec3&)>& onEdit);

    void setValue(const std::optional<Vec3>& value, Directions shown);

private:
    std::array<NumberField*, 3> fields_{};
    Vec3 value_;
};

/// A slider from 0 or 1 up, beside a field that takes any value in range.
class SliderField : public QWidget {
public:
    SliderField(const QString& name, const Range& range, const std::function<void(double)>& onEdit);

    /// Has no effect on a slider that the user holds.
    void setValue(double value, double sliderEnd);
    void setUnit(const QString& unit);

private:
    QSlider* slider_;
    NumberField* field_;
    QLabel* unit_;
    bool whole_;
    double perTick_ = 1;
};

/// Says for a few seconds, under `field`, why its text was not taken. A tooltip would go with the next key.
void showRefusal(QWidget* field, const QString& reason);

/// Keeps the wheel scrolling the panels instead of changing whichever control passes under the pointer.
void ignoreWheelUnlessFocused(QWidget* control);

}  // namespace sway
