#include "core/model/beams.h"
#include "ui/panels/panels.h"

namespace sway {
namespace {

QStringList fieldLabels() {
    QStringList labels;
    for (int field = 0; field < resultFieldCount; ++field) {
        labels << describe(static_cast<ResultField>(field)).label;
    }
    return labels;
}

enum ScaleMode : std::uint8_t { Automatic, Manual, True };

class ViewBar : public Panel {
public:
    ViewBar(Session& session, const std::function<void(StandardView)>& showView) : Panel(session) {
        scaleMode_->setToolTip(
            "Real sway is too small to see, so displacements are magnified; True draws them as they are");
        scale_->setToolTip("Displacements are drawn this many times too large");
        scale_->setFixedWidth(scale_->fontMetrics().horizontalAdvance("000000") + 12);
        connect(&playback(), &Playback::shownResultChanged, this, &ViewBar::refresh);
        outline_->setFocusPolicy(Qt::TabFocus);
        reactions_->setFocusPolicy(Qt::TabFocus);
        values_->setFocusPolicy(Qt::TabFocus);
        QAbstractButton* fit = makeButton(
            "fit", "Fit", "Choose the scale, the colour range and the speed for the present motion (F)",
            [&session] { session.refit(); });
        QBoxLayout* row =
            layOut(this, Qt::Horizontal, {8, 5, 6, 5}, 4,
                   {new QLabel("Colour"), colour_, diagram_, 4, new QLabel("Scale"), scaleMode_,
                    new QLabel("×"), scale_, fit, 4, outline_, reactions_, values_, Stretched{}});
        for (int index = 0; const char* name : {"3D", "Front", "Side", "Top"}) {
            const auto view = static_cast<StandardView>(index++);
            row->addWidget(makeButton(QString("view") + name, name, QString("Standard view (%1)").arg(index),
                                      [showView, view] { showView(view); }));
        }
    }

private:
    void setScale(std::optional<double> scale) {
        edit("deformation scale", [&](Scene& scene) { scene.view.scale = scale; });
    }

    void showDiagrams(bool isFrame, bool underbraced) {
        const auto reasonFor = [&](Diagram diagram) {
            return QString::fromStdString(reasonAgainst(diagram, scene().truss(), isFrame, underbraced));
        };
        for (int index = 0; index < diagram_->count(); ++index) {
            disableItem(*diagram_, index, reasonFor(static_cast<Diagram>(index)));
        }
        const Diagram chosen = scene().view.diagram;
        diagram_->setCurrentIndex(reasonFor(chosen).isEmpty() ? static_cast<int>(chosen) : 0);
        // Whatever rules out the axial force rules out all the others.
        const QString reason = reasonFor(Diagram::Axial);
        diagram_->setEnabled(reason.isEmpty());
        diagram_->setToolTip(
            reason.isEmpty()
                ? "Draw the axial force, the shear, the bending moment or the torque along the members"
                : reason);
    }

    void refresh() override {
        const Display display = playback().display();
        const bool underbraced = analyses().isUnderbraced();
        const QString reason =
            underbraced ? "Bar forces and stresses have no meaning in an underbraced model." : "";
        for (int field = 0; field < colour_->count(); ++field) {
            disableItem(*colour_, field, describe(static_cast<ResultField>(field)).isOnMembers ? reason : "");
        }
        const bool isFrame = hasBeams(scene());
        if (!isFrame) {
            disableItem(*colour_, static_cast<int>(ResultField::Moment), "Pin-jointed bars do not bend.");
        }
        if (const auto assembly = analyses().assembly(); assembly && assembly->eulerLoads.empty()) {
            disableItem(*colour_, static_cast<int>(ResultField::EulerShare),
                        "An Euler load needs a section, and these bars have only areas.");
        }
        showDiagrams(isFrame, underbraced);
        const bool ghost = scene().compare != Comparison{};
        disableItem(*colour_, static_cast<int>(ResultField::Error),
                    ghost ? "" : "It needs something to compare with: see the Compare panel.");
        colour_->setToolTip(
            underbraced
                ? reason
                : "Tension is positive. Peak force is the largest that each bar has met since you chose it.");
        colour_->setCurrentIndex(
            display.colouring == ResultField::Error && !ghost ? 0 : static_cast<int>(display.colouring));
        const std::optional<double>& scale = scene().view.scale;
        const ScaleMode chosen = scale == 1 && !manualAtOne_ ? True : Manual;
        scaleMode_->setCurrentIndex(scale ? chosen : Automatic);
        scale_->setValue(display.scale);
        outline_->setChecked(display.outline);
        reactions_->setChecked(display.reactions && !underbraced);
        reactions_->setEnabled(!underbraced);
        values_->setChecked(display.values);
    }

    QComboBox* colour_ = makeChoice("colour", fieldLabels(), [this](int index) {
        edit("colour", [&](Scene& scene) {
            scene.view.colour = static_cast<ResultField>(index);
            scene.view.colourLimit.reset();
        });
        session().analyses().refitColours(playback().shows(ShownResult::Kind::Static));
    });
    QComboBox* diagram_ = makeChoice("diagram", {"No diagram", "Axial", "Shear", "Moment", "Torque"},
                                     setter("diagram", &Scene::view, &ViewSettings::diagram));
    QComboBox* scaleMode_ = makeChoice("scaleMode", {"Automatic", "Manual", "True"}, [this](int mode) {
        manualAtOne_ = mode == Manual;
        setScale(mode == Automatic ? std::nullopt
                                   : std::optional(mode == True ? 1 : playback().display().scale));
    });
    NumberField* scale_ = new NumberField("scale", positiveRange, [this](double scale) { setScale(scale); });
    QCheckBox* outline_ = makeCheckBox("outline", "Outline", "Also show the undeformed structure",
                                       setter("outline", &Scene::view, &ViewSettings::outline));
    QCheckBox* reactions_ =
        makeCheckBox("reactions", "Reactions",
                     "Show the forces of the supports as arrows. View > Diagnostics adds their balance.",
                     setter("reactions", &Scene::view, &ViewSettings::reactions));
    QCheckBox* values_ =
        makeCheckBox("values", "Values", "Write the forces on the members, the loads and the reactions",
                     setter("values", &Scene::view, &ViewSettings::values));
    bool manualAtOne_ = false;  ///< The scene cannot tell a manual scale of 1 from the true one.
};

}  // namespace

QWidget* makeViewBar(Session& session, const std::function<void(StandardView)>& showView) {
    return new ViewBar(session, showView);
}

}  // namespace sway
