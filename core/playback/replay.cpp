#include "core/playback/replay.h"

#include <utility>

#include "core/base/text.h"

namespace sway {
namespace {

std::string nameOfShape(const ShownResult& shape) {
    return shape.isShape()
               ? formatted("{} {}", shape.kind == ShownResult::Kind::BasisVector ? "vector" : "mode",
                           shape.index + 1)
               : "such shape to start from";
}

}  // namespace

Replay::Replay(const Scene& scene, EventLog events, Progress progress)
    : events_(std::move(events)),
      progress_(std::move(progress)),
      analysis_(events_.empty() ? 0 : instantBasisSize),
      setup_(setUp(scene)),
      run_(std::make_unique<LiveRun>(setup_)) {}

std::shared_ptr<const Setup> Replay::setUp(const Scene& scene) {
    analysis_.setScene(scene, progress_);
    return std::make_shared<Setup>(analysis_.setup());
}

void Replay::runTo(double time) {
    constexpr double stepsBetweenReports = 200;
    run_->trackPeaks(setup_->scene.view.colour == ResultField::PeakForce);
    run_->trackReactions(setup_->scene.view.reactions || setup_->scene.view.freeBody);
    const double stride = stepsBetweenReports * run_->shortestStep();
    steps_ += std::max(0.0, time - run_->time()) / run_->shortestStep();
    requireFeasible(static_cast<std::int64_t>(std::min(1e15, steps_)));
    while (run_->time() + stride < time) {
        progress_.report("Integrating", run_->time() / time);
        run_->advanceTo(run_->time() + stride);
    }
    run_->advanceTo(time);
}

void Replay::apply(const Event& event) {
    switch (event.kind) {
        case Event::Kind::Edit:
            run_->adopt(setUp(event.scene));
            hasEstimator_ = false;
            break;
        case Event::Kind::Restart:
            run_ = std::make_unique<LiveRun>(run_->setup(), run_->keptSetup());
            hasEstimator_ = false;
            break;
        case Event::Kind::Gust:
            run_->addGust(event.duration);
            break;
        case Event::Kind::Release:
            if (!run_->release(event.shape)) {
                throw InputError(formatted("the take's events.{}: at that time the model has no {}.", next_,
                                           nameOfShape(event.shape)));
            }
            break;
        case Event::Kind::Keep:
            run_->keep();
            break;
        case Event::Kind::Forget:
            run_->forget();
            break;
        case Event::Kind::Pull:
            run_->pull(event.pull);
            break;
        case Event::Kind::LetGo:
            run_->pull(std::nullopt);
            break;
        case Event::Kind::Break:
            if (!run_->breakMember(event.bar)) {
                throw InputError(formatted(
                    "the take's events.{}: a member can break only under nonlinear geometry.", next_));
            }
            break;
    }
}

LiveRun& Replay::advanceTo(double time) {
    const Progress quiet{.stop = progress_.stop,
                         .listener = [&, reported = 0](const std::string&, double) mutable {
                             if (++reported % 200 == 0) {
                                 progress_.report("Integrating");
                             }
                         }};
    const ProgressScope scope(&quiet);
    for (; next_ < events_.size() && events_[next_]->time <= time; ++next_) {
        runTo(events_[next_]->time);
        apply(*events_[next_]);
    }
    if (!std::exchange(hasEstimator_, true)) {
        run_->setEstimator(analysis_.errorEstimator());
    }
    runTo(time);
    return *run_;
}

}  // namespace sway
