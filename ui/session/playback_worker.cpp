#include "ui/session/playback_worker.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/model/defaults.h"

namespace sway {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto tick = std::chrono::milliseconds(16);

}  // namespace

PlaybackWorker::PlaybackWorker(std::function<void()> notify)
    : notify_(std::move(notify)), thread_([this](const std::stop_token& quit) { work(quit); }) {}

void PlaybackWorker::post(std::function<void()> command) {
    const std::scoped_lock lock(mutex_);
    commands_.push_back(std::move(command));
    ++commandsGiven_;
    wake_.notify_one();
}

void PlaybackWorker::postToRun(std::function<void(LiveRun&)> command) {
    post([this, command = std::move(command)] {
        if (run_) {
            command(*run_);
        }
    });
}

void PlaybackWorker::adopt(std::shared_ptr<const Setup> setup, bool restart) {
    post([this, setup = std::move(setup), restart] {
        setup_ = setup;
        estimator_.reset();
        urgent_ = true;
        if (run_ && !restart && setup->dynamics.canCountFrom(run_->latestTime())) {
            run_->adopt(setup);
        } else {
            this->restart();
        }
        shapeIsStale_ = true;
    });
}

void PlaybackWorker::setEstimator(std::shared_ptr<const Setup> setup,
                                  std::shared_ptr<const ErrorEstimator> estimator) {
    postToRun([this, setup = std::move(setup), estimator = std::move(estimator)](LiveRun& run) {
        if (setup == setup_) {
            estimator_ = estimator;
            run.setEstimator(estimator);
        }
    });
}

void PlaybackWorker::setRate(double rate) {
    post([this, rate] { pace_ = std::exchange(rate_, rate) == rate ? pace_ : Pace{}; });
}

void PlaybackWorker::show(const ShownResult& shownResult) {
    post([this, shownResult] {
        shownResult_ = shownResult;
        shapeIsStale_ = true;
        cycles_ = 0;
    });
}

void PlaybackWorker::startFromShownResult() {
    postToRun([this](LiveRun& run) {
        if (shownResult_.kind != ShownResult::Kind::Run) {
            run.release(shownResult_);
        }
    });
}

void PlaybackWorker::step() {
    postToRun([this](LiveRun& run) {
        if (shapeIsStale_ ? shownResult_.kind != ShownResult::Kind::Run : shape_.has_value()) {
            cycles_ += 1.0 / 40;
        } else {
            constexpr double mostGhostSteps = 100;
            run.advanceTo(run.time() + std::min(setup_->dynamics.step, mostGhostSteps * run.shortestStep()));
        }
    });
}

void PlaybackWorker::reset() {
    post([this] {
        if (setup_) {
            restart();
        }
        cycles_ = 0;
    });
}

void PlaybackWorker::track(bool peaks, bool reactions) {
    post([this, peaks, reactions] {
        tracksPeaks_ = peaks;
        tracksReactions_ = reactions;
    });
}

void PlaybackWorker::interruptibly(const std::function<void()>& work) const {
    const Clock::time_point patientUntil = Clock::now() + std::chrono::milliseconds(400);
    const Progress progress{.stop = ProgressScope::current()->stop,
                            .listener = [&, done = commandsDone_](const std::string&, double) {
                                if (commandsGiven_ != done && Clock::now() > patientUntil) {
                                    throw Cancelled();
                                }
                            }};
    const ProgressScope scope(&progress);
    work();
}

/// A nonlinear equilibrium or a buckling mode may take long.
void PlaybackWorker::updateShape() {
    if (shapeIsStale_) {
        shape_.reset();
        interruptibly([this] { shape_ = run_ ? shapeOf(*setup_, shownResult_) : std::nullopt; });
        shapeIsStale_ = false;
    }
}

void PlaybackWorker::restart() {
    std::shared_ptr<const Setup> kept = run_ ? run_->keptSetup() : nullptr;
    if (kept && (startsAfresh(kept->scene, setup_->scene) || !kept->scene.hasNodesOf(setup_->scene))) {
        kept.reset();
    }
    run_ = std::make_unique<LiveRun>(setup_, kept);
    run_->drawQuickly();
    shapeIsStale_ = shapeIsStale_ || !shape_;
    run_->setEstimator(estimator_);
}

std::optional<PlaybackFrame> PlaybackWorker::take() {
    const std::scoped_lock lock(mutex_);
    taken_ = true;
    wake_.notify_one();
    return std::exchange(frame_, std::nullopt);
}

