#pragma once

#include "core/nonlinear/deformation.h"

namespace sway {

/// The parts that have broken off: no member leads from them to a support or a joint any more.
struct LooseParts {
    LooseParts() = default;
    LooseParts(const CoupledModel& model, const SharedBreaks& breaks);

    // These are 0 on the unknowns concerned and otherwise 1, or empty if nothing is loose.
    Vector isHeld;      ///< Damping by mass stands for the structure's own, and must not slow what falls.
    Vector takesLoads;  ///< A loose part with no mass would fly off at once, so it is left where it is.
};

}  // namespace sway
