#pragma once

#include <cstdint>
#include <memory>

#include "core/dynamics/stepper.h"

namespace sway {

/// A reduced model and how to integrate it.
struct Dynamics {
    std::shared_ptr<const ReducedModel> model;
    double step = 0;  ///< s
    InitialState initial = InitialState::Rest;
};

/// A run in time, whose model can be replaced as it goes.
class Simulation {
public:
    explicit Simulation(Dynamics dynamics);

    /// One whole step.
    void step();
    /// Moves on to `time`, which need not fall on a step; the steps themselves stay on their grid.
    void advanceTo(double time);
    /// Goes on with another model of the same truss. The motion carries over by projection.
    void adopt(Dynamics dynamics);
    /// A gust that doubles the wind's force at its peak, starting now.
    void addGust(double duration);

    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] State state() const;
    [[nodiscard]] const Dynamics& dynamics() const { return dynamics_; }
    [[nodiscard]] const ReducedModel& model() const { return *dynamics_.model; }
    [[nodiscard]] const Excitation& excitation() const { return excitation_; }

private:
    void restart(const State& state);
    [[nodiscard]] double timeOfStep(std::int64_t step) const {
        return origin_ + static_cast<double>(step) * dynamics_.step;
    }

    Dynamics dynamics_;
    Excitation excitation_;
    std::unique_ptr<Stepper> stepper_;
    double origin_ = 0;  ///< the time of step 0
    std::int64_t steps_ = 0;
    double time_ = 0;  ///< at or after the last step, and before the next
};

}  // namespace sway
