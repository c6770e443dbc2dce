#pragma once

#include "core/elements/beam_segment.h"
#include "core/model/rotation.h"

namespace sway {

/// A segment of a beam under displacements and rotations of any size, but small strains. Axes that follow its
/// chord take out the rigid motion, and what is left bends it as a BeamSegment. Its six strains are
///
///     ε = (l − h + ½ θᵀGθ,  θz₀,  θz₁,  φ,  θy₀,  θy₁),
///
/// of which a plane model has the first three. Here l is the chord's length, the θ are the angles from the
/// chord to the ends, φ is the twist, and G gives the length that bending takes up. The stresses s = D ε are
/// the axial force and the end moments. The nodal forces Jᵀs and their tangent JᵀDJ + Σ sᵢ ∇²εᵢ come from
/// automatic differentiation of ε, so they cannot disagree with the energy.
class CorotationalSegment {
public:
    using Strains = Eigen::Matrix<double, 6, 1>;
    using StrainMatrix = Eigen::Matrix<double, 6, 6>;

    /// The motions of its two nodes. A rotation is the axis times the angle, and may hold whole turns.
    using Ends = std::array<NodeMotion, 2>;

    /// For each node, whether a change δ of its rotation is a further turn about the world's axes, R →
    /// exp(δ)R. Otherwise δ is added to its vector, which is singular at a whole turn, but keeps it within a
    /// plane.
    using Spins = std::array<bool, 2>;

    CorotationalSegment(const BeamElement& element, int index, int dimension);

    [[nodiscard]] const Bar& nodes() const { return nodes_; }

    /// D
    [[nodiscard]] const StrainMatrix& stiffness() const { return stiffness_; }

    [[nodiscard]] Strains strains(const Ends& ends) const;

    // These two are by the twelve motions of the nodes, in metres and radians.

    /// J
    [[nodiscard]] Eigen::Matrix<double, 6, 12> gradient(const Ends& ends, const Spins& spins) const;

    /// factor · JᵀDJ + Σ sᵢ ∇²εᵢ
    [[nodiscard]] EndMatrix tangent(const Ends& ends, const Spins& spins, double factor,
                                    const Strains& stresses) const;

    /// The rigid motion that is taken out.
    struct Chord {
        std::array<Vec3, 2> displacements;  ///< Those of its own ends, which offsets part from the nodes.
        Rotation rotation;
    };

    [[nodiscard]] Chord chord(const Ends& ends) const;

    /// The motion of a BeamSegment's ends that has these strains.
    [[nodiscard]] static EndValues localMotion(const Strains& strains);

private:
    template <class Number>
    class Kinematics;

    Bar nodes_;
    int dimension_;
    double length_;
    std::array<Vec3, 3> axes_;
    Offsets arms_;
    Releases releases_;  ///< Those of the member's ends that are its own.
    bool carriesTorque_;
    StrainMatrix stiffness_;
    StrainMatrix bowing_;  ///< G
};

}  // namespace sway
