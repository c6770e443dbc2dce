#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <algorithm>

#include "core/model/defaults.h"
#include "core/model/text.h"
#include "ui/panels/panel.h"
#include "ui/panels/panels.h"

namespace sway {
namespace {

class BasisPanel : public Panel {
public:
    explicit BasisPanel(Session& session) : Panel(session) {
        type_ = makeChoice("basisType", {"Automatic", "Lowest modes", "Ritz vectors", "Smooth polynomials"},
                           [this](int index) {
                               edit("basis type",
                                    [&](Scene& scene) { scene.basis.type = static_cast<BasisType>(index); });
                           });
        type_->setToolTip(
            "The shapes that the motion is built from. Automatic mixes the loads' static shapes with the "
            "lowest modes.");
        size_ = new SliderField(
            "basisSize", {.least = 1, .most = BasisSettings::largestSize, .whole = true},
            [this](double size) {
                edit("basis size", [&](Scene& scene) { scene.basis.size = static_cast<int>(size); }, true);
            });
        size_->setToolTip(
            "The number of basis vectors, which is the number of equations that are integrated");
        frequencies_->setObjectName("frequencies");
        frequencies_->setFlow(QListView::LeftToRight);
        frequencies_->setWrapping(true);
        frequencies_->setResizeMode(QListView::Adjust);
        frequencies_->setSelectionMode(QAbstractItemView::NoSelection);
        frequencies_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
        frequencies_->setFixedHeight(2 * (fontMetrics().height() + 3) + 2);

        QFormLayout* form = makeForm(this);
        form->addRow("Type", type_);
        form->addRow("Size", size_);
        form->addRow(note_);
        form->addRow(heading_);
        form->addRow(frequencies_);
    }

private:
    void refresh() override {
        const bool drawing = session().structure() && session().structure()->isDrawing();
        for (int index = 0; index < type_->count(); ++index) {
            const auto type = static_cast<BasisType>(index);
            const bool barred = drawing && type != BasisType::Auto && methodOf(type).needsStableTruss;
            disableItem(*type_, index,
                        barred ? "A drawing has no K⁻¹, and its lowest modes are all mechanisms." : "");
        }
        type_->setCurrentIndex(static_cast<int>(scene().basis.type));
        type_->setItemText(0, drawing ? "Automatic (polynomials)" : "Automatic");
        note_->setText(drawing ? "Other bases are off: a drawing has no K⁻¹." : "");
        note_->setVisible(drawing);
        heading_->setText(labelled("Frequencies in this basis", Quantity::Frequency));

        const auto& setup = session().setup();
        const Basis* basis = setup ? setup->dynamics.model->basis.get() : nullptr;
        const int size = scene().basis.size;
        const int available = basis != nullptr && basis->exhausted ? static_cast<int>(basis->size())
                                                                   : std::max(size, instantBasisSize);
        size_->setValue(std::min(size, available), std::max(available, 1));
        showFrequencies(setup ? setup->dynamics.model->modes.frequencies() : Vector());
    }

    void showFrequencies(const Vector& frequencies) {
        while (frequencies_->count() > frequencies.size()) {
            delete frequencies_->takeItem(frequencies_->count() - 1);
        }
        int widest = 0;
        for (int index = 0; index < frequencies.size(); ++index) {
            if (index == frequencies_->count()) {
                frequencies_->addItem("");
            }
            frequencies_->item(index)->setText(QString::fromStdString(formatNumber(frequencies[index], 3)));
            frequencies_->item(index)->setToolTip(
                QString("Mode %1: %2").arg(index + 1).arg(frequencies[index]));
            widest = std::max(widest, fontMetrics().horizontalAdvance(frequencies_->item(index)->text()));
        }
        frequencies_->setGridSize({widest + 12, fontMetrics().height() + 3});
    }

    QComboBox* type_ = nullptr;
    SliderField* size_ = nullptr;
    QLabel* note_ = makeNote("basisNote");
    QLabel* heading_ = makeNote("frequenciesHeading");
    QListWidget* frequencies_ = new QListWidget;
};

}  // namespace

QWidget* makeBasisPanel(Session& session) {
    return new BasisPanel(session);
}

}  // namespace sway
