#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/model/geometry.h"
#include "core/model/member_edits.h"
#include "core/model/unit_labels.h"
#include "ui/panels/bar_property.h"
#include "ui/panels/panels.h"
#include "ui/panels/section_editor.h"

namespace sway {
namespace {

constexpr int massOfEachKind = 2;  ///< This item of the mass matrix's choice leaves it unset.

/// Edits the preset, all members, the damping and the initial state.
class MaterialPanel : public Panel {
public:
    explicit MaterialPanel(Session& session) : Panel(session) {
        for (BarProperty& property : properties_) {
            const QString name = QString(property.text).toLower();
            property.addTo(form(), name, "model", [this, name, given = property.given](const auto& values) {
                setForAll(name, given, values);
            });
        }
        addRow({"Shear G", Quantity::Stress, "The shear modulus, with which beams resist twisting and shear"},
               shearModulus_);
        addRow({"Divisions", {}, "The finite elements in each beam; by default as many as it needs"},
               divisions_);
        addRow({"Mass matrix"}, massMatrix_);
        addRow({"Damping (%)", {}, "Of critical damping, at the first frequency and at ten times it"}, ratio_)
            ->setPlaceholderText("set by α and β");
        addRow({"C = αM + βK"}, makeRow({new QLabel("α"), alpha_, new QLabel("β"), beta_}));
        addRow({"Start", {}, "The state at time 0, which Reset goes back to"}, initial_);
        addRow(total_);
    }

private:
    void setForAll(const QString& label, const MemberSettings& settings) {
        tryEdit(label, [&](const Scene& now) { return withSettingsForAll(now, settings); });
    }

    void setForAll(const QString& label, std::optional<PerBar> Material::* property,
                   const std::optional<PerBar>& values) {
        tryEdit(label, [&](const Scene& now) { return withValuesForAll(now, property, values); });
    }

    /// The other coefficient keeps the value that it has in the run.
    NumberField* makeCoefficient(const QString& name, std::optional<double> Damping::* coefficient) {
        return new NumberField(name, nonNegativeRange, [this, coefficient](double value) {
            const Rayleigh now = analyses().model() ? analyses().model()->rayleigh : Rayleigh{};
            Damping damping{.mass = now.alpha, .stiffness = now.beta};
            damping.*coefficient = value;
            edit("damping", [&](Scene& scene) { scene.damping = damping; });
        });
    }

    void choosePreset(Preset preset) {
        if (preset == presetOf(scene())) {
            return;
        }
        edit("preset", [&](Scene& scene) {
            scene.preset = preset;
            scene.material = withoutSubstance(scene.material);
            scene.damping = {};
            scene.loads.reset();
            scene.time = {};
            scene.view = {.colour = scene.view.colour, .outline = scene.view.outline};
        });
    }

    void showMembers(const MaterialInUse& material) {
        const bool isFrame = hasBeams(scene());
        const Material given = givenMaterial(scene());
        const auto someSet = [&](auto key) {
            return std::ranges::any_of(
                given.members, [&](const MemberGroup& group) { return (group.settings.*key).has_value(); });
        };
        const bool hasSections = given.section || someSet(&MemberSettings::section);
        const MemberSettings common = isFrame || hasSections || !traitsOf(scene()).empty()
                                          ? commonSettings(scene(), allIndices(scene().truss().barCount()))
                                          : MemberSettings{.element = ElementKind::PinnedBar};
        element_->setPlaceholderText("They differ");
        element_->setCurrentIndex(common.element ? static_cast<int>(*common.element) : -1);
        if (isFrame || hasSections) {
            section_.show(scene(), common, material.area.front(), "They differ");
        } else {
            section_.hide();
        }
        // A general section has a field for its area.
        form().setRowVisible(properties_[1].field,
                             !common.section || common.section->shape != Section::Shape::General);
        form().setRowVisible(shearModulus_, isFrame);
        shearModulus_->setPlaceholderText(
            given.shearModulus || someSet(&MemberSettings::shearModulus) ? "one per bar" : "E / 2.6");
        shearModulus_->setValue(common.shearModulus);
        form().setRowVisible(divisions_, isFrame);
        divisions_->setValue(given.divisions);

        massMatrix_->setCurrentIndex(material.massMatrix || !isFrame
                                         ? static_cast<int>(material.massMatrix.value_or(MassMatrix::Lumped))
                                         : massOfEachKind);
        const bool hasOwn = scene().model->material.massMatrix && !isClassroom(scene());
        disableItem(
            *massMatrix_, massOfEachKind,
            !isFrame ? "The model has no beams." : (hasOwn ? "The model's file chooses one for all." : ""));
    }

