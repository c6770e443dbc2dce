#pragma once

#include <atomic>

#include "core/analysis/diagnosis.h"
#include "core/playback/shown_results.h"
#include "ui/picture/display.h"
#include "ui/session/job_thread.h"

namespace sway {

/// Why the scene as it stands is not playing.
struct Problem {
    enum class Kind : std::uint8_t { Mechanism, Buckled, BlowUp, Cancelled, Other };
    Kind kind = Kind::Other;
    std::string message;
};

/// Adds the static shapes of a node that the mouse pulls to the basis, since the node cannot follow without.
Scene withPulledNode(Scene scene, std::optional<int> node);

/// The thread behind the AnalysisQueue. It analyses the newest scene: first what the motion needs, and then
/// what can wait.
class AnalysisWorker {
public:
    struct Request {
        Scene scene;
        std::optional<int> pulledNode;
        std::uint64_t number = 0;
        bool fit = false;
        bool continuesRun = false;  ///< The run that is playing will go on with the result.
        bool isDragging = false;    ///< A node is on its way, so the next request is near.
        PresentMotion present;      ///< The fit goes on from it.
    };

    struct Result {
        Request request;
        std::shared_ptr<const Structure> structure;
        std::shared_ptr<const Setup> setup;
        std::optional<Fit> fit;
        std::optional<Problem> problem;
        std::shared_ptr<const Diagnosis> diagnosis;
        std::shared_ptr<const ErrorEstimator> estimator;
    };

    /// How far a result has come. A provisional one has a set-up in a quick basis. A result is built and
    /// estimated a second time if its basis then chooses another size.
    enum class Stage : std::uint8_t { Provisional, Built, Diagnosed, Estimated, SafetyFound };

    /// All are called on the worker's thread.
    struct Listeners {
        std::function<void(Stage, const Result&)> reached;
        std::function<void(const std::string& activity, double fraction)> progressed;
        /// Something failed that the motion does not need.
        std::function<void(const std::string&)> remarked;
    };

    explicit AnalysisWorker(Listeners listeners);

    void submit(const Request& request);
    void cancel() { thread_.cancel(); }

private:
    void build(const Request& request, const std::stop_token& stop);
    /// Does what need not delay the motion, and stops for any newer request.
    void followUp(const Scene& scene, Result result, const std::stop_token& stop);

    Listeners listeners_;
    std::atomic<std::uint64_t> newest_ = 0;
    Analysis analysis_;
    std::pair<std::weak_ptr<const Structure>, std::shared_ptr<const Diagnosis>> diagnosed_;
    JobThread thread_;  ///< It comes last, so that it ends before the rest goes.
};

}  // namespace sway
