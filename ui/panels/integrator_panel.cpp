#include "core/base/text.h"
#include "ui/panels/panels.h"

namespace sway {
namespace {

/// Chooses the integrator and its step.
class IntegratorPanel : public Panel {
public:
    explicit IntegratorPanel(Session& session) : Panel(session) {
        step_->setToolTip("Empty the field for a step that is accurate and stable");
        limit_->setToolTip(
            "The longest step at which no vibration grows. The highest frequency sets it, so a larger basis "
            "lowers it.");
        addRow({"Method"}, method_);
        addRow({"Step", Quantity::Time}, makeRow({step_, limit_}));
        addRow(note_);
    }

private:
    void refresh() override {
        step_->setValue(scene().time.step);
        const auto& setup = analyses().setup();
        const bool comparing = scene().compare.full;
        const bool coupled = setup && setup->dynamics.model->isCoupled();
        const bool isNonlinear = setup && setup->dynamics.isNonlinear();
        method_->setEnabled(!comparing && !coupled && !isNonlinear);
        if (isNonlinear) {
            note_->setText(
                "Nonlinear geometry takes the generalised-α form of Newmark's rule, and halves a step that "
                "does not converge.");
        } else {
            note_->setText(
                coupled ? "Bodies and joints take Newmark's rule, in a form that conserves their energy."
                        : "During a comparison both models take this integrator, so that they differ by "
                          "their bases alone.");
        }
        note_->setVisible(!method_->isEnabled());
        if (!setup) {
            return;
        }
        const Dynamics& dynamics = setup->dynamics;
        method_->setCurrentIndex(
            static_cast<int>(!method_->isEnabled() ? dynamics.integrator
                                                   : scene().time.integrator.value_or(dynamics.integrator)));
        disableItem(*method_, 0,
                    dynamics.model->hasModes()
                        ? ""
                        : "It needs every mode, which is too many for a large full model.");
        step_->setPlaceholderText(QString::fromStdString(formatNumber(dynamics.step, 3)));
        const double limit = dynamics.stability.limit();
        const QString finite =
            limit > 0 ? QString::fromStdString("stable up to " + formatNumber(limit, 3)) : "never stable";
        limit_->setText(std::isinf(limit) ? "always stable" : finite);
        limit_->setStyleSheet(dynamics.step > limit ? "color: #e5533d" : "");
    }

    /// Exact is the default where it applies. Leaving it unset lets a large full basis fall back on Newmark.
    QComboBox* method_ =
        makeChoice("integrator", {"Exact (modal)", "Newmark", "Runge–Kutta 4", "Verlet", "Explicit Euler"},
                   [this](int index) {
                       edit("integrator", [&](Scene& scene) {
                           scene.time.integrator =
                               index == 0 ? std::nullopt : std::optional(static_cast<Integrator>(index));
                       });
                   });
    NumberField* step_ =
        makeOptionalField("timeStep", positiveRange, "", setter("step", &Scene::time, &TimeSettings::step));
    QLabel* limit_ = makeLabel("stabilityLimit");
    QLabel* note_ = makeNote("integratorNote");
};

}  // namespace

QWidget* makeIntegratorPanel(Session& session) {
    return new IntegratorPanel(session);
}

}  // namespace sway
