#pragma once

#include "core/dynamics/simulation.h"
#include "core/study/setup.h"

namespace sway {

/// The forces of the supports on a moving structure: their rows of M ü + C u̇ + K u − f.
class ReactionMeter {
public:
    /// With dN rows. `simulation` runs `setup`.
    Vector read(const std::shared_ptr<const Setup>& setup, const Simulation& simulation);

private:
    std::shared_ptr<const Setup> setup_;  ///< that the rest is for
    Matrix patterns_;
    std::optional<Factorisation> mass_;  ///< of a large full model, if it couples the supports to the rest
};

}  // namespace sway
