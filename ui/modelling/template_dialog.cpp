#include "core/model/templates.h"
#include "ui/modelling/modelling.h"
#include "ui/modelling/preview_dialog.h"

namespace sway {
namespace {

class TemplateDialog : public PreviewDialog {
public:
    TemplateDialog(QWidget* window, Session& session)
        : PreviewDialog(window, session, "New from a template") {
        QStringList names;
        for (const Template& kind : templates()) {
            names << QString::fromStdString(kind.name);
        }
        form().addRow("Kind", makeChoice("templateKind", names, [this](int kind) {
                          choose(templates().at(kind));
                          refresh();
                      }));
        // The buttons stay in place if there is room for the longest form from the start.
        choose(*std::ranges::max_element(templates(), {},
                                         [](const Template& kind) { return kind.parameters.size(); }));
        setMinimumHeight(sizeHint().height());
        choose(templates().front());
    }

private:
    /// Kinds with the same parameters keep their values, so that they can be compared.
    void choose(const Template& kind) {
        if (kind_ == nullptr || namesOf(kind.parameters) != namesOf(kind_->parameters) ||
            values_ == kind_->usualValues()) {
            values_ = kind.usualValues();
        }
        kind_ = &kind;
        for (SliderField* field : std::exchange(fields_, {})) {
            form().removeRow(field);
        }
        for (QWidget* previous = findChild<QComboBox*>();
             const Template::Parameter& parameter : kind.parameters) {
            const auto change = [this, &parameter, index = fields_.size()](double value) {
                values_[index] = std::clamp(value, parameter.least, parameter.most);
                refresh();
            };
            const QString name = QString::fromStdString(parameter.name);
            fields_.push_back(new SliderField("template" + QString(name).remove(' '),
                                              {parameter.least, parameter.most, parameter.unit.empty()},
                                              change));
            fields_.back()->setUnit(QString::fromStdString(parameter.unit));
            form().addRow(name, fields_.back());
            QWidget* number = fields_.back()->findChild<QLineEdit*>();
            setTabOrder(std::exchange(previous, number), number);
        }
    }

    [[nodiscard]] Document::Preview propose() const override {
        return {.scene = makeFromTemplate(*kind_, values_), .opens = true};
    }

    QString describe(const Scene& result) override {
        for (std::size_t index = 0; index < fields_.size(); ++index) {
            fields_[index]->setValue(values_[index], kind_->parameters[index].most);
        }
        return qFormatted("{} and {} of steel. After OK you can edit it like any other model.",
                          counted(result.truss().nodeCount(), "node"),
                          counted(result.truss().barCount(), "member"));
    }

    const Template* kind_ = nullptr;
    Template::Values values_;
    std::vector<SliderField*> fields_;
};

}  // namespace

void showTemplateDialog(QWidget* window, Session& session) {
    (new TemplateDialog(window, session))->start();
}

}  // namespace sway