void PlaybackWorker::advance(double seconds) {
    if (!run_ || rate_ == 0 || shapeIsStale_ || (shape_ && !shownResult_.isShape())) {
        return;
    }
    if (shape_) {
        cycles_ += seconds / secondsPerSwing;
    } else {
        // If the steps cannot keep up, the playback slows down; the window must not wait for its frame.
        const double from = run_->time();
        const Clock::time_point start = Clock::now();
        interruptibly(
            [&] { run_->advanceTo(std::min(from + rate_ * std::min(seconds, 0.5), run_->reach(0.015))); });
        pace_.reached += run_->time() - from;
        pace_.asked += rate_ * seconds;
        if (const double took = std::chrono::duration<double>(Clock::now() - start).count(); took > 0.5) {
            pace_ = {.asked = -rate_ * took, .share = (run_->time() - from) / (rate_ * took)};
        } else if (pace_.asked > 1.5 * rate_) {
            pace_ = {.share = pace_.reached / pace_.asked};
        }
    }
    unpublished_ = true;
}

PlaybackFrame PlaybackWorker::makeFrame() {
    if (!run_) {
        return {.setup = setup_};
    }
    const double swing = shownResult_.isShape() ? std::cos(2 * pi * cycles_) : 1;
    const auto upToNow = [&](History::Samples samples) {
        while (samples.size() > 1 && samples.back()->time > run_->time()) {
            samples.pop_back();
        }
        return samples;
    };
    run_->trackPeaks(tracksPeaks_);
    run_->trackReactions(tracksReactions_);
    PlaybackFrame frame{
        .snapshot = shape_ ? snapshotOf(*setup_, shownResult_, *shape_, swing) : run_->snapshot(),
        .setup = shape_ ? setup_ : run_->setup(),
        .history = upToNow(run_->history().samples()),
        .keptHistory =
            run_->kept() != nullptr ? upToNow(run_->kept()->history().samples()) : History::Samples{},
        .keptSetup = run_->keptSetup(),
        .events = run_->events(),
        .latestTime = run_->latestTime(),
        .pace = pace_.share};
    frame.snapshot.readings.estimate = run_->time() < run_->latestTime() ? std::nullopt : run_->estimate();
    return frame;
}

void PlaybackWorker::publish(PlaybackFrame frame) {
    frame.commands = commandsDone_;
    {
        const std::scoped_lock lock(mutex_);
        frame_ = std::move(frame);
    }
    unpublished_ = false;
    notify_();
}

bool PlaybackWorker::attempt(const std::function<void()>& command) {
    const auto stopWith = [this](PlaybackFrame last, const std::exception& error) {
        last.error = error.what();
        rate_ = 0;
        publish(std::move(last));
    };
    try {
        try {
            command();
            return true;
        } catch (const BlowUp& error) {
            PlaybackFrame last = makeFrame();
            last.blewUp = true;
            stopWith(std::move(last), error);
        }
    } catch (const Cancelled&) {
        unpublished_ = true;
    } catch (const std::exception& error) {
        run_.reset();
        stopWith(makeFrame(), error);
    }
    return false;
}

void PlaybackWorker::work(const std::stop_token& quit) {
    const Progress untilQuit{.stop = quit};
    const ProgressScope scope(&untilQuit);
    Clock::time_point lastTick = Clock::now();
    Clock::time_point nextFrame = lastTick;
    while (!quit.stop_requested()) {
        std::vector<std::function<void()>> commands;
        bool frameWanted = false;
        {
            std::unique_lock lock(mutex_);
            const auto woken = [this] { return !commands_.empty() || taken_; };
            if (run_ && (rate_ > 0 || unpublished_)) {
                wake_.wait_until(lock, quit, nextFrame > lastTick ? nextFrame : lastTick + tick, woken);
            } else {
                wake_.wait(lock, quit, woken);
            }
            commands.swap(commands_);
            commandsDone_ = commandsGiven_;
            taken_ = false;
            // A frame that a command has outdated is replaced, unless it tells of an error.
            frameWanted = !frame_ || (!commands.empty() && frame_->error.empty());
        }
        const Clock::time_point now = Clock::now();
        unpublished_ = unpublished_ || !commands.empty();
        const double elapsed = std::chrono::duration<double>(now - std::exchange(lastTick, now)).count();
        commands.insert(commands.begin(), [&] { advance(elapsed); });
        commands.emplace_back([this] { updateShape(); });
        for (const auto& command : commands) {
            frameWanted = attempt(command) && frameWanted;
        }
        if (run_ && unpublished_ && frameWanted && (now >= nextFrame || std::exchange(urgent_, false))) {
            nextFrame = now + tick;
            attempt([this] { publish(makeFrame()); });
        }
    }
}

}  // namespace sway
