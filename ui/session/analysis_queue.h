#pragma once

#include <QObject>

#include "ui/session/analysis_worker.h"
#include "ui/session/document.h"

namespace sway {

/// Has each new scene of the document analysed in the background, and keeps the newest results. They may lag
/// behind the scene, but they always belong to its model. It only reads the document.
class AnalysisQueue : public QObject {
    Q_OBJECT

public:
    explicit AnalysisQueue(const Document& document);

    /// Each of these is null until it has been computed. The set-up is the last that could be played.
    [[nodiscard]] const std::shared_ptr<const Structure>& structure() const { return structure_; }
    [[nodiscard]] const std::shared_ptr<const Diagnosis>& diagnosis() const { return diagnosis_; }
    [[nodiscard]] const std::shared_ptr<const Setup>& setup() const { return setup_; }
    [[nodiscard]] std::shared_ptr<const Assembly> assembly() const {
        return structure_ ? structure_->system->assembly : nullptr;
    }
    [[nodiscard]] std::shared_ptr<const CoupledModel> model() const {
        return setup_ ? setup_->dynamics.model : nullptr;
    }
    /// The set-up's safety against buckling, which comes last.
    [[nodiscard]] const Buckling* safety() const {
        return setup_ ? setup_->later->safety.ifReady() : nullptr;
    }
    [[nodiscard]] bool isUnderbraced() const { return structure_ && structure_->isUnderbraced(); }
    [[nodiscard]] const std::optional<Problem>& problem() const { return problem_; }
    [[nodiscard]] const Fit& fit() const { return fit_; }
    [[nodiscard]] bool isBusy() const { return answered_ != submitted_; }
    [[nodiscard]] std::optional<int> pulledNode() const { return pulledNode_; }

    /// The document's scene with the loads that the analysis has chosen and sized for it, once it has.
    [[nodiscard]] Scene sceneInForce() const;
    /// Whether the only loads are classroom winds, no stronger than the analysis has sized them.
    [[nodiscard]] bool hasLoadsOfOwnSize() const;
    /// The scene's own supports, or else those that were guessed for it.
    [[nodiscard]] Supports supports() const;
    /// The scene as the document had it when setup() was asked for.
    [[nodiscard]] const Scene& sceneOfSetup() const { return requestOfSetup_.scene; }

    /// Drops the results that a change of the scene has made wrong, and asks for new ones. `isStatic`
    /// says that the equilibrium is shown, so that new scales are fitted to that.
    void followEdit(const Scene& before, const Scene& after, bool isStatic);
    /// Asks again for the scene as it is. With `fit`, the scales are also fitted anew.
    void submit(bool fit = false);
    /// Fits the colour ranges to the scene as it is, and keeps the deformation scale and the speed.
    void refitColours(bool isStatic);
    /// Fits all the scales to the motion as it goes on from now.
    void refit(const PresentMotion& present);
    /// Lowers the automatic scale if this snapshot would leave the picture.
    void keepInPicture(const Snapshot& snapshot, const Setup& setup);
    /// From now on, each request asks for the static shapes of this node too.
    void setPulledNode(std::optional<int> node);
    /// While a node is dragged, results are quick rather than final. At the end they are made and fitted
    /// anew.
    void setDragging(bool dragging);
    [[nodiscard]] bool isDragging() const { return isDragging_; }
    /// Gives up the pending requests, of which there must be one.
    void cancel();
    /// Calls `next` once the present scene has a set-up or a problem. A later call replaces an earlier one.
    void whenAnswered(std::function<void()> next);

Q_SIGNALS:
    /// These four drive the playback. With `restart`, the motion cannot carry over to the new set-up.
    void answered(bool restart);
    void provisionalReady(const std::shared_ptr<const sway::Setup>& setup);
    void estimatorReady(const sway::AnalysisWorker::Result& result);
    void cancelled();

    /// The structure, the set-up, the problem or the fit has changed, and the playback knows of it.
    void resultsChanged();
    /// The scales have been chosen anew. It comes before resultsChanged().
    void fitted();
    void diagnosisChanged();
    /// safety() is no longer null.
    void safetyFound();
    void busyChanged();
    void progressed(const QString& activity, double fraction);
    /// Something has failed that the motion does not need.
    void remarked(const QString& message);

private:
    void receive(AnalysisWorker::Stage stage, const AnalysisWorker::Result& result);
    void accept(const AnalysisWorker::Result& result);
    void setStructure(std::shared_ptr<const Structure> structure);
    void dropPendingRequests();

    const Document* document_;
    std::shared_ptr<const Structure> structure_;
    std::shared_ptr<const Diagnosis> diagnosis_;
    std::shared_ptr<const Setup> setup_;
    AnalysisWorker::Request requestOfSetup_;
    /// The last scene that left its loads to the analysis, and what that chose. Undo may come back to it.
    Scene loadsChosenFor_;
    std::optional<Loads> chosenLoads_;
    std::optional<Problem> problem_;
    Fit fit_;
    PresentMotion present_;  ///< The fit that is needed goes on from it.
    std::optional<int> pulledNode_;
    std::function<void()> whenAnswered_;
    bool needsRestart_ = false;
    bool needsFit_ = false;
    bool fitsOnlyColours_ = false;
    bool loadsAreUnfitted_ = false;  ///< They have changed since the scales were fitted.
    bool isDragging_ = false;
    // Requests are numbered, so that the answer to an outdated one can be dropped.
    std::uint64_t submitted_ = 0;
    std::uint64_t answered_ = 0;
    std::uint64_t oldestWanted_ = 0;
    AnalysisWorker worker_;  ///< It comes last, so that its thread ends before the rest goes.
};

bool sameButForView(Scene a, const Scene& b);

/// Whether an edit brings something new to compare with, in which case both start from time 0.
inline bool startsComparison(const Scene& before, const Scene& after) {
    return after.compare != before.compare && after.compare != Comparison{};
}

}  // namespace sway
