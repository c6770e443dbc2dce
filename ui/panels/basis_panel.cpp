#include <QEvent>
#include <algorithm>

#include "core/base/text.h"
#include "core/io/data_files.h"
#include "core/playback/replay.h"
#include "ui/panels/error_meter.h"
#include "ui/panels/panels.h"

namespace sway {
namespace {

/// Chooses the type and the size of the basis, and shows its error and its frequencies.
class BasisPanel : public Panel {
public:
    explicit BasisPanel(Session& session) : Panel(session) {
        for (const BasisName& basis : basisTypes()) {
            type_->addItem(QString::fromStdString(basis.label));
        }
        size_->setToolTip(
            "The number of basis vectors, which is the number of equations that are integrated");
        grows_->setFocusPolicy(Qt::TabFocus);
        frequencies_->setFlow(QListView::LeftToRight);
        frequencies_->setWrapping(true);
        frequencies_->setResizeMode(QListView::Adjust);
        frequencies_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
        addRow({"Size"}, makeRow({size_, grows_}));
        addRow({"Adds",
                {},
                "A basis of linear shapes locks when the structure bends far. The derivatives of its shapes "
                "cure that, and it grows when the error asks for more."},
               enrichment_);
        form().setRowVisible(enrichment_, false);
        addRow({"Error"}, meter_);
        addRow(heading_);
        addRow(frequencies_);
        onFrames(100, [this] { meter_->follow(playback()); });
    }

private:
    void chooseType(BasisType type) {
        if (type != BasisType::File) {
            edit("basis type", [&](Scene& scene) { scene.basis.type = type; });
            return;
        }
        refresh();  // The old type stands until the file has been read.
        editFromFiles("basis from a file", "A basis B, with dN rows", false,
                      [](const Files& files, const Truss& truss) {
                          return [table = share(readBasis(files.front(), truss))](Scene& scene) {
                              scene.basis = {BasisType::File, static_cast<int>(table->columns), table};
                          };
                      });
    }

    [[nodiscard]] int sizeInUse() const {
        const auto& setup = analyses().setup();
        const bool hasChosen = scene().basis.choosesItsSize() && setup && setup->scene.basis.choosesItsSize();
        return hasChosen ? static_cast<int>(setup->dynamics.model->requestedSize)
                         : scene().basis.size.value_or(BasisSettings::usualSize);
    }

    void refresh() override {
        meter_->follow(playback());
        const auto model = analyses().model();
        const bool isNonlinear = model && model->isNonlinear();
        // Only a braced truss can be reduced under nonlinear geometry.
        const bool needsFull = isNonlinear && (model->system->layout().hasRotations() ||
                                               analyses().setup()->structure->mechanismCount() > 0);
        size_->setEnabled(scene().basis.type != BasisType::Full && !needsFull);
        form().setRowVisible(enrichment_, isNonlinear && !model->basis->isIdentity());
        enrichment_->setCurrentIndex(static_cast<int>(scene().basis.enrichment));
        const bool underbraced = analyses().isUnderbraced();
        grows_->setEnabled(scene().basis.type == BasisType::Auto && !underbraced && !needsFull);
        grows_->setChecked(scene().basis.choosesItsSize() && !underbraced);
        for (int index = 0; index < type_->count(); ++index) {
            const auto type = static_cast<BasisType>(index);
            const bool barred = underbraced && type != BasisType::Auto &&
                                (methodOf(type).needsStableTruss || type == BasisType::Full);
            disableItem(
                *type_, index,
                barred ? "An underbraced model has no K⁻¹, and its lowest modes are all mechanisms." : "");
        }
        type_->setCurrentIndex(static_cast<int>(scene().basis.type));
        type_->setItemText(0, underbraced ? "Automatic (polynomials)" : "Automatic");

        heading_->setText(labelled(scene(), "Frequencies in this basis", Quantity::Frequency));

        const auto& setup = analyses().setup();
        const Basis* basis = setup ? setup->dynamics.model->basis.get() : nullptr;
        const int size = basis != nullptr && basis->type == BasisType::Full ? static_cast<int>(basis->size())
                                                                            : sizeInUse();
        const bool split = basis != nullptr && std::ranges::count(basis->splitsRepeat, size) > 0;
        // In place of the heading, so that the slider stays where it is under the mouse.
        if (split) {
            heading_->setText("This size cuts through a repeated pair of modes");
        } else if (setup && setup->dynamics.model->isCoupled() && basis->sparseSize == 0 &&
                   !setup->vibration) {
            heading_->setText("No frequencies: the loads leave the bodies no equilibrium");
        } else if (needsFull) {
            heading_->setText("Nonlinear frames and mechanisms run in the full model");
        } else if (underbraced) {
            heading_->setText("Frequencies; bases that need K⁻¹ are off");
        }
        const int available = basis != nullptr && basis->exhausted ? static_cast<int>(basis->size())
                                                                   : std::max(size, instantBasisSize);
        size_->setValue(std::min(size, available), std::max(available, 1));
        showFrequencies(playback().canRun() || playback().hasBlownUp() ? setup->frequencies() : Vector());
    }

    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::FontChange && scene().model) {
            refresh();
        }
    }

    void showFrequencies(const Vector& frequencies) {
        frequencies_->setFixedHeight(2 * (fontMetrics().height() + 3) + 2);
        std::vector<std::string> texts(frequencies.size());
        std::ranges::transform(frequencies, texts.begin(),
                               [](double value) { return formatNumber(value, 3); });
        setItems(*frequencies_, texts);
        int widest = 0;
        for (int index = 0; index < frequencies.size(); ++index) {
            QListWidgetItem& item = *frequencies_->item(index);
            item.setToolTip(QString("Mode %1: %2").arg(index + 1).arg(frequencies[index]));
            widest = std::max(widest, fontMetrics().horizontalAdvance(item.text()));
        }
        frequencies_->setGridSize({widest + 12, fontMetrics().height() + 3});
    }

    QComboBox* type_ =
        addRow({"Type",
                {},
                "The shapes that the motion is built from. Automatic mixes the loads' static shapes with the "
                "lowest modes."},
               makeChoice("basisType", {}, [this](int index) { chooseType(static_cast<BasisType>(index)); }));
    SliderField* size_ =
        new SliderField("basisSize", {1, BasisSettings::largestSize, true}, [this](double size) {
            edit("basis size", [&](Scene& scene) { scene.basis.size = static_cast<int>(size); }, true);
        });
    QCheckBox* grows_ = makeCheckBox(
        "basisGrows", "Auto",
        "Takes 30 vectors, and more if the error needs them. Choosing a size turns this off.",
        [this](bool on) {
            edit("basis size",
                 [&](Scene& scene) { scene.basis.size = on ? std::nullopt : std::optional(sizeInUse()); });
        });
    QComboBox* enrichment_ = makeChoice("enrichment", {"Nothing", "Derivatives", "Derivatives, and grows"},
                                        setter("enrichment", &Scene::basis, &BasisSettings::enrichment));
    ErrorMeter* meter_ = new ErrorMeter;
    QLabel* heading_ = makeNote("frequenciesHeading");
    QListWidget* frequencies_ = makeList("frequencies", QAbstractItemView::NoSelection);
};

}  // namespace

QWidget* makeBasisPanel(Session& session) {
    return new BasisPanel(session);
}

}  // namespace sway
