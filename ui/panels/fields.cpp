#include "ui/panels/fields.h"

#include <QEvent>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QSlider>
#include <QTimer>
#include <cmath>
#include <utility>

#include "ui/panels/widgets.h"

namespace sway {
namespace {

QString describe(const Range& range) {
    const QString kind = range.whole ? "a whole number" : "a number";
    if (range.most < Range{}.most) {
        return QString("%1 from %2 to %3").arg(kind).arg(range.least).arg(range.most);
    }
    if (range.least == positiveRange.least) {
        return kind + " above 0";
    }
    return range.least > Range{}.least ? QString("%1 of at least %2").arg(kind).arg(range.least) : kind;
}

class WheelGuard : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::Wheel && !qobject_cast<QWidget*>(watched)->hasFocus()) {
            event->ignore();
            return true;
        }
        return false;
    }
};

}  // namespace

std::optional<double> parseNumber(QString text) {
    // "7,850" could be either of two numbers, so it is neither.
    static const QRegularExpression maybeThousands(R"(^\s*[-+]?[1-9]\d{0,2},\d{3}\s*$)");
    if (maybeThousands.match(text).hasMatch()) {
        return std::nullopt;
    }
    bool valid = false;
    const double value = text.replace(',', '.').replace(u'−', '-').toDouble(&valid);
    return valid && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

void showRefusal(QWidget* field, const QString& reason) {
    QWidget* window = field->window();
    delete window->findChild<QLabel*>("refusal", Qt::FindDirectChildrenOnly);
    auto* note = named("refusal", new QLabel(reason, window));
    note->setTextFormat(Qt::PlainText);
    note->setWordWrap(true);
    note->setAttribute(Qt::WA_TransparentForMouseEvents);
    note->setStyleSheet("background: #f5c26b; color: #1b1b1b; padding: 6px; border-radius: 4px");
    note->setFixedWidth(std::min(300, window->width()));
    note->adjustSize();
    const QRect at(field->mapTo(window, QPoint()), field->size());
    const bool fitsBelow = at.bottom() + 3 + note->height() < window->height();
    note->move(std::max(at.right() - note->width(), 0),
               fitsBelow ? at.bottom() + 3 : at.top() - 3 - note->height());
    note->show();
    QTimer::singleShot(4000, note, &QObject::deleteLater);
}

void ignoreWheelUnlessFocused(QWidget* control) {
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(new WheelGuard(control));
}

NumberField::NumberField(const QString& name, const Range& range, std::function<void(double)> onEdit)
    : range_(range), onEdit_(std::move(onEdit)) {
    setObjectName(name);
    setAlignment(Qt::AlignRight);
    connect(this, &QLineEdit::editingFinished, this, &NumberField::commit);
}

QSize NumberField::sizeHint() const {
    return {fontMetrics().horizontalAdvance("0.000000") + 16, QLineEdit::sizeHint().height()};
}

void NumberField::setValue(std::optional<double> value) {
    shown_ = value ? QString::fromStdString(formatNumber(*value, range_.whole ? 16 : 4)) : "";
    if (!isModified() && text() != shown_) {  // What is being typed is left alone.
        setText(shown_);
        setCursorPosition(0);
    }
}

/// While text is half typed, Esc drops it and Ctrl+S takes it, before the window's shortcuts see either.
bool NumberField::event(QEvent* event) {
    const auto* key = dynamic_cast<const QKeyEvent*>(event);
    if (key != nullptr && isModified()) {
        if (key->key() == Qt::Key_Escape) {
            if (event->type() == QEvent::KeyPress) {
                setText(shown_);
            }
            event->accept();
            return true;
        }
        if (key->key() == Qt::Key_S && key->modifiers().testFlag(Qt::ControlModifier)) {
            commit();
        }
    }
    return QLineEdit::event(event);
}

void NumberField::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    wasClicked_ = event->reason() == Qt::MouseFocusReason;
    if (wasClicked_) {
        QTimer::singleShot(0, this, [this] {  // The click first places the cursor.
            if (!isModified() && hasFocus()) {
                selectAll();
            }
        });
    }
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QLineEdit::keyPressEvent(event);
        return;
    }
    if (wasClicked_) {
        clearFocus();  // Letters are then shortcuts again.
    }
    emit returnPressed();
    commit();  // No dialog may take the key for its default button.
}

void NumberField::commit() {
    if (!isModified()) {
        return;
    }
    const QString typed = text().trimmed();
    const std::optional<double> value = parseNumber(typed);
    setText(shown_);
    if (!isEnabled() || !isVisible()) {
        return;  // the focus left because what it edited is gone
    }
    if (typed.isEmpty() && onClear_) {
        onClear_();
    } else if (value && *value >= range_.least && *value <= range_.most &&
               (!range_.whole || *value == std::floor(*value))) {
        onEdit_(*value);
    } else {
        showRefusal(
            this, QString("“%1” was not taken: type %2, with no thousands separator.")
                      .arg(typed.left(40),
                           describe(range_) +
                               (std::abs(value.value_or(0)) > Range::largest ? " (1e30 is the limit)" : "")));
    }
}

SliderField::SliderField(const QString& name, const Range& range, const std::function<void(double)>& onEdit)
    : slider_(new QSlider(Qt::Horizontal)),
      field_(new NumberField(name + "Field", range, onEdit)),
      unit_(new QLabel),
      whole_(range.whole) {
    slider_->setObjectName(name + "Slider");
    slider_->setMinimum(whole_ ? 1 : 0);
    ignoreWheelUnlessFocused(slider_);
    field_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    layOut(this, Qt::Horizontal, {}, usualSpacing, {Stretched{slider_}, field_, unit_});
    unit_->hide();
    connect(slider_, &QSlider::valueChanged, this, [this, onEdit](int ticks) { onEdit(ticks * perTick_); });
}

void SliderField::setValue(double value, double sliderEnd) {
    field_->setValue(value);
    if (slider_->isSliderDown()) {
        return;
    }
    const QSignalBlocker blocker(slider_);
    perTick_ = whole_ ? 1 : roundDown125(sliderEnd / 100);
    slider_->setMaximum(static_cast<int>(std::lround(sliderEnd / perTick_)));
    slider_->setValue(static_cast<int>(std::lround(std::min(value, sliderEnd) / perTick_)));
}

void SliderField::setUnit(const QString& unit) {
    unit_->setText(unit);
    unit_->setMinimumWidth(fontMetrics().horizontalAdvance("m/s"));
    unit_->show();
}

VectorField::VectorField(const QString& name, const Range& range,
                         const std::function<void(const Vec3&)>& onEdit) {
    setObjectName(name);
    QBoxLayout* row = layOut(this, Qt::Horizontal, {}, 4, {});
    for (int axis = 0; axis < 3; ++axis) {
        const auto change = [this, axis, onEdit](std::optional<double> value) {
            Vec3 edited = value_;
            edited[axis] = value.value_or(0);
            onEdit(edited);
        };
        fields_.at(axis) = makeOptionalField(name + QChar('X' + axis), range, QChar('x' + axis), change);
        row->addWidget(fields_.at(axis));
    }
}

void VectorField::setValue(const std::optional<Vec3>& value, Directions shown) {
    value_ = value.value_or(Vec3{});
    for (int axis = 0; axis < 3; ++axis) {
        fields_.at(axis)->setVisible(shown[axis]);
        fields_.at(axis)->setValue(value ? std::optional(value_[axis]) : std::nullopt);
    }
}

}  // namespace sway
