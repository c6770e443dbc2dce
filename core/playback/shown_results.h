#pragma once

#include <vector>

#include "core/playback/live_run.h"

// Results that can be shown in place of the run: the static deflection, a mode, or a basis vector.

namespace sway {

/// A mode of the reduced model, or a basis vector.
struct ShapeFacts {
    double frequency = 0;  ///< In Hz, by the Rayleigh quotient. It is infinite without mass.
    double dampingRatio = 0;
    Vec3 effectiveMass;  ///< The part of the free nodes' mass that moves with it, along each axis.
};

/// How many modes or basis vectors can be shown. A large full model has none. The buckling modes count once
/// they have been found.
Index shapeCount(const Setup& setup, ShownResult::Kind kind);
std::vector<ShapeFacts> describeShapes(const Setup& setup, ShownResult::Kind kind);

/// The displacement of a ShownResult.
struct Shape {
    Vector nodal;
    LinkageState rest;        ///< The bodies swing about this state.
    std::vector<Vec3> moves;  ///< There is one for each body, or none if they do not swing.
    std::vector<Vec3> turns;
    std::optional<Balance> balance;            ///< Only the static shape has one.
    bool isFullOrder = false;                  ///< It was solved without the basis.
    std::shared_ptr<const Assembly> assembly;  ///< `nodal` has its rows.
    MemberLaw law;
    Vector about;                ///< If it is not empty, the shape swings about this displacement.
    Warnings notes;              ///< See Snapshot::notes.
    std::optional<Peaks> peaks;  ///< Only a shape that swings has them.

    [[nodiscard]] LinkageState linkageAt(double swing) const;
};

/// Empty for the run, or for a shape or an equilibrium that the model does not have.
/// The static one is the full model's under the mean loads, or with mechanisms or joints the basis's. A
/// nonlinear equilibrium and the buckling modes may take long; see ProgressScope.
std::optional<Shape> shapeOf(const Setup& setup, const ShownResult& shownResult);

/// Makes a shape as large as the motion whose peak is `peak`, or else large enough to see at the deformation
/// `scale`.
double amplitudeToShow(const Truss& truss, double peak, double scale);

/// `swing` multiplies the displacement. A user's static result is the ghost of the static view.
Snapshot snapshotOf(const Setup& setup, const ShownResult& shownResult, const Shape& shape, double swing);

/// A shape is shown swinging at this period, whatever its frequency.
constexpr double secondsPerSwing = 2;

}  // namespace sway
