#include "ui/export/timeline.h"

#include "core/analysis/statics.h"
#include "core/base/text.h"
#include "core/playback/shown_results.h"

namespace sway {

ExportTimeline::ExportTimeline(const Scene& scene, const ExportOptions& options, const ExportFormat& format,
                               const Progress& progress)
    : progress_(progress),
      replay_(scene, options.events, progress),
      fit_(fitTo(setup(), progress, {.isStatic = options.shownResult.kind == ShownResult::Kind::Static})),
      shownResult_(options.shownResult),
      from_(options.from),
      hasGivenEnd_(options.duration || options.to || scene.time.duration),
      widens_(format.isPicture()) {
    const Display display = displayFor(scene.view, fit_, &setup());
    speed_ = options.speed.value_or(format.isData() ? 1 : display.speed);
    if (shownResult_.kind != ShownResult::Kind::Run) {
        shownResult_.amplitude = amplitudeToShow(scene.truss(), fit_.peaks.displacement, fit_.scale);
        const ProgressScope scope(&progress);
        shape_ = shapeOf(setup(), shownResult_);
        if (!shape_ && shownResult_.kind == ShownResult::Kind::Buckling) {
            const Buckling& buckling = bucklingModesOf(setup(), progress);
            throw SolveError(buckling.refusal.empty()
                                 ? formatted("--buckling {}: under these loads the structure has {}.",
                                             shownResult_.index + 1,
                                             counted(buckling.factors.size(), "buckling mode"))
                                 : buckling.refusal);
        }
        if (shape_ && shownResult_.kind == ShownResult::Kind::Static && !shape_->balance) {
            throw SolveError("there is no equilibrium to show; the static command says why.");
        }
        if (!shape_ && shownResult_.kind == ShownResult::Kind::Static) {
            throw SolveError("the bodies have no equilibrium to show.");
        }
        if (!shape_) {
            throw InputError(formatted("--mode {}: this basis has {}; change basis.size or basis.type.",
                                       shownResult_.index + 1,
                                       counted(setup().frequencies().size(), "mode")));
        }
    }
    schedule(options, format);
    if (!shownResult_.isShape()) {
        buckling_ = bucklingWarning(setup(), progress);
    }
    if (buckling_) {
        (void)safetyOf(setup(), progress);  // The captions then show it.
    }
}

void ExportTimeline::schedule(const ExportOptions& options, const ExportFormat& format) {
    constexpr double mostFrames = 1e6;
    if (options.to && *options.to <= from_) {
        throw InputError(formatted("--to {} is not after --from {}.", *options.to, from_));
    }
    const double usual = shownResult_.isShape() ? secondsPerSwing : setup().duration / speed_;
    const double seconds = options.duration.value_or(options.to ? (*options.to - from_) / speed_ : usual);

    const bool everyStep = format.isTable && !options.framesPerSecond;
    rate_ = format.usualRate;
    if (everyStep) {
        rate_ = speed_ / setup().dynamics.step;
    } else if (format.rateForRun != nullptr && !options.duration && !shape_) {
        rate_ = format.rateForRun(setup(), speed_, seconds);
    }
    rate_ = options.framesPerSecond.value_or(rate_);
    interval_ = everyStep ? setup().dynamics.step : speed_ / rate_;
    const double frames = everyStep ? std::ceil(rate_ * seconds - 1e-6) + 1 : std::round(rate_ * seconds);
    if (frames > mostFrames + (everyStep ? 1 : 0)) {  // A table also has a row for the start.
        throw InputError(
            formatted("there would be {} frames, and the limit is a million; give a shorter --duration or a "
                      "lower --fps.",
                      formatNumber(frames)));
    }
    const bool isStill = format.isModel && shownResult_.kind == ShownResult::Kind::Static;
    count_ = isStill ? 1 : std::max<std::int64_t>(1, std::llround(frames));
    if (options.frame >= count_) {
        throw InputError(
            formatted("--frame: the clip has {}, which count from 0.", counted(count_, "frame")));
    }
}

NodeList ExportTimeline::probedNodes() const {
    const ViewSettings& view = setup().scene.view;
    const bool none = view.probedNodes.empty() && view.probedBars.empty() && view.probedBodies.empty();
    return none && setup().scene.truss().nodeCount() > 0 ? NodeList{fit_.peaks.node} : view.probedNodes;
}

void ExportTimeline::report(std::int64_t frame) const {
    if (frame % (1 + count_ / 2000) == 0) {
        progress_.report("Exporting", static_cast<double>(frame) / static_cast<double>(count_));
    }
}

LiveRun& ExportTimeline::runAt(std::int64_t frame) {
    report(frame);
    return replay_.advanceTo(timeOf(frame));
}

std::pair<Snapshot, std::shared_ptr<const Setup>> ExportTimeline::snapshotAt(std::int64_t frame) {
    if (shape_) {
        // The clip has whole swings, so that it loops without a seam.
        report(frame);
        const auto count = static_cast<double>(count_);
        const double swings = std::max(1.0, std::round(count / rate_ / secondsPerSwing));
        const double swing =
            shownResult_.isShape() ? std::cos(2 * pi * swings * static_cast<double>(frame) / count) : 1;
        return {snapshotOf(setup(), shownResult_, *shape_, swing), replay_.setup()};
    }
    LiveRun& run = runAt(frame);
    Snapshot snapshot = run.snapshot();
    largest_ = std::max(largest_, snapshot.largestDisplacement);
    if (widens_ && !setup().scene.view.scale) {
        fit_.scale = scaleToKeepInPicture(snapshot, fit_.scale, *run.setup()).value_or(fit_.scale);
    }
    return {std::move(snapshot), run.setup()};
}

Warnings ExportTimeline::warnings() const {
    Warnings all = setup().warnings;
    if (const State last = replay_.run().simulation().state(); shape_ || last.nonlinear) {
        append(all, shape_ ? shape_->notes : warningsAbout(last.nonlinear.value_or(NonlinearState{})));
    }
    const bool followsRun = !shape_ && count_ > 1 && hasGivenEnd_;
    for (const std::optional<std::string>& warning :
         {buckling_, largeDisplacementWarning(*setup().structure->system, largest_),
          replay_.run().overallEstimate().warning(),
          followsRun ? explainCutLoad(setup(), timeOf(count_)) : std::nullopt}) {
        if (warning) {
            all.push_back(*warning);
        }
    }
    return all;
}

}  // namespace sway
