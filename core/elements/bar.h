#pragma once

#include "core/elements/assemblers.h"
#include "core/elements/member_law.h"
#include "core/elements/member_loads.h"
#include "core/model/member.h"
#include "core/model/model.h"
#include "core/model/rotation.h"

namespace sway {

/// A straight member with a pin at each end, which carries only an axial force. While displacements are
/// small, its direction e stays as drawn. With the axial stiffness k and the displacements u₀ and u₁ of its
/// ends,
///
///     δ = e · (u₁ − u₀),     N = k δ,     K = k [e eᵀ, −e eᵀ; −e eᵀ, e eᵀ].
///
/// Under a large one, N = N₀ + k (l − L) with its present length l, and a cable's is max(N, 0).
///
/// Tension is positive. The functions here are all that any kind of element must have; see elements.h.
struct BarElement : Member {
    void addCouplings(BlockPairs& pairs) const { pairs.join(ends); }

    /// With `unit`, every member is equally stiff, so that the matrix depends on the geometry alone.
    void addStiffness(BlockAssembler& matrix, bool unit) const {
        const double k = unit ? 1 : stiffness;
        for (const int row : {0, 1}) {
            for (const int column : {0, 1}) {
                matrix.addOuterProduct(ends[row], ends[column], row == column ? k : -k, direction);
            }
        }
    }

    /// An axial force N resists a turn of the bar with the stiffness N/L. `forces` has one for each piece.
    void addGeometricStiffness(BlockAssembler& matrix, const Vector& forces) const {
        if (length > 0) {
            matrix.addSpring(ends, direction, 0, forces[index] / length);
        }
    }

    /// Along each axis, the lumped matrix is m/2 [1, 0; 0, 1] and the consistent one m/6 [2, 1; 1, 2].
    void addMass(MassAssembler& matrix, std::optional<MassMatrix> kind) const {
        const double coupled = kind == MassMatrix::Consistent ? 1.0 / 6 : 0;
        for (const int end : {0, 1}) {
            matrix.add(ends[end], ends[end], (0.5 - coupled) * mass);
            matrix.add(ends[end], ends[1 - end], coupled * mass);
        }
    }

    /// A load sees a bar as one piece.
    void forEachPiece(const auto& visit) const { visit(*this); }

    /// Adds the nodal loads that do the same work as `force` spread evenly along the member.
    void addEquivalentLoad(double* nodal, const DofLayout& layout, const Vec3& force) const {
        for (const int node : ends) {
            layout.add(nodal, node, 0.5 * force);
        }
    }

    /// The rows and the nodal loads that do the same work as `force` at `part` of its length: the lever rule.
    [[nodiscard]] std::vector<std::pair<Index, double>> nodalLoads(const DofLayout& layout, double part,
                                                                   const Vec3& force) const {
        std::vector<std::pair<Index, double>> loads;
        for (int axis = 0; axis < layout.dimension(); ++axis) {
            loads.emplace_back(layout.row(ends[0], axis), (1 - part) * force[axis]);
            loads.emplace_back(layout.row(ends[1], axis), part * force[axis]);
        }
        return loads;
    }

    /// `motionOf` takes a node and returns a NodeMotion.
    [[nodiscard]] MemberResponse response(const auto& motionOf) const {
        const double elongation =
            dot(direction, motionOf(ends[1]).displacement - motionOf(ends[0]).displacement);
        const double force = stiffness * elongation;
        return {.axialForce = force, .strainEnergy = 0.5 * force * elongation, .squaredForce = force * force};
    }

    [[nodiscard]] double axialForce(const auto& motionOf) const { return response(motionOf).axialForce; }

    [[nodiscard]] double axialForce(const auto& motionOf, const OwnLaw& law) const {
        if (law.isBroken || length == 0) {
            return 0;
        }
        const Vec3 apart = motionOf(ends[1]).displacement - motionOf(ends[0]).displacement;
        const double force =
            law.prestress + stiffness * (law.isLarge ? elongationOf(length * direction, length, apart)
                                                     : dot(direction, apart));
        return law.onlyPulls ? std::max(force, 0.0) : force;
    }

    /// A load along a bar has gone to its nodes, so these four ignore it.
    [[nodiscard]] SectionForces forcesAt(const MotionOfNode& motionOf, const SpanLoads& /*loads*/,
                                         double /*position*/) const {
        return {{axialForce(motionOf), 0}};
    }

    [[nodiscard]] MemberForces forces(const MotionOfNode& motionOf, const SpanLoads& /*loads*/,
                                      const OwnLaw& law) const {
        const double force = axialForce(motionOf, law);
        return {.onEnds = {SectionForces{{0 - force, 0}}, SectionForces{{force, 0}}},
                .largestStress = std::abs(stress(force))};
    }

    [[nodiscard]] EndAction actionOfEnd(const MotionOfNode& motionOf, const SpanLoads& /*loads*/, int end,
                                        const OwnLaw& law) const {
        const double sign = end == 0 ? 1 : -1;
        const Vec3 apart = motionOf(ends[1]).displacement - motionOf(ends[0]).displacement;
        const Vec3 away = sign * (law.isLarge ? normalised(length * direction + apart) : direction);
        const double across = law.stiffening != nullptr ? (*law.stiffening)[index] / length : 0;
        return {.force = axialForce(motionOf, law) * away + (sign * across) * normalPart(apart),
                .away = away};
    }

    [[nodiscard]] std::vector<BeamStation> stations(const MotionOfNode& motionOf, const SpanLoads& /*loads*/,
                                                    int intervals, const OwnLaw& law = {}) const {
        const Vec3 start = motionOf(ends[0]).displacement;
        const Vec3 apart = motionOf(ends[1]).displacement - start;
        Vec3 turn = length > 0 ? (1 / length) * cross(direction, apart) : Vec3{};
        if (const Vec3 span = length * direction + apart; law.isLarge && length > 0 && span != Vec3{}) {
            turn = Rotation::between(direction, normalised(span)).vector();
        }
        const double force = axialForce(motionOf, law);
        return transformed(allIndices(intervals + 1), [&](int station) {
            const double position = static_cast<double>(station) / intervals;
            return BeamStation{position, start + position * apart, turn, {{force, 0}}};
        });
    }

    /// The derivative of the axial force by u₁ − u₀.
    [[nodiscard]] Vec3 axialForceGradient() const { return stiffness * direction; }

    [[nodiscard]] double stress(double axialForce) const { return axialForce / area; }
};

}  // namespace sway
