#include <QSpinBox>

#include "core/base/text.h"
#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/model/unit_labels.h"
#include "core/model/welding.h"
#include "ui/panels/panels.h"

namespace sway {
namespace {

const char* actionOf(Repair repair) {
    return std::array{"Merge them", "Drop what is unused", "Drop the doubles", "Keep the largest",
                      "Make the joints rigid"}
        .at(static_cast<std::size_t>(repair));
}

/// Lists the findings of the diagnosis, highlights them and repairs them.
class CheckPanel : public Panel {
public:
    explicit CheckPanel(Session& session) : Panel(session) {
        facts_->setWordWrap(true);
        connect(&analyses(), &AnalysisQueue::diagnosisChanged, this, &CheckPanel::showDiagnosis);
        connect(&selection(), &Selection::markedFindingChanged, this, [this] {
            if (!selection().markedFinding()) {
                release();
            }
        });
    }

private:
    void refresh() override {
        const Warnings& notes = scene().model->warnings;
        fileNotes_->setText(
            QString::fromStdString("From reading and repairing it:\n• " + joined(notes, "\n• ")));
        form().setRowVisible(fileNotes_, !notes.empty());
    }

    void showDiagnosis() {
        toggles_.clear();
        while (form().rowCount() > 2) {
            // One of the row's buttons may be what led here.
            const QFormLayout::TakeRowResult row = form().takeRow(1);
            row.fieldItem->widget()->hide();
            row.fieldItem->widget()->deleteLater();
            for (QObject* child : row.fieldItem->widget()->findChildren<QObject*>()) {
                child->setObjectName("");
            }
            delete row.fieldItem;
        }
        const std::shared_ptr<const Diagnosis> diagnosis = analyses().diagnosis();
        if (!diagnosis) {
            facts_->setText("Not checked yet.");
            return;
        }
        facts_->setText(QString::fromStdString(describe(*diagnosis)));
        for (const Finding& finding : diagnosis->findings) {
            addFinding(diagnosis, finding);
        }
    }

    [[nodiscard]] std::string describe(const Diagnosis& diagnosis) const {
        const Truss& truss = scene().truss();
        std::string text = formatted(
            "{}, {}\nHeight {}, mass {}{}\nFirst period {}", counted(truss.nodeCount(), "node"),
            counted(truss.barCount(), hasBeams(scene()) ? "member" : "bar"),
            withUnit(scene(), truss.height(), Quantity::Length),
            describeMass(scene(), analyses().assembly()->totalMass),
            unitsAreAssumed(scene()) ? " (units assumed)" : "",
            diagnosis.firstPeriod ? withUnit(scene(), *diagnosis.firstPeriod, Quantity::Time) : "none");
        if (diagnosis.indeterminacy) {
            const Structure& structure = *analyses().structure();
            text += formatted("\nThe {} is {}", structure.noun(),
                              describeIndeterminacy(*diagnosis.indeterminacy, structure.mechanismCount()));
        }
        return text + (diagnosis.findings.empty() ? "\nNo faults were found" : "");
    }

    /// `finding` is one of the diagnosis's, which the buttons keep alive.
    void addFinding(const std::shared_ptr<const Diagnosis>& diagnosis, const Finding& finding) {
        const QString name = QString::fromStdString(nameOf(finding.kind));
        auto* which = new QSpinBox;
        const bool moves = finding.kind == Finding::Kind::Mechanism && diagnosis->mechanisms.cols() > 0;
        QAbstractButton* toggle = makeButton("show_" + name, titleOf(finding.kind),
                                             "Show it in the view; click again to stop", [] {});
        const auto show = [this, diagnosis, &finding, which, toggle, moves] {
            release();
            toggle->setChecked(true);
            MarkedFinding marked{finding.nodes};
            for (const int bar : finding.bars) {
                marked.bars.push_back(scene().truss().bars().at(bar));
            }
            if (moves) {
                marked = markedMechanism(*diagnosis, which->value() - 1, analyses().assembly()->layout());
            }
            selection().setMarkedFinding(std::make_shared<MarkedFinding>(std::move(marked)));
        };
        toggle->setCheckable(true);
        toggle->setEnabled(!finding.nodes.empty() || !finding.bars.empty());
        toggles_.push_back(toggle);
        connect(toggle, &QAbstractButton::clicked, this,
                [this, show](bool on) { on ? show() : selection().setMarkedFinding(nullptr); });

        QWidget* buttons = makeRow({toggle, which});
        which->setObjectName(moves ? "whichMechanism" : "");
        which->setRange(1, std::max<int>(1, diagnosis->mechanisms.cols()));
        which->setSuffix(QString(" of %1").arg(which->maximum()));
        which->setWrapping(true);
        which->setVisible(moves && which->maximum() > 1);
        connect(which, &QSpinBox::valueChanged, this, show);
        if (const std::optional<Repair> repair = finding.repair) {
            buttons->layout()->addWidget(makeButton("repair_" + name, actionOf(*repair), "Undo takes it back",
                                                    [this, repair = *repair] { apply(repair); }));
        }
        QLabel* text = makeNote("finding_" + name);
        text->setText(QString::fromStdString(finding.text));
        auto* entry = new QWidget;
        QFormLayout* rows = makeForm(entry);
        rows->addRow(buttons);
        rows->addRow(text);
        if (finding.kind == Finding::Kind::Mechanism && canBeWelded(scene())) {
            rows->addRow(makeButton("repair_" + name, actionOf(Repair::Weld),
                                    "Every member becomes a beam. Undo takes it back.",
                                    [this] { session().welder().weld(); }));
        }
        form().insertRow(form().rowCount() - 1, entry);
    }

    void release() {
        for (QAbstractButton* toggle : toggles_) {
            toggle->setChecked(false);
        }
    }

    void apply(Repair repair) {
        try {
            edit("repair", [&](Scene& scene) { scene = repaired(scene, repair); });
        } catch (const InputError& error) {
            emit session().remarked(QString("Not repaired: ") + error.what());
        }
    }

    QLabel* facts_ = addRow(makeLabel("checkFacts"));
    QLabel* fileNotes_ = addRow(makeNote("fileNotes"));
    std::vector<QAbstractButton*> toggles_;
};

}  // namespace

QWidget* makeCheckPanel(Session& session) {
    return new CheckPanel(session);
}

}  // namespace sway
