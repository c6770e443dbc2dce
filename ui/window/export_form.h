#pragma once

#include <QWidget>

#include "ui/export/formats.h"
#include "ui/panels/fields.h"
#include "ui/window/export_dialog.h"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;

namespace sway {

/// The export dialog's controls. Only those that apply to the chosen format are shown.
class ExportForm : public QWidget {
public:
    ExportForm(ExportSubject subject, std::function<void()> onEdit);
    [[nodiscard]] ExportOptions options() const;
    [[nodiscard]] const ExportFormat& format() const;

private:
    void addFile();
    void addTiming();
    void addStyle();
    QComboBox* choice(const QString& name, const QStringList& items);
    QCheckBox* tick(const QString& name, const QString& text, const QString& tip);
    void chooseKind();
    void edited();
    [[nodiscard]] bool isStill() const;

    ExportSubject subject_;
    std::function<void()> onEdit_;
    QFormLayout* form_;
    double from_ = 0;
    bool wasLive_ = false;
    double speed_;
    QComboBox* kind_ = nullptr;
    QLineEdit* file_ = nullptr;
    QComboBox* size_ = nullptr;
    QComboBox* rate_ = nullptr;
    NumberField* fromField_ = nullptr;
    NumberField* speedField_ = nullptr;
    QDoubleSpinBox* length_ = nullptr;
    QCheckBox* replay_ = nullptr;
    QComboBox* camera_ = nullptr;
    QComboBox* theme_ = nullptr;
    QLineEdit* title_ = nullptr;
    QCheckBox* colourBar_ = nullptr;
    QCheckBox* notes_ = nullptr;
    QCheckBox* inset_ = nullptr;
    QCheckBox* transparent_ = nullptr;
};

}  // namespace sway
