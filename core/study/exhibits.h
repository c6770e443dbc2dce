#pragma once

#include <vector>

#include "core/study/live_run.h"

// Things to look at other than the run.

namespace sway {

/// A mode of the reduced model, or a basis vector.
struct ShapeFacts {
    double frequency = 0;  ///< Hz, by the Rayleigh quotient; infinite without mass
    Vec3 effectiveMass;    ///< the part of the free nodes' mass that moves with it, along each axis
};

/// For each mode or each vector; none for a large full model.
std::vector<ShapeFacts> describeShapes(const ReducedModel& model, Exhibit::Kind kind);

/// The exhibit's displacement, with dN rows; empty for the run, or for a shape that the model does not have.
/// The static one is the full model's under the mean loads, or for a truss with mechanisms the basis's.
std::optional<Vector> displacementOf(const Setup& setup, const Exhibit& exhibit);

/// As large as the motion whose peak is `peak`, or else large enough to see at the deformation `scale`.
double amplitudeToShow(const Truss& truss, double peak, double scale);

/// `swing` multiplies the displacement. A user's static result is the ghost of the static view.
Picture pictureOf(const Setup& setup, const Exhibit& exhibit, const Vector& displacement, double swing);

}  // namespace sway
