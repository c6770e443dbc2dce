#include "core/base/text.h"
#include "core/constraints/joint_matrices.h"
#include "core/model/unit_labels.h"
#include "ui/panels/panels.h"
#include "ui/picture/captions.h"

namespace sway {
namespace {

QString escaped(const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped();
}

/// An entry that is only rounding beside the largest is written as 0.
QString asTable(const Matrix& values, const std::vector<std::string>& rows,
                const std::vector<std::string>& columns) {
    const double noise = 1e-9 * largestOf(values.reshaped());
    QString html = "<table cellspacing=0 cellpadding=1 width='100%'><tr><td></td>";
    for (const std::string& column : columns) {
        html += "<td align=right><i>" + escaped(column) + "</i></td>";
    }
    for (Index row = 0; row < values.rows(); ++row) {
        html += "</tr><tr><td><i>" + escaped(rows[row]) + "</i></td>";
        for (const double value : values.row(row)) {
            html += "<td align=right>&nbsp;" +
                    escaped(formatNumber(std::abs(value) > noise ? value : 0, columns.size() > 3 ? 2 : 4)) +
                    "</td>";
        }
    }
    return html + "</tr></table>";
}

/// Chooses the constraint method, and shows the joints' loads and matrices.
class ConstraintsPanel : public Panel {
public:
    explicit ConstraintsPanel(Session& session) : Panel(session) {
        iterations_->setToolTip("The most sweeps over the joints in each pass of a step");
        for (QLabel* note : {summary_, loads_, matrices_}) {
            addRow(note)->setTextFormat(Qt::RichText);
        }
        connect(&selection(), &Selection::changed, this, &ConstraintsPanel::showReadings);
        // The picture has the same forces, and they must agree.
        connect(&playback(), &Playback::aboutToDraw, this, &ConstraintsPanel::showReadings);
    }

private:
    [[nodiscard]] static QString summarise(const Setup& setup, const LinkageState& state) {
        const ConstraintReport& report = setup.constraintReport;
        const std::string unknowns = counted(report.unknowns, "unknown");
        if (!setup.dynamics.model->isCoupled()) {
            return qFormatted("Direct: {}. There are no joints, and the supports are eliminated{}.", unknowns,
                              setup.scene.basis.type == BasisType::Full ? "" : ", as in every reduced basis");
        }
        const std::string redundant = report.redundant.empty()
                                          ? "No redundant row"
                                          : counted(std::ssize(report.redundant), "redundant row") + ": " +
                                                joinedBriefly(report.redundant, 3);
        const std::string multipliers =
            report.multipliers > 0 ? ", with " + counted(report.multipliers, "multiplier") : "";
        const char* pass = report.method == ConstraintMethod::Impulse ? "sweep" : "iteration";
        return asSentence(qFormatted("{}: {}{}<br>Violation {}; {}<br>", nameOf(report.method), unknowns,
                                     multipliers, formatNumber(state.violation, 2),
                                     counted(state.iterations, pass))) +
               escaped(redundant);
    }

    [[nodiscard]] static std::string nameOfRow(const Setup& setup, int connection) {
        if (connection < std::ssize(setup.scene.joints)) {
            return formatted("{} {}{}", connection + 1, nameOf(setup.scene.joints[connection].type),
                             setup.constraintReport.determinate[connection] ? "" : " *");
        }
        const auto [node, axis] = supportOf(*setup.dynamics.model, connection);
        const bool isOblique = axis < 3 && setup.structure->system->dofs.axisOf(node, axis) != unitAxis(axis);
        return formatted("node {} {}", setup.scene.truss().numberOf(node),
                         isOblique ? "on its slope" : "in " + coordinateNames()[axis]);
    }

    [[nodiscard]] QString tabulateLoads(const Setup& setup, const LinkageState& state) const {
        constexpr int mostRows = 8;
        const Index d = setup.scene.truss().dimension();
        std::vector<std::string> names;
        Matrix forces(d, 0);
        Matrix moments(d == 2 ? 1 : 3, 0);
        for (int joint = 0; joint < std::ssize(state.joints); ++joint) {
            if (joint < mostRows || selection().linkage().joint == joint) {
                names.push_back(nameOfRow(setup, joint));
                forces = sideBySide(forces, asVector(state.joints[joint].force, d));
                moments = sideBySide(moments, asVector(state.joints[joint].moment).tail(moments.rows()));
            }
        }
        if (names.empty()) {
            return "";
        }
        const ShownUnit unit =
            unitFor(scene(), playback().display(), Quantity::Force, largestOf(forces.reshaped()));
        const std::vector<std::string>& axes = coordinateNames();
        QString html = "<b>Connection loads" + escaped(unit.symbol.empty() ? "" : " (" + unit.symbol + ")") +
                       "</b>" +
                       asTable(unit.factor * forces.transpose(), names, {axes.begin(), axes.begin() + d});
        const double rounding = 1e-9 * setup.scene.truss().bounds().size() * forces.norm();
        if (moments.norm() > rounding) {
            html += "<b>" + labelled(scene(), "Moments", Quantity::Moment).toHtmlEscaped() + "</b>" +
                    asTable(moments.transpose(), names, {axes.end() - moments.rows(), axes.end()});
        }
        if (std::ranges::count(setup.constraintReport.determinate, false) > 0) {
            html += "* Not unique: only the sum has meaning. Soften the joints to see how they share.";
        }
        return html;
    }

