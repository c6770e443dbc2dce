#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

#include "core/model/defaults.h"
#include "core/model/unit_labels.h"
#include "ui/panels/bar_property.h"
#include "ui/panels/panel.h"
#include "ui/panels/panels.h"

namespace sway {
namespace {

class MaterialPanel : public Panel {
public:
    explicit MaterialPanel(Session& session) : Panel(session), form_(makeForm(this)) {
        preset_ = makeChoice("preset", {"Physical", "Classroom"},
                             [this](int index) { choosePreset(static_cast<Preset>(index)); });
        preset_->setToolTip(
            "Classroom: unit stiffness, unit mass per length, no damping, and the wind that grows with "
            "height.\n"
            "Choosing a preset puts the material, the damping and the loads back to its own.");
        stiffness_ =
            makeChoice("stiffness", {"EA / L", "1 for every bar", "The file's matrix"}, [this](int index) {
                edit("stiffness",
                     [&](Scene& scene) { scene.material.stiffness = static_cast<StiffnessSource>(index); });
            });
        massMatrix_ = makeChoice("massMatrix", {"Lumped", "Consistent"}, [this](int index) {
            edit("mass matrix",
                 [&](Scene& scene) { scene.material.massMatrix = static_cast<MassMatrix>(index); });
        });
        initial_ = makeChoice("initial", {"At rest", "In equilibrium"}, [this](int index) {
            edit("start", [&](Scene& scene) { scene.initial = static_cast<InitialState>(index); });
        });
        initial_->setToolTip("The state at time 0, which Reset goes back to");
        form_->addRow("Preset", preset_);
        form_->addRow("Stiffness", stiffness_);
        for (BarProperty& property : properties_) {
            addProperty(property);
        }
        form_->addRow("Mass matrix", massMatrix_);
        addDamping();
        form_->addRow("Start", initial_);
        form_->addRow(total_);
    }

private:
    void addProperty(BarProperty& property) {
        const QString label = QString(property.text).toLower();
        property.field =
            new NumberField(label, property.range, [this, label, given = property.given](double value) {
                edit(label, [&](Scene& scene) { scene.material.*given = PerBar{value}; });
            });
        property.field->allowClearing([this, label, given = property.given] {
            edit(label, [&](Scene& scene) { (scene.material.*given).reset(); });
        });
        property.field->setPlaceholderText("one per bar");
        property.field->setToolTip("For every bar. Empty the field to go back to the model's own.");
        form_->addRow(property.text, property.field);
    }

    void addDamping() {
        ratio_ = new NumberField("dampingRatio", nonNegativeRange, [this](double percent) {
            edit("damping", [&](Scene& scene) { scene.damping = {.ratio = percent / 100}; });
        });
        ratio_->setPlaceholderText("set by α and β");
        ratio_->setToolTip("Of critical damping, at the first frequency and at ten times it");
        const auto setCoefficient = [this](std::optional<double> Damping::* coefficient) {
            return [this, coefficient](double value) {
                const Rayleigh now =
                    session().setup() ? session().setup()->dynamics.model->rayleigh : Rayleigh{};
                edit("damping", [&](Scene& scene) {
                    scene.damping = {.mass = now.alpha, .stiffness = now.beta};
                    scene.damping.*coefficient = value;
                });
            };
        };
        alpha_ = new NumberField("dampingAlpha", nonNegativeRange, setCoefficient(&Damping::mass));
        beta_ = new NumberField("dampingBeta", nonNegativeRange, setCoefficient(&Damping::stiffness));
        form_->addRow("Damping (%)", ratio_);
        form_->addRow("C = αM + βK", makeRow({new QLabel("α"), alpha_, new QLabel("β"), beta_}));
    }

    void choosePreset(Preset preset) {
        if (preset == presetOf(scene())) {
            return;
        }
        edit("preset", [&](Scene& scene) {
            scene.preset = preset;
            scene.material = {.pointMasses = scene.material.pointMasses};
            scene.damping = {};
            scene.loads.reset();
            scene.time = {};
            scene.view = {.colour = scene.view.colour, .outline = scene.view.outline};
        });
    }

    void refresh() override {
        const MaterialInUse material = materialOf(scene());
        const Assembly* assembly =
            session().structure() ? session().structure()->system->assembly.get() : nullptr;
        const StiffnessSource stiffness =
            assembly != nullptr && assembly->usesStoredStiffness ? StiffnessSource::File : material.stiffness;
        preset_->setCurrentIndex(static_cast<int>(presetOf(scene())));
        stiffness_->setCurrentIndex(static_cast<int>(stiffness));
        disableItem(
            *stiffness_, static_cast<int>(StiffnessSource::File),
            scene().model->storedStiffness.empty() ? "No stiffness matrix is stored with this model." : "");
        massMatrix_->setCurrentIndex(static_cast<int>(material.massMatrix));
        initial_->setCurrentIndex(static_cast<int>(initialStateOf(scene())));
        for (const BarProperty& property : properties_) {
            const PerBar& values = material.*property.inUse;
            setRowLabel(*form_, property.field, labelled(property.text, property.quantity));
            property.field->setValue(values.size() == 1 ? std::optional(values.front()) : std::nullopt);
        }
        properties_.front().field->setEnabled(stiffness == StiffnessSource::Physical);

        const std::optional<double> ratio = dampingOf(scene()).ratio;
        ratio_->setValue(ratio ? std::optional(100 * *ratio) : std::nullopt);
        if (const auto& setup = session().setup()) {
            alpha_->setValue(setup->dynamics.model->rayleigh.alpha);
            beta_->setValue(setup->dynamics.model->rayleigh.beta);
        }
        total_->setText(assembly != nullptr
                            ? QString::fromStdString(
                                  "Total mass: " + withUnit(scene(), assembly->totalMass, Quantity::Mass, 4))
                            : "");
    }

    QFormLayout* form_;
    QComboBox* preset_ = nullptr;
    QComboBox* stiffness_ = nullptr;
    QComboBox* massMatrix_ = nullptr;
    QComboBox* initial_ = nullptr;
    std::array<BarProperty, 4> properties_{{
        {"Modulus", Quantity::Stress, &Material::youngsModulus, &MaterialInUse::youngsModulus, positiveRange},
        {"Area", Quantity::Area, &Material::area, &MaterialInUse::area, positiveRange},
        {"Density", Quantity::Density, &Material::density, &MaterialInUse::density, nonNegativeRange},
        {"Width", Quantity::Length, &Material::width, &MaterialInUse::width, nonNegativeRange},
    }};
    NumberField* ratio_ = nullptr;
    NumberField* alpha_ = nullptr;
    NumberField* beta_ = nullptr;
    QLabel* total_ = makeNote("totalMass");
};

}  // namespace

QWidget* makeMaterialPanel(Session& session) {
    return new MaterialPanel(session);
}

}  // namespace sway
