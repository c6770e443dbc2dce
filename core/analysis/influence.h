#pragma once

#include "core/analysis/peaks.h"
#include "core/assembly/route.h"

namespace sway {

/// One number that a load causes in a structure.
struct Effect {
    enum class Kind : std::uint8_t { Axial, Shear, Moment, Displacement, Reaction };

    Kind kind = Kind::Axial;
    int index = 0;          ///< A member for the first three kinds, and else a node.
    int motion = 0;         ///< One of the node's x, y, z, rx, ry and rz, from 0.
    double position = 0.5;  ///< The cut through the member, from 0 at its start to 1 at its end.

    [[nodiscard]] bool isOfMember() const { return kind <= Kind::Moment; }
    [[nodiscard]] Quantity quantity() const;
    /// Such as "Shear force" or "Reaction along y".
    [[nodiscard]] std::string label() const;
    bool operator==(const Effect&) const = default;
};

// These list the effects that there are, the likeliest to be wanted first.
std::vector<Effect> effectsInMember(const System& system, int member);
std::vector<Effect> effectsAtNode(const System& system, int node);

/// Says why a set-up has no influence lines, or is empty.
std::string reasonAgainstInfluence(const Setup& setup);

/// An effect as a function of where one force stands on a path.
///
/// The effect is gᵀu for some g, but for what the force does to the member or the support that it stands on.
/// K is symmetric, so gᵀK⁻¹f = (K⁻¹g)ᵀf: one solve gives a shape, and the line is the work of the force on
/// it. That is Müller-Breslau's principle.
///
/// Tension and sagging are positive, and the shear is the slope of the moment from left to right. In space,
/// these two are in the member's more upright plane.
class InfluenceLine {
public:
    /// The structure must have no mechanism and no joints.
    InfluenceLine(SharedStructure structure, const Effect& effect, const NodeList& path, const Vec3& force);

    [[nodiscard]] double length() const { return route_.length(); }
    [[nodiscard]] double at(double distance) const;
    /// Distances and values through which straight lines draw it, with both sides of any jump.
    [[nodiscard]] std::vector<std::array<double, 2>> points() const;

private:
    SharedStructure structure_;
    Effect effect_;
    Route route_;
    Vector shape_;
    double rounding_ = 0;
};

/// The largest values that a moving load causes while it stands at a few places along its path.
Peaks peaksAlong(const Structure& structure, MovingLoad load);

}  // namespace sway
