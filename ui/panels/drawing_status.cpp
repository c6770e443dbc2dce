#include "core/model/defaults.h"
#include "ui/panels/panels.h"
#include "ui/picture/captions.h"

namespace sway {
namespace {

QString hintFor(const DrawingMode& drawing, const Scene& scene) {
    switch (drawing.options().tool) {
        case DrawingTool::Select:
            return scene.view.grid
                       ? "Click to read a node or a member. Drag a node to pluck it. Fit frames the "
                         "structure."
                       : "These tools change this structure. For an empty grid, choose File > New.";
        case DrawingTool::Member:
            if (!drawing.anchor()) {
                return "Click where a member starts, or type the place.";
            }
            return scene.truss().dimension() == 2
                       ? "Click the next end, or type a length. Esc ends the chain."
                       : "Click the next end, on the plane or straight off it. Esc ends the chain.";
        case DrawingTool::Move:
            return "Drag a node to change the structure, or click it and type its place.";
        case DrawingTool::Support:
            return "Click a node to support it. Click it again for a roller.";
        case DrawingTool::Force:
            return drawing.options().spreadsForce
                       ? "Type a size. Then click a member to load it downward, or drag to aim the load."
                       : "Type a size. Then click a node for a downward force, or drag to aim it.";
        case DrawingTool::Mass:
            return "Type a mass. Then click a node to put it there.";
        case DrawingTool::Erase:
            return "Click a member, a node, a support, a force or a mass.";
    }
    return "";
}

/// One quiet line that says what the tool does, and whether the structure stands.
class DrawingStatus : public Panel {
public:
    explicit DrawingStatus(Session& session) : Panel(session) {
        hint_->setProperty("note", true);
        hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        layOut(this, Qt::Horizontal, {8, 0, 6, 3}, 8, {Stretched{hint_}, state_, swing_});
        setFixedHeight(swing_->sizeHint().height() + 3);
        connect(&session.drawing(), &DrawingMode::changed, this, &DrawingStatus::refresh);
        connect(&analyses(), &AnalysisQueue::diagnosisChanged, this, &DrawingStatus::refresh);
        connect(&selection(), &Selection::markedFindingChanged, this, &DrawingStatus::refresh);
        onFrames(500, [this] {
            const std::pair now(isAfterEarthquake(), hasLostItsShape(playback().frame().snapshot));
            if (now != std::pair(showsCalm_, showsFallen_)) {
                std::tie(showsCalm_, showsFallen_) = now;
                refresh();
            }
        });
        connect(&session.drawing(), &DrawingMode::refused, this,
                [this](const QString& reason) { showRefusal(hint_, reason); });
    }

private:
    [[nodiscard]] bool isSwinging() const {
        return selection().markedFinding() && selection().markedFinding()->motion.size() > 0;
    }

    [[nodiscard]] bool isAfterEarthquake() const {
        const double end = endOfEarthquake(loadsOf(scene()));
        return end > 0 && playback().shows(ShownResult::Kind::Run) && playback().frame().snapshot.time > end;
    }

    /// Each click swings the next mechanism, and the click after the last stops.
    void swingNext() {
        swung_ = isSwinging() ? swung_ + 1 : 0;
        const Diagnosis& diagnosis = *analyses().diagnosis();
        selection().setMarkedFinding(swung_ < diagnosis.mechanisms.cols()
                                         ? std::make_shared<MarkedFinding>(markedMechanism(
                                               diagnosis, swung_, analyses().assembly()->layout()))
                                         : nullptr);
    }

    [[nodiscard]] std::string describeState(const Structure& structure, const Diagnosis& diagnosis) const {
        if (structure.mechanismCount() > 0) {
            return structure.system->supports.empty()
                       ? "No supports yet"
                       : formatted("Still loose: {} to move", counted(structure.mechanismCount(), "way"));
        }
        if (showsFallen_) {
            return "It does not keep its drawn shape";
        }
        if (showsCalm_) {
            return "The earthquake is over; Reset plays it again";
        }
        if (loadsOf(scene()).empty()) {
            return "It stands, with no load yet";
        }
        if (const auto& setup = analyses().setup(); setup && setup->drawnStructure->mechanismCount() > 0) {
            return "A mechanism, which only its tension holds";
        }
        return diagnosis.indeterminacy ? "It stands, " + describeIndeterminacy(*diagnosis.indeterminacy, 0)
                                       : "It stands";
    }

    /// The last words stay while the next are being found, so that a drag does not make them blink.
    void refresh() override {
        if (!session().drawing().options().isOpen) {
            return;
        }
        hint_->setText(hintFor(session().drawing(), scene()));
        const std::shared_ptr<const Diagnosis>& diagnosis = analyses().diagnosis();
        const Index mechanisms = diagnosis ? diagnosis->mechanisms.cols() : 0;
        if (diagnosis || !analyses().isBusy()) {
            swing_->setVisible(mechanisms > 0);
        }
        if (diagnosis) {
            state_->setText(QString::fromStdString(describeState(*analyses().structure(), *diagnosis)));
        } else if (!analyses().isBusy() && !analyses().structure()) {
            const std::vector<Document::Unsaved> left = session().document().leftUnsaved();
            state_->setText(
                left.empty() ? "" : qFormatted("Undo goes back to the unsaved {}", left.back().name()));
        }
        swing_->setEnabled(mechanisms > 0);
        swing_->setText(isSwinging() ? (swung_ + 1 < mechanisms ? "Next" : "Stop") : "Swing it");
    }

    QLabel* hint_ = makeLabel("drawHint");
    QLabel* state_ = makeLabel("drawState");
    QAbstractButton* swing_ =
        makeButton("drawSwing", "Swing it", "Show how the marked nodes can move", [this] { swingNext(); });
    Index swung_ = 0;
    bool showsFallen_ = false;
    bool showsCalm_ = false;
};

}  // namespace

QWidget* makeDrawingStatus(Session& session) {
    return new DrawingStatus(session);
}

}  // namespace sway
