#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "core/dynamics/frame.h"
#include "core/study/analysis.h"

namespace sway {

/// The worker thread. It owns the simulation, keeps it in step with the clock, and publishes a frame whenever
/// the last one has been taken. Every call returns at once.
class Runner {
public:
    struct Output {
        Frame frame;
        std::shared_ptr<const Setup> setup;  ///< that the frame belongs to
        std::string error;                   ///< if not empty, the run has ended and there is no frame
    };

    /// `notify` is called on the worker thread when there is something to take.
    explicit Runner(std::function<void()> notify);

    /// Goes on with another set-up. The motion carries over, unless `restart` is set.
    void adopt(std::shared_ptr<const Setup> setup, bool restart);
    /// In simulated seconds per second; 0 pauses.
    void setRate(double rate);
    void step();
    void reset();
    void addGust(double duration);

    std::optional<Output> take();

private:
    void post(std::function<void()> command);
    void work(const std::stop_token& quit);
    void advance(double seconds);
    void publish(Output output);

    std::function<void()> notify_;

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::vector<std::function<void()>> commands_;
    std::optional<Output> output_;
    bool taken_ = false;

    // The worker's own.
    std::shared_ptr<const Setup> setup_;
    std::optional<Simulation> simulation_;
    double rate_ = 0;
    bool unpublished_ = false;

    std::jthread thread_;  ///< last, so that it ends before the rest goes
};

}  // namespace sway