    void refresh() override {
        const MaterialInUse material = materialOf(scene());
        const auto assembly = analyses().assembly();
        const StiffnessSource stiffness =
            assembly != nullptr && assembly->usesStoredStiffness ? StiffnessSource::File : material.stiffness;
        preset_->setCurrentIndex(static_cast<int>(presetOf(scene())));
        stiffness_->setCurrentIndex(static_cast<int>(stiffness));
        disableItem(
            *stiffness_, static_cast<int>(StiffnessSource::File),
            scene().model->storedStiffness.empty() ? "No stiffness matrix is stored with this model." : "");
        showMembers(material);
        initial_->setCurrentIndex(static_cast<int>(initialStateOf(scene())));
        for (const BarProperty& property : properties_) {
            property.show(form(), scene(), material);
        }
        properties_.front().field->setEnabled(stiffness == StiffnessSource::Physical);

        const std::optional<double> ratio = dampingOf(scene()).ratio;
        ratio_->setValue(ratio ? std::optional(100 * *ratio) : std::nullopt);
        if (const auto model = analyses().model()) {
            alpha_->setValue(model->rayleigh.alpha);
            beta_->setValue(model->rayleigh.beta);
        }
        total_->setText(
            assembly ? qFormatted("Total mass: {}", withUnit(scene(), assembly->totalMass, Quantity::Mass, 4))
                     : "");
    }

    QComboBox* preset_ =
        addRow({"Preset",
                {},
                "Classroom: unit stiffness, unit mass per length, no damping, and the wind that grows with "
                "height.\nChoosing a preset puts the material, the damping and the loads back to its own."},
               makeChoice("preset", {"Physical", "Classroom"},
                          [this](int to) { choosePreset(static_cast<Preset>(to)); }));
    QComboBox* stiffness_ =
        addRow({"Stiffness"},
               makeChoice("stiffness", {"EA / L", "1 for every bar", "The file's matrix"},
                          setter<StiffnessSource>("stiffness", &Scene::material, &Material::stiffness)));
    QComboBox* element_ = addRow(
        {"Members", {}, "For every member. Single ones are set under Edit the structure."},
        makeChoice(
            "element", {"Bars, with pins", "Beams, joined rigidly", "Cables, which only pull"},
            [this](int to) { setForAll("kind of members", {.element = static_cast<ElementKind>(to)}); }));
    SectionEditor section_{form(), "section",
                           [this](const MemberSettings& settings) { setForAll("section", settings); },
                           [this] { tryEdit("section", withoutSections); }};
    std::array<BarProperty, 4> properties_{{
        {"Modulus", Quantity::Stress, &Material::youngsModulus, &MaterialInUse::youngsModulus, positiveRange},
        {"Area", Quantity::Area, &Material::area, &MaterialInUse::area, positiveRange},
        {"Density", Quantity::Density, &Material::density, &MaterialInUse::density, nonNegativeRange},
        {"Wind width", Quantity::Length, &Material::width, &MaterialInUse::width, nonNegativeRange},
    }};
    NumberField* shearModulus_ =
        makeOptionalField("shearModulus", positiveRange, "", [this](std::optional<double> to) {
            setForAll("shear modulus", &Material::shearModulus,
                      to ? std::optional(PerBar{*to}) : std::nullopt);
        });
    NumberField* divisions_ =
        makeOptionalField("divisions", {1, 200, true}, "automatic", [this](std::optional<double> to) {
            edit("divisions", [&](Scene& scene) {
                scene.material.divisions = to ? std::optional(static_cast<int>(*to)) : std::nullopt;
            });
        });
    QComboBox* massMatrix_ = makeChoice(
        "massMatrix", {"Lumped", "Consistent", "Consistent in beams"},
        [this](int to) {
            edit("mass matrix", [&](Scene& scene) {
                scene.material.massMatrix =
                    to == massOfEachKind ? std::nullopt : std::optional(static_cast<MassMatrix>(to));
            });
        },
        "By default the mass of a beam is consistent, and that of a bar lumped at its ends");
    NumberField* ratio_ = new NumberField("dampingRatio", nonNegativeRange, [this](double percent) {
        edit("damping", [&](Scene& scene) { scene.damping = {.ratio = percent / 100}; });
    });
    NumberField* alpha_ = makeCoefficient("dampingAlpha", &Damping::mass);
    NumberField* beta_ = makeCoefficient("dampingBeta", &Damping::stiffness);
    QComboBox* initial_ =
        makeChoice("initial", {"At rest", "In equilibrium"}, setter<InitialState>("start", &Scene::initial));
    QLabel* total_ = makeNote("totalMass");
};

}  // namespace

QWidget* makeMaterialPanel(Session& session) {
    return new MaterialPanel(session);
}

}  // namespace sway
