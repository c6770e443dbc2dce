#pragma once

#include <memory>

#include "core/reduction/reduced_model.h"

namespace sway {

/// Holds a state and advances it by a fixed step. The model must outlive it.
class Stepper {
public:
    virtual ~Stepper() = default;

    virtual void setState(const State& state, const Excitation& excitation, double time) = 0;
    /// From `time` to one step later.
    virtual void advance(const Excitation& excitation, double time) = 0;
    [[nodiscard]] virtual State state() const = 0;
};

std::unique_ptr<Stepper> makeExactStepper(const ReducedModel& model, double step);

}  // namespace sway
