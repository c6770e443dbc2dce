#pragma once

#include <algorithm>
#include <span>

#include "core/elements/assemblers.h"
#include "core/elements/member_law.h"
#include "core/elements/member_loads.h"
#include "core/model/beams.h"
#include "core/model/member.h"

namespace sway {

struct BeamElement;

/// One segment of a beam, as a load sees it: a short member with its own length, mass and height. The wind
/// thus grows along a tall beam. Its `index` is its place in a list of span loads.
struct BeamPiece : Member {
    const BeamElement* whole = nullptr;
    int segment = 0;

    /// Adds the nodal forces and moments that do the same work as `force` spread evenly along the segment.
    void addEquivalentLoad(double* nodal, const DofLayout& layout, const Vec3& force) const;
    /// The same for `force` at `part` of the segment's length, as rows with their loads.
    [[nodiscard]] std::vector<std::pair<Index, double>> nodalLoads(const DofLayout& layout, double part,
                                                                   const Vec3& force) const;
    /// Adds half of `force` to each of its nodes, as the lumped mass matrix would.
    void addLumpedLoad(double* nodal, const DofLayout& layout, const Vec3& force) const {
        std::ranges::for_each(ends, [&](int node) { layout.add(nodal, node, 0.5 * force); });
    }
};

/// A straight member that also bends and twists. It is divided into equal segments, which meet at inner
/// nodes; beam_segment.h has their theory. The user sees one member, and never the inner nodes.
struct BeamElement : Member {
    Beam beam;
    int divisions = 1;
    int firstInnerNode = 0;
    int secondSpanLoad = 0;  ///< The place of its second segment in a list of span loads.
    double rise = 0;         ///< Its end is so much higher than its start.

    /// A list of span loads has a force per length for the first segment of each member, and then for the
    /// rest.
    [[nodiscard]] int spanLoadOf(int segment) const {
        return segment == 0 ? index : secondSpanLoad + segment - 1;
    }

    /// Calls `visit` with each BeamPiece.
    void forEachPiece(const auto& visit) const {
        BeamPiece piece{*this, this};
        piece.length /= divisions;
        piece.mass /= divisions;
        for (; piece.segment < divisions; ++piece.segment) {
            piece.index = spanLoadOf(piece.segment);
            piece.ends = {nodeAt(piece.segment), nodeAt(piece.segment + 1)};
            piece.height = std::max(0.0, height + ((piece.segment + 0.5) / divisions - 0.5) * rise);
            visit(piece);
        }
    }

    /// The node at the start of a segment, or at the member's end for `divisions`.
    [[nodiscard]] int nodeAt(int place) const {
        if (place == 0 || place == divisions) {
            return ends[place == 0 ? 0 : 1];
        }
        return firstInnerNode + place - 1;
    }

    /// Whether a segment leaves its two nodes no motion against each other that it does not resist.
    [[nodiscard]] bool isWelded(int segment) const {
        return beam.carriesTorque() && (segment > 0 || beam.releases[0].none()) &&
               (segment + 1 < divisions || beam.releases[1].none());
    }

    /// The segment that is lost when the member breaks.
    [[nodiscard]] int middleSegment() const { return divisions / 2; }

    /// Vectors that span the axes about which the member resists a turn of the node at `place`.
    [[nodiscard]] std::vector<Vec3> resistedAxesAt(int place) const;

    void addCouplings(BlockPairs& pairs) const;
    /// With `unit`, only the segments that are not welded count, each with a stiffness of order 1.
    void addStiffness(BlockAssembler& matrix, bool unit) const;
    /// `forces` has the axial force of each piece.
    void addGeometricStiffness(BlockAssembler& matrix, const Vector& forces) const;

    /// The default is the consistent matrix. The lumped one gives the rotations no inertia.
    void addMass(MassAssembler& matrix, std::optional<MassMatrix> kind) const;

    /// A load along the member is not known here, and so is left out.
    [[nodiscard]] MemberResponse response(const MotionOfNode& motionOf) const;
    [[nodiscard]] double axialForce(const MotionOfNode& motionOf) const;
    [[nodiscard]] double axialForce(const MotionOfNode& motionOf, const OwnLaw& law) const;

    /// Whether the axial force follows from the translations of the two nodes alone.
    [[nodiscard]] bool hasAxialForceGradient() const {
        return beam.offsets == Offsets{} && !beam.releases[0][0] && !beam.releases[1][0];
    }
    [[nodiscard]] Vec3 axialForceGradient() const { return stiffness * direction; }

    [[nodiscard]] double stress(double axialForce) const { return axialForce / area; }

    // In these, `loads` are those of the whole structure.
    [[nodiscard]] SectionForces forcesAt(const MotionOfNode& motionOf, const SpanLoads& loads,
                                         double position) const;
    [[nodiscard]] MemberForces forces(const MotionOfNode& motionOf, const SpanLoads& loads,
                                      const OwnLaw& law) const;
    [[nodiscard]] EndAction actionOfEnd(const MotionOfNode& motionOf, const SpanLoads& loads, int end,
                                        const OwnLaw& law) const;
    /// They are evenly spaced, but the two around a point force move up to it.
    [[nodiscard]] std::vector<BeamStation> stations(const MotionOfNode& motionOf, const SpanLoads& loads,
                                                    int intervals, const OwnLaw& law = {}) const;
};

}  // namespace sway
