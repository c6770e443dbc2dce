#pragma once

#include "core/reduction/basis.h"

namespace sway {

/// The forces whose static shapes let a basis follow a large deflection, in the unknowns.
///
/// A linear shape moves each node along a straight line, so a large one stretches every member that it turns,
/// and the basis locks. The remedy is the second-order part of the motion. For each pair of the main shapes,
/// which are the static responses to `loads` and the `modes`, that is the modal derivative K₀⁻¹f″(a, b). To
/// those come the rest state itself, and the pull of each cable, which may go slack.
Matrix forcesOfLargeDeflection(const System& system, const Factorisation& stiffness, const Loads& loads,
                               const Matrix& modes);

}  // namespace sway
