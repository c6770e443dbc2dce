#pragma once

#include "core/elements/beam.h"

namespace sway {

/// Twelve values in the order x, y, z, rx, ry, rz of the start, and then of the end.
using EndValues = Eigen::Matrix<double, 12, 1>;
using EndMatrix = Eigen::Matrix<double, 12, 12>;

/// One finite element of a beam, of length h, in the member's axes. Stretch and twist vary linearly along it.
/// In each plane of bending it takes the exact static shape of an unloaded Timoshenko beam, which depends on
/// Φ = 12EI/(G Aₛ h²). Without a shear area Φ is 0, and those are the Hermite cubics of Euler and Bernoulli:
///
///     k = EI/(h³(1 + Φ)) [12, 6h, −12, 6h;  6h, (4 + Φ)h², −6h, (2 − Φ)h²;  …]   on (v₀, θ₀, v₁, θ₁).
///
/// Its mass is ∫ρA NᵀN dx for the same shapes N, with ρ(Iy + Iz) in torsion and no rotary inertia in bending.
/// Released motions are condensed out: each takes the value at which its own force is zero.
class BeamSegment {
public:
    /// A force at `part` of its length.
    struct PointForce {
        double part = 0;
        Vec3 force;
    };
    using PointForces = std::vector<PointForce>;

    /// With `unit`, its rigidities are such that every term of k is of order 1 in lengths.
    BeamSegment(const BeamElement& element, int index, bool unit = false);

    [[nodiscard]] double length() const { return h_; }

    /// The stiffness, and the geometric stiffness under a unit tension, in the member's axes. The latter is
    /// ∫N′ᵀN′ dx for the deflections' shapes, so half its form is the length that bending takes up.
    [[nodiscard]] EndMatrix localStiffness() const;
    [[nodiscard]] EndMatrix localGeometricStiffness() const;

    // These four act on the rows of the two nodes, which rows() lists.
    [[nodiscard]] EndMatrix stiffness(const DofLayout& layout) const;
    [[nodiscard]] EndMatrix geometricStiffness(const DofLayout& layout) const;
    [[nodiscard]] EndMatrix mass(const DofLayout& layout) const;
    /// `load` is a force per length. It and the point forces are along the world's axes.
    [[nodiscard]] EndValues equivalentLoad(const DofLayout& layout, const Vec3& load,
                                           const PointForces& points = {}) const;
    /// A motion that the layout lacks has the row −1.
    [[nodiscard]] std::array<Index, 12> rows(const DofLayout& layout) const;

    /// All that is known of the segment once its nodes have moved, in the member's axes.
    struct State {
        EndValues motion;  ///< That of its own ends, which differs from the nodes' where it is released.
        EndValues forces;  ///< What acts on its ends.
        Vec3 load;
        PointForces points;
        double stiffening = 0;  ///< This axial force acts on the deflected curve.
    };
    [[nodiscard]] State stateOf(const MotionOfNode& motionOf, const Vec3& load,
                                const PointForces& points = {}) const;

    /// The same from the motion of its ends in the member's axes. The loads are still along the world's.
    [[nodiscard]] State stateOf(const EndValues& motion, const Vec3& load, const PointForces& points) const;

    /// Adds a prestress to the forces, and the second-order effect of an axial force.
    void addAxialEffects(State& state, double prestress, double stiffening) const;

    /// The forces at `part` of its length follow from the equilibrium of the piece before.
    [[nodiscard]] SectionForces forcesAt(const State& state, double part) const;
    /// The motion there, in the world's axes. It includes the sag under the load between the ends.
    [[nodiscard]] NodeMotion motionAt(const State& state, double part) const;

private:
    /// A plane of bending, and the places of (v₀, θ₀, v₁, θ₁) among the twelve.
    struct Plane {
        int along = 1;
        int about = 2;
        double sign = 1;  ///< The slope is sign · θ.
        double rigidity = 0;
        double shearCompliance = 0;  ///< 1/(G Aₛ)
        double phi = 0;

        [[nodiscard]] std::array<int, 4> places() const { return {along, 3 + about, 6 + along, 9 + about}; }
    };

    /// With the releases, the ends move by `shapes` · (the nodes' motion) + `compliance` · (the fixed-end
    /// loads).
    struct Condensation {
        EndMatrix shapes;
        EndMatrix compliance;
    };

    [[nodiscard]] Eigen::Vector4d deflectionShapes(const Plane& plane, double part) const;
    [[nodiscard]] EndValues fixedEndLoads(const Vec3& localLoad) const;
    [[nodiscard]] EndValues fixedEndLoads(const PointForce& local) const;
    /// The motion at `part` of the segment between two clamps, in the member's axes.
    [[nodiscard]] NodeMotion sagUnder(const PointForce& local, double part) const;
    [[nodiscard]] Vec3 toMemberAxes(const Vec3& vector) const;
    [[nodiscard]] Vec3 toWorldAxes(const Vec3& vector) const;
    /// The map from the six rows of a node to the motion of the end that it holds.
    [[nodiscard]] Eigen::Matrix<double, 6, 6> fromNode(int end, const DofLayout& layout) const;
    [[nodiscard]] EndMatrix onNodes(const EndMatrix& local, const DofLayout& layout) const;
    void condense(const Releases& releases);

    const Beam* beam_;
    double h_;
    std::array<int, 2> nodes_;
    std::array<bool, 2> isMemberEnd_;
    Offsets arms_;
    std::array<Plane, 2> planes_;
    EndMatrix k_;
    std::optional<Condensation> condensation_;
};

}  // namespace sway
