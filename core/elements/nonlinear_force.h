#pragma once

#include <vector>

#include "core/elements/corotational.h"
#include "core/elements/elements.h"

namespace sway {

/// The internal force of all members under displacements of any size, in nodal rows.
///
/// Each bar has one strain, its elongation, and each segment of a beam has those of a CorotationalSegment. A
/// support's spring has its stretch. They stand in one vector ε(u), with the gradient J. The stresses s = s₀
/// + D ε are axial forces and end moments, and
///
///     f = Jᵀs,     ∂f/∂u = JᵀDJ + Σ sᵢ ∇²εᵢ.
///
/// Strains and stresses are passed in, so that a stepper can damp the rate of strain. Damping by βK would
/// also resist a rigid rotation.
class NonlinearForce {
public:
    /// `spins` has an entry for each node of a space frame; see CorotationalSegment::Spins. `springs` is the
    /// supports' stiffness on each row, or empty.
    NonlinearForce(const Elements& elements, std::vector<bool> spins, const Vector& springs = {});

    [[nodiscard]] Vector strains(const Vector& displacements) const;

    /// J times a small change of the displacements.
    [[nodiscard]] Vector strainChanges(const Vector& displacements, const Vector& change) const;

    /// A slack cable and a broken member have none.
    [[nodiscard]] Vector stresses(const Vector& strains, const SharedBreaks& breaks = {}) const;

    /// It includes the energy of the prestress.
    [[nodiscard]] double energy(const Vector& strains, const SharedBreaks& breaks = {}) const;

    /// The largest axial force along each member, with its sign.
    [[nodiscard]] Vector axialForces(const Vector& stresses) const;

    /// Σ sᵀD⁻¹s, which is twice the energy of these stresses, and the sum of their squares. A moment counts
    /// as a force at the arm of the layout.
    [[nodiscard]] std::pair<double, double> squaresOf(const Vector& stresses) const;

    [[nodiscard]] Vector force(const Vector& displacements, const Vector& stresses) const;

    /// What a tangent is made from.
    struct TangentTerms {
        Vector strains;     ///< They tell which cables are taut.
        Vector stresses;    ///< They give the geometric stiffness.
        double factor = 1;  ///< It multiplies D.
        SharedBreaks breaks;
    };

    /// It always has the pattern of the linear K.
    [[nodiscard]] SparseMatrix tangent(const Vector& displacements, const TangentTerms& terms) const;

    /// The same for a structure that rests at these displacements.
    [[nodiscard]] SparseMatrix tangentAtRest(const Vector& displacements, const SharedBreaks& breaks) const;

    /// The second derivative f″(a, b) of the bars' force, from which a reduced basis gets its modal
    /// derivatives.
    [[nodiscard]] Vector secondDerivative(const Vector& displacements, const Vector& a,
                                          const Vector& b) const;

    /// For each of the first `most` cables, the nodal force of a unit tension in it.
    [[nodiscard]] Matrix cablePulls(const Vector& displacements, Index most) const;

    /// The member that a change of the displacements turns most, and by about how many radians.
    struct Turn {
        int member = 0;
        double angle = 0;
    };

    [[nodiscard]] Turn largestTurn(const Vector& change, const SharedBreaks& breaks = {}) const;

    /// A quick bound, which spares most steps of a truss the search above.
    [[nodiscard]] bool surelyTurnsLessThan(const Vector& change, double angle) const;

    /// The pairs of nodes that members still join.
    [[nodiscard]] std::vector<Bar> links(const SharedBreaks& breaks) const;

private:
    struct Rod {
        Bar ends;
        Vec3 span;
        double length;
        double stiffness;
        double prestress;
        int member;
        bool isCable;

        /// A cable of its drawn length counts as taut, or a structure of cables would start with no
        /// stiffness.
        [[nodiscard]] bool isActive(double strain, const SharedBreaks& breaks) const {
            return !isBroken(breaks, member) && (!isCable || prestress + stiffness * strain >= 0);
        }
    };

    struct Segment : CorotationalSegment {
        double length;
        double prestress;
        int member;
        bool isMiddle;

        [[nodiscard]] bool isLost(const SharedBreaks& breaks) const {
            return isMiddle && isBroken(breaks, member);
        }
    };

    [[nodiscard]] Vec3 apart(const Vector& nodal, const Bar& ends) const {
        const double* from = nodal.data() + layout_.row(ends[0]);
        const double* to = nodal.data() + layout_.row(ends[1]);
        return {to[0] - from[0], to[1] - from[1], layout_.dimension() == 3 ? to[2] - from[2] : 0};
    }

    [[nodiscard]] Index rowOf(Index segment) const { return std::ssize(rods_) + perSegment_ * segment; }
    [[nodiscard]] Segment::Strains ofSegment(const Vector& values, Index segment) const;
    [[nodiscard]] Segment::Ends endsOf(const Segment& segment, const Vector& displacements) const;
    [[nodiscard]] Segment::Spins spinsOf(const Segment& segment) const;

    /// Calls `visit` with the index of each segment, on all cores.
    void forEachSegment(const auto& visit) const;

    DofLayout layout_;
    int memberCount_;
    Index perSegment_;  ///< The number of a segment's strains.
    std::vector<Rod> rods_;
    // These repeat what the rods have, for the loops that need nothing else.
    Vector rodStiffness_;
    Vector rodPrestress_;
    std::vector<Index> cables_;
    double shortestRod_ = HUGE_VAL;
    std::vector<Segment> segments_;
    std::vector<Index> sprungRows_;
    Vector springs_;  ///< Their strains come last.
    std::vector<bool> spins_;
    BlockAssembler emptyMatrix_;
};

}  // namespace sway
