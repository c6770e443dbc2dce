#pragma once

#include <memory>
#include <optional>

#include "core/dynamics/frame.h"
#include "core/study/setup.h"

namespace sway {

/// K u − f at the supports, and zero elsewhere; all have dN rows.
Vector reactions(const System& system, const Vector& displacements, const Vector& force);

/// Of the scene's joints on the nodes, with dN rows.
Vector jointForces(const ReducedModel& model, const LinkageState& linkage);

/// Of the truss alone, from forces with dN rows.
Balance balanceOf(const System& system, const Vector& held, const Vector& loads);
/// Adds the bodies' weights and the forces of the joints to the ground.
void addLinkage(Balance& balance, const ReducedModel& model, const LinkageState& linkage,
                const Vector& amplitudes);

/// The forces of the supports on a moving structure: their rows of M ü + C u̇ + K u − f. With joints they are
/// the means over the last step.
class ReactionMeter {
public:
    /// `state` is that of a run of `setup` at `time`.
    Balance read(const std::shared_ptr<const Setup>& setup, const State& state, const Excitation& excitation,
                 double time);

private:
    std::shared_ptr<const Setup> setup_;  ///< that the rest is for
    Matrix patterns_;
    std::optional<Factorisation> mass_;  ///< of a large full model, if it couples the supports to the rest
};

}  // namespace sway
