#include "ui/session/analysis_worker.h"

#include <algorithm>
#include <utility>

#include "core/model/beams.h"
#include "core/playback/replay.h"
#include "ui/picture/camera.h"

namespace sway {
namespace {

constexpr int mostDividedInDrag = 200;

}  // namespace

Scene withPulledNode(Scene scene, std::optional<int> node) {
    if (node && scene.truss().isUsed(*node) && std::ranges::count(scene.basis.staticNodes, *node) == 0) {
        scene.basis.staticNodes.push_back(*node);
    }
    return scene;
}

AnalysisWorker::AnalysisWorker(Listeners listeners)
    : listeners_(std::move(listeners)), analysis_(instantBasisSize) {}

void AnalysisWorker::submit(const Request& request) {
    newest_ = request.number;
    thread_.submit([this, request](const std::stop_token& stop) { build(request, stop); });
}

void AnalysisWorker::build(const Request& request, const std::stop_token& stop) {
    Scene scene = withPulledNode(request.scene, request.pulledNode);
    if (request.isDragging && scene.truss().barCount() > mostDividedInDrag && hasBeams(scene)) {
        scene.material.divisions = 1;  // Its statics stay exact, and it has a fraction of the unknowns.
    }
    const Progress progress{.stop = stop, .listener = listeners_.progressed};
    Result result{.request = request};
    try {
        analysis_.followDrag(request.isDragging);
        analysis_.setScene(scene, progress);
        result.structure = analysis_.structure();
        if (scene.basis.type == BasisType::Auto && analysis_.worksInSmoothSpace() &&
            analysis_.smoothSpace().mechanismCount() > 0) {
            throw MechanismError(result.structure->withWarnings(
                explainSmoothMechanisms(analysis_.smoothSpace().mechanismCount())));
        }
        if (const std::optional<Scene> quick =
                request.continuesRun && !request.isDragging ? analysis_.provisionalScene() : std::nullopt) {
            analysis_.setScene(*quick, progress);
            listeners_.reached(Stage::Provisional,
                               {.request = request, .setup = std::make_shared<Setup>(analysis_.setup())});
            analysis_.setScene(scene, progress);
        }
        // A run that goes on, or a large one, must not wait for the trial of its basis.
        const bool isUrgent = request.continuesRun || request.isDragging || analysis_.isLarge();
        result.setup = std::make_shared<Setup>(isUrgent ? analysis_.quickSetup() : analysis_.setup());
        if (request.fit) {
            result.fit = fitTo(*result.setup, progress, request.present);
        }
    } catch (const Cancelled&) {
        return;
    } catch (const MechanismError& error) {
        result.problem = {Problem::Kind::Mechanism, error.what()};
    } catch (const BucklingError& error) {
        result.problem = {Problem::Kind::Buckled, error.what()};
    } catch (const std::exception& error) {
        result.problem = {Problem::Kind::Other, error.what()};
    }
    listeners_.reached(Stage::Built, result);
    if (result.structure) {
        followUp(scene, result, stop);
    }
}

void AnalysisWorker::followUp(const Scene& scene, Result result, const std::stop_token& stop) {
    const auto yieldToNewer = [&](const std::string&, double) {
        if (newest_ != result.request.number || stop.stop_requested()) {
            throw Cancelled();
        }
    };
    const auto awaitNextMove = [&] {  // That of a slider must not wait for a stage of this.
        for (int wait = 0; wait < 100; ++wait) {
            yieldToNewer({}, 0);
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    };
    const char* failure = "The model cannot be checked: ";
    try {
        analysis_.setScene(scene, {.stop = stop, .listener = yieldToNewer});
        if (analysis_.isLarge() || result.request.isDragging) {
            awaitNextMove();
        }
        if (diagnosed_.first.lock() != result.structure) {
            diagnosed_ = {result.structure, std::make_shared<Diagnosis>(diagnose(analysis_))};
        }
        result.diagnosis = diagnosed_.second;
        listeners_.reached(Stage::Diagnosed, result);
        failure = "The error cannot be estimated: ";
        if (!result.problem) {
            result.estimator = analysis_.errorEstimator();
            listeners_.reached(Stage::Estimated, result);
            if (result.request.isDragging) {
                return;
            }
            if (analysis_.settleBasisSize()) {
                result.setup = std::make_shared<Setup>(analysis_.setup());
                result.fit =
                    result.fit
                        ? std::optional(fitTo(*result.setup, analysis_.progress(), result.request.present))
                        : std::nullopt;
                result.estimator = analysis_.errorEstimator();
                listeners_.reached(Stage::Built, result);
                listeners_.reached(Stage::Estimated, result);
            }
            failure = "No further vectors can be computed in advance: ";
            analysis_.fillReserve();
            failure = "The safety against buckling cannot be found: ";
            if (!isSmall(scene.truss())) {
                awaitNextMove();
            }
            (void)safetyOf(*result.setup, analysis_.progress());
            listeners_.reached(Stage::SafetyFound, result);
        }
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& error) {
        listeners_.remarked(std::string(failure) + error.what());
    }
}

}  // namespace sway
