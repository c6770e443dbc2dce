#include "ui/live/runner.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace sway {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto tick = std::chrono::milliseconds(16);

}  // namespace

Runner::Runner(std::function<void()> notify)
    : notify_(std::move(notify)), thread_([this](const std::stop_token& quit) { work(quit); }) {}

void Runner::post(std::function<void()> command) {
    const std::scoped_lock lock(mutex_);
    commands_.push_back(std::move(command));
    wake_.notify_one();
}

void Runner::adopt(std::shared_ptr<const Setup> setup, bool restart) {
    post([this, setup = std::move(setup), restart] {
        if (simulation_ && !restart) {
            simulation_->adopt(setup->dynamics);
        } else {
            simulation_.emplace(setup->dynamics);
        }
        setup_ = setup;
    });
}

void Runner::setRate(double rate) {
    post([this, rate] { rate_ = rate; });
}

void Runner::step() {
    post([this] {
        if (simulation_) {
            simulation_->advanceTo(simulation_->time() + simulation_->dynamics().step);
        }
    });
}

void Runner::reset() {
    post([this] {
        if (setup_) {
            simulation_.emplace(setup_->dynamics);
        }
    });
}

void Runner::addGust(double duration) {
    post([this, duration] {
        if (simulation_) {
            simulation_->addGust(duration);
        }
    });
}

std::optional<Runner::Output> Runner::take() {
    const std::scoped_lock lock(mutex_);
    taken_ = true;
    wake_.notify_one();
    return std::exchange(output_, std::nullopt);
}

void Runner::advance(double seconds) {
    if (!simulation_ || rate_ == 0) {
        return;
    }
    // If the steps cannot keep up, the playback slows down; the window must not wait for its frame.
    const Clock::time_point deadline = Clock::now() + tick;
    const double target = simulation_->time() + rate_ * std::min(seconds, 0.5);
    while (simulation_->time() < target && Clock::now() < deadline) {
        simulation_->advanceTo(std::min(target, simulation_->time() + 16 * simulation_->dynamics().step));
    }
    unpublished_ = true;
}

void Runner::publish(Output output) {
    {
        const std::scoped_lock lock(mutex_);
        output_ = std::move(output);
    }
    unpublished_ = false;
    notify_();
}

void Runner::work(const std::stop_token& quit) {
    Clock::time_point lastTick = Clock::now();
    Clock::time_point nextFrame = lastTick;
    while (!quit.stop_requested()) {
        std::vector<std::function<void()>> commands;
        bool frameWanted = false;
        {
            std::unique_lock lock(mutex_);
            const auto woken = [this] { return !commands_.empty() || taken_; };
            if (simulation_ && (rate_ > 0 || unpublished_)) {
                wake_.wait_until(lock, quit, nextFrame > lastTick ? nextFrame : lastTick + tick, woken);
            } else {
                wake_.wait(lock, quit, woken);
            }
            commands.swap(commands_);
            taken_ = false;
            frameWanted = !output_;
        }
        const Clock::time_point now = Clock::now();
        try {
            advance(std::chrono::duration<double>(now - std::exchange(lastTick, now)).count());
            for (const auto& command : commands) {
                command();
                unpublished_ = true;
            }
            if (simulation_ && unpublished_ && frameWanted && now >= nextFrame) {
                nextFrame = now + tick;
                publish({.frame = makeFrame(*simulation_), .setup = setup_});
            }
        } catch (const std::exception& error) {
            simulation_.reset();
            publish({.setup = setup_, .error = error.what()});
        }
    }
}

}  // namespace sway
