#include "ui/session/analysis_queue.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/playback/replay.h"
#include "ui/session/background_task.h"

namespace sway {
namespace {

/// Whether work in progress on `before` is of no use for `after`.
bool makesObsolete(const Scene& before, const Scene& after) {
    return !before.model || assemblyInputsOf(before) != assemblyInputsOf(after) ||
           before.supports != after.supports || before.basis.type != after.basis.type ||
           before.basis.size > std::max(after.basis.size.value_or(0), instantBasisSize);
}

/// A record's values have a scale of their own, unlike those of any other signal.
std::vector<Shared<Record>> recordsOf(const Scene& scene) {
    std::vector<Shared<Record>> records;
    for (const Load& load : loadsOf(scene)) {
        if (load.signal.record && (records.empty() || records.back() != load.signal.record)) {
            records.push_back(load.signal.record);
        }
    }
    return records;
}

/// A wind that changes its kind pushes as hard as before, so both count as one.
std::set<std::size_t> kindsOfLoads(const Scene& scene) {
    std::set<std::size_t> kinds;
    for (const Load& load : loadsOf(scene)) {
        if (load.enabled) {
            kinds.insert(load.isWind() ? LoadKind(WindLoad{}).index() : load.kind.index());
        }
    }
    return kinds;
}

}  // namespace

bool sameButForView(Scene a, const Scene& b) {
    a.view = b.view;
    return a == b;
}

AnalysisQueue::AnalysisQueue(const Document& document)
    : document_(&document),
      worker_({[this](auto stage, const auto& result) { post(this, [=, this] { receive(stage, result); }); },
               [this](const std::string& activity, double fraction) {
                   post(this, [=, this] { emit progressed(QString::fromStdString(activity), fraction); });
               },
               [this](const std::string& message) {
                   post(this, [=, this] { emit remarked(QString::fromStdString(message)); });
               }}) {}

Scene AnalysisQueue::sceneInForce() const {
    Scene scene = document_->scene();
    if (sameButForView(loadsChosenFor_, scene)) {
        scene.loads = chosenLoads_;
    }
    return scene;
}

bool AnalysisQueue::hasLoadsOfOwnSize() const {
    const auto gradientOf = [](const Load& load) {
        const auto* wind = std::get_if<HeightLoad>(&load.kind);
        return wind != nullptr ? std::abs(wind->gradient.value_or(0)) : HUGE_VAL;
    };
    return setup_ && chosenLoads_ &&
           std::ranges::equal(
               loadsOf(setup_->scene), *chosenLoads_, [&](const Load& now, const Load& chosen) {
                   return gradientOf(chosen) < HUGE_VAL && gradientOf(now) <= gradientOf(chosen);
               });
}

Supports AnalysisQueue::supports() const {
    const Scene& scene = document_->scene();
    const bool guessed =
        !scene.supports && setup_ && !setup_->scene.supports && hasBeams(setup_->scene) == hasBeams(scene);
    return guessed ? setup_->structure->system->supports : supportsOf(scene);
}

void AnalysisQueue::followEdit(const Scene& before, const Scene& after, bool isStatic) {
    if (sameButForView(before, after)) {
        return;
    }
    const bool afresh = !before.model || startsAfresh(before, after);
    // A frame has moments to fit the scales to, and would ring if it took over a mechanism's motion.
    const bool changesJoints = !afresh && hasBeams(before) != hasBeams(after);
    needsRestart_ = needsRestart_ || afresh || startsComparison(before, after) ||
                    (changesJoints && setup_ && setup_->isQualitative());
    if (!before.hasNodesOf(after)) {
        setup_.reset();
        loadsChosenFor_ = {};
        chosenLoads_.reset();
        problem_.reset();
        pulledNode_.reset();
        whenAnswered_ = {};
    }
    if (before.model != after.model) {
        setStructure(nullptr);
    }
    if (makesObsolete(before, after)) {
        dropPendingRequests();
    }
    if (afresh || !before.hasNodesOf(after) || changesJoints || recordsOf(before) != recordsOf(after)) {
        submit(/*fit=*/true);
    } else if (before.loads != after.loads && kindsOfLoads(before) != kindsOfLoads(after) &&
               !kindsOfLoads(after).empty()) {
        refit({.isStatic = isStatic});
    } else {
        loadsAreUnfitted_ =
            loadsAreUnfitted_ || (before.loads != after.loads && !kindsOfLoads(after).empty());
        submit();
    }
}

void AnalysisQueue::refit(const PresentMotion& present) {
    needsFit_ = true;
    fitsOnlyColours_ = false;
    present_ = present;
    submit();
}

void AnalysisQueue::keepInPicture(const Snapshot& snapshot, const Setup& setup) {
    const std::optional<double> lower = scaleToKeepInPicture(snapshot, fit_.scale, setup);
    if (lower && !document_->scene().view.scale && !isDragging_) {
        // Loads of another order of size need their own colours too.
        if (snapshot.largestDisplacement > 10 * fit_.peaks.displacement &&
            std::exchange(loadsAreUnfitted_, false)) {
            refit({.isStatic = !snapshot.title.empty()});
        }
        fit_.scale = *lower;
        emit resultsChanged();
    }
}

void AnalysisQueue::refitColours(bool isStatic) {
    if (!std::exchange(needsFit_, true)) {
        fitsOnlyColours_ = true;
        present_ = {.isStatic = isStatic};
        submit();
    }
}

void AnalysisQueue::submit(bool fit) {
    fitsOnlyColours_ = fitsOnlyColours_ && !fit;
    needsFit_ = needsFit_ || fit;
    present_ = fit ? PresentMotion{} : present_;
    const bool continuesRun = setup_ && !problem_ && !needsRestart_;
    worker_.submit(
        {document_->scene(), pulledNode_, ++submitted_, needsFit_, continuesRun, isDragging_, present_});
    emit busyChanged();
}

void AnalysisQueue::setDragging(bool dragging) {
    if (std::exchange(isDragging_, dragging) && !dragging) {
        submit(/*fit=*/true);
    }
}

void AnalysisQueue::setPulledNode(std::optional<int> node) {
    const bool isInBasis = node && std::ranges::count(document_->scene().basis.staticNodes, *node) > 0;
    if (!isInBasis && std::exchange(pulledNode_, node) != node) {
        submit();
    }
}

void AnalysisQueue::receive(AnalysisWorker::Stage stage, const AnalysisWorker::Result& result) {
    using enum AnalysisWorker::Stage;
    const bool isWanted = result.request.number >= oldestWanted_;
    if (stage == Provisional && isWanted && !problem_ && !needsRestart_ &&
        result.request.scene.model == document_->scene().model) {
        setStructure(result.setup->structure);
        emit provisionalReady(result.setup);
    } else if (stage == Built && isWanted) {
        accept(result);
    } else if (stage == Diagnosed && result.structure == structure_ && result.diagnosis != diagnosis_) {
        diagnosis_ = result.diagnosis;
        emit diagnosisChanged();
    } else if (stage == Estimated) {
        emit estimatorReady(result);
    } else if (stage == SafetyFound && result.setup == setup_) {
        emit safetyFound();
    }
}

void AnalysisQueue::accept(const AnalysisWorker::Result& result) {
    answered_ = result.request.number;
    if (result.structure && result.request.scene.model == document_->scene().model) {
        setStructure(result.structure);
    }
    problem_ = result.problem;
    if (!problem_) {
        setup_ = result.setup;
        requestOfSetup_ = result.request;
        if (setup_->scene.loads != result.request.scene.loads) {
            loadsChosenFor_ = result.request.scene;
            chosenLoads_ = setup_->scene.loads;
        }
        if (result.fit && fitsOnlyColours_) {
            fit_.ofColours = result.fit->peaks;
            needsFit_ = false;
        } else if (result.fit) {
            fit_ = *result.fit;
            loadsAreUnfitted_ = false;
            // If nothing moves yet, fit when something does.
            needsFit_ = fit_.peaks.displacement == 0 || fit_.isOfPluck;
        }
        if (result.fit) {
            present_ = {};
            emit fitted();
        }
    }
    emit answered(!problem_ && std::exchange(needsRestart_, false));
    emit resultsChanged();
    emit busyChanged();
    whenAnswered(std::exchange(whenAnswered_, {}));
}

void AnalysisQueue::whenAnswered(std::function<void()> next) {
    whenAnswered_ = std::move(next);
    if (!isBusy() && whenAnswered_) {
        std::exchange(whenAnswered_, {})();
    }
}

void AnalysisQueue::dropPendingRequests() {
    worker_.cancel();
    oldestWanted_ = submitted_ + 1;
}

void AnalysisQueue::cancel() {
    assertThat(isBusy(), "only a pending analysis is cancelled");
    dropPendingRequests();
    answered_ = submitted_;
    whenAnswered_ = {};
    if (setup_) {
        pulledNode_ = requestOfSetup_.pulledNode;
        if (!problem_ && sceneOfSetup().model == document_->scene().model) {
            setStructure(setup_->structure);  // A provisional set-up may have brought another.
        }
        emit cancelled();
    } else {
        problem_ = {Problem::Kind::Cancelled, "The analysis was cancelled, so nothing moves."};
        emit resultsChanged();
    }
    emit busyChanged();
}

void AnalysisQueue::setStructure(std::shared_ptr<const Structure> structure) {
    if (structure != structure_) {
        structure_ = std::move(structure);
        diagnosis_.reset();
        emit diagnosisChanged();
    }
}

}  // namespace sway