    [[nodiscard]] QString describeSelected(const Setup& setup, const State& state) const {
        const std::optional<int> joint = selection().linkage().joint;
        if (!joint || *joint >= std::ssize(setup.scene.joints)) {
            return setup.scene.joints.empty() ? "" : "Select a joint to see its J and its effective mass.";
        }
        if (!setup.dynamics.model->hasModes()) {
            return "J and the effective mass are shown in a reduced basis.";
        }
        const JointMatrices joined = matricesOf(*setup.dynamics.model, state, *joint, setup.dynamics.step);
        if (joined.rows.empty()) {
            return "This joint holds nothing.";
        }
        return QString("<b>Jᵀ of joint %1</b>").arg(*joint + 1) +
               asTable(joined.jacobian.transpose(), joined.columns, joined.rows) +
               "<b>Effective mass, (J W Jᵀ)⁻¹</b>" + asTable(joined.effectiveMass, joined.rows, joined.rows);
    }

    void showReadings() {
        const PlaybackFrame& shown = playback().frame();
        if (!isVisible() || !shown.setup) {
            return;
        }
        const LinkageState& state = shown.snapshot.linkage;
        summary_->setText(summarise(*shown.setup, state));
        loads_->setText(tabulateLoads(*shown.setup, state));
        matrices_->setText(shown.snapshot.state ? describeSelected(*shown.setup, *shown.snapshot.state) : "");
        for (QLabel* note : {loads_, matrices_}) {
            form().setRowVisible(note, !note->text().isEmpty());
        }
    }

    void showEvent(QShowEvent* /*event*/) override { showReadings(); }

    void refresh() override {
        const ConstraintSettings& settings = scene().constraints;
        const ConstraintMethod inUse = settings.method == ConstraintMethod::Auto && analyses().setup()
                                           ? analyses().setup()->constraintReport.method
                                           : settings.method;
        method_->setCurrentIndex(static_cast<int>(settings.method));
        penalty_->setValue(settings.penalty);
        perturbation_->setValue(settings.perturbation);
        iterations_->setValue(settings.iterations);
        block_->setChecked(settings.block);
        form().setRowVisible(penalty_, inUse == ConstraintMethod::Penalty);
        form().setRowVisible(perturbation_, inUse == ConstraintMethod::Indirect);
        form().setRowVisible(sweeps_, inUse == ConstraintMethod::Impulse);
    }

    QComboBox* method_ =
        addRow({"Method", {}, "It governs the joints. In the full basis it governs the supports too."},
               makeChoice("constraintMethod",
                          {"Automatic", "Direct: minimal coordinates", "Indirect: multipliers", "Penalty",
                           "Sequential impulses"},
                          setter("constraint method", &Scene::constraints, &ConstraintSettings::method)));
    NumberField* penalty_ =
        addRow({"Penalty", Quantity::ForcePerLength},
               makeOptionalField("penalty", positiveRange, "from the local stiffness",
                                 setter("penalty", &Scene::constraints, &ConstraintSettings::penalty)));
    NumberField* perturbation_ = addRow(
        {"Perturbation"},
        makeOptionalField("perturbation", {0, 1}, "none: find the rank",
                          setter("perturbation", &Scene::constraints, &ConstraintSettings::perturbation)));
    NumberField* iterations_ =
        new NumberField("iterations", {1, 1e6, true},
                        setter("iterations", &Scene::constraints, &ConstraintSettings::iterations));
    QCheckBox* block_ = makeCheckBox(
        "block", "In blocks", "Solves all the rows of a joint at once: 3 × 3 for a ball, 5 × 5 for a hinge",
        setter("blocks", &Scene::constraints, &ConstraintSettings::block));
    QWidget* sweeps_ = addRow({"Sweeps"}, makeRow({iterations_, block_}));
    QLabel* summary_ = makeNote("constraintsSummary");
    QLabel* loads_ = makeNote("connectionLoads");
    QLabel* matrices_ = makeNote("jointMatrices");
};

}  // namespace

QWidget* makeConstraintsPanel(Session& session) {
    return new ConstraintsPanel(session);
}

}  // namespace sway
