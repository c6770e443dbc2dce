#include "ui/panels/signal_editor.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <algorithm>

#include "ui/panels/panel.h"

namespace sway {
namespace {

Signal typicalSignal(Signal::Type type, double period) {
    switch (type) {
        case Signal::Type::Ramp:
            return {.type = type, .duration = 3 * period};
        case Signal::Type::Sine:
            return {.type = type, .frequency = 0.8 / period};  // near resonance, but bounded without damping
        case Signal::Type::Gust:
            return {.type = type, .duration = period};
        case Signal::Type::Sweep:
            return {.type = type, .duration = 20 * period, .from = 0.2 / period, .to = 2 / period};
        case Signal::Type::Constant:
        case Signal::Type::Record:
            break;
    }
    return {};
}

}  // namespace

SignalEditor::SignalEditor(const QString& name, std::function<void(const Signal&)> onEdit,
                           const std::function<void()>& onRecord)
    : onEdit_(std::move(onEdit)),
      type_(makeChoice(
          name, {"Constant", "Ramp", "Sine", "Gust", "Sweep", "Record…"}, [this, onRecord](int index) {
              if (const auto type = static_cast<Signal::Type>(index); type == Signal::Type::Record) {
                  type_->setCurrentIndex(static_cast<int>(signal_.type));  // until the file has been read
                  onRecord();
              } else if (type != signal_.type) {
                  onEdit_(typicalSignal(type, period_));
              }
          })) {
    using enum Signal::Type;
    type_->setToolTip("Multiplies the force. A changed signal starts at once.");
    parameters_ = {{&Signal::frequency, {Sine}, "Frequency", "Hz"},
                   {&Signal::from, {Sweep}, "From", "Hz"},
                   {&Signal::to, {Sweep}, "To", "Hz"},
                   {&Signal::start, {Gust}, "Start", "s"},
                   {&Signal::duration, {Ramp, Gust, Sweep}, "Duration", "s"}};
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(4);
    grid->addWidget(type_, 0, 0, 1, 2);
    int row = 0;
    for (Parameter& parameter : parameters_) {
        const bool mayBeZero =
            parameter.member != &Signal::frequency && parameter.member != &Signal::duration;
        parameter.label = new QLabel;
        parameter.field = new NumberField(name + parameter.text, mayBeZero ? nonNegativeRange : positiveRange,
                                          [this, member = parameter.member](double value) {
                                              Signal edited = signal_;
                                              edited.*member = value;
                                              onEdit_(edited);
                                          });
        grid->addWidget(parameter.label, ++row, 0);
        grid->addWidget(parameter.field, row, 1);
    }
    setSignal({}, 1, true);
}

void SignalEditor::setSignal(const Signal& signal, double period, bool withUnits) {
    signal_ = signal;
    period_ = period;
    type_->setCurrentIndex(static_cast<int>(signal.type));
    const QString file = signal.record ? QString::fromStdString(signal.record->file.filename().string()) : "";
    type_->setItemText(static_cast<int>(Signal::Type::Record),
                       file.isEmpty() ? "Record…" : fontMetrics().elidedText(file, Qt::ElideMiddle, 110));
    for (const Parameter& parameter : parameters_) {
        const bool applies = std::ranges::count(parameter.types, signal.type) > 0;
        parameter.label->setText(withUnits ? QString("%1 (%2)").arg(parameter.text, parameter.unit)
                                           : parameter.text);
        parameter.label->setVisible(applies);
        parameter.field->setVisible(applies);
        parameter.field->setValue(signal.*parameter.member);
    }
}

}  // namespace sway
