#include "core/elements/beam.h"

#include <algorithm>
#include <span>

#include "core/elements/corotational.h"

namespace sway {

std::vector<Vec3> BeamElement::resistedAxesAt(int place) const {
    const int end = place == 0 ? 0 : 1;
    const bool isEnd = place == 0 || place == divisions;
    const Motions released = isEnd ? beam.releases.at(end) : Motions{};
    std::vector<Vec3> axes;
    for (int axis = 0; axis < 3; ++axis) {
        if (axis == 0 ? beam.carriesTorque() : !released[3 + axis]) {
            axes.push_back(beam.axes.at(axis));
        }
        // A force at the end of a rigid arm has a moment about the node.
        if (const Vec3& arm = beam.offsets.at(end); isEnd && arm != Vec3{} && !released[axis]) {
            axes.push_back(cross(normalised(arm), beam.axes.at(axis)));
        }
    }
    return axes;
}

void BeamElement::addCouplings(BlockPairs& pairs) const {
    for (int segment = 0; segment < divisions; ++segment) {
        pairs.joinWithRotations(nodeAt(segment), nodeAt(segment + 1));
    }
}

void BeamElement::addStiffness(BlockAssembler& matrix, bool unit) const {
    for (int segment = 0; segment < divisions; ++segment) {
        if (!unit || !isWelded(segment)) {
            matrix.add({nodeAt(segment), nodeAt(segment + 1)},
                       BeamSegment(*this, segment, unit).stiffness(matrix.layout()));
        }
    }
}

void BeamElement::addGeometricStiffness(BlockAssembler& matrix, const Vector& forces) const {
    for (int segment = 0; segment < divisions; ++segment) {
        if (const double force = forces[spanLoadOf(segment)]; force != 0) {
            matrix.add({nodeAt(segment), nodeAt(segment + 1)},
                       force * BeamSegment(*this, segment).geometricStiffness(matrix.layout()));
        }
    }
}

void BeamElement::addMass(MassAssembler& matrix, std::optional<MassMatrix> kind) const {
    for (int segment = 0; segment < divisions && mass > 0; ++segment) {
        const Bar nodes{nodeAt(segment), nodeAt(segment + 1)};
        if (kind == MassMatrix::Lumped) {
            std::ranges::for_each(nodes, [&](int node) { matrix.add(node, node, mass / (2 * divisions)); });
        } else {
            matrix.add(nodes, BeamSegment(*this, segment).mass(matrix.layout()), mass / divisions);
        }
    }
}

void BeamPiece::addEquivalentLoad(double* nodal, const DofLayout& layout, const Vec3& force) const {
    // The wind adds dozens of loads to each piece, so the usual one goes without the segment's matrices.
    if (whole->isWelded(segment) && whole->beam.offsets == Offsets{}) {
        addLumpedLoad(nodal, layout, force);
        const Vec3 moment = (length / 12) * cross(direction, force);
        layout.addMoment(nodal, ends[0], moment);
        layout.addMoment(nodal, ends[1], -1 * moment);
        return;
    }
    const std::span all(nodal, layout.size());
    const BeamSegment own(*whole, segment);
    const EndValues loads = own.equivalentLoad(layout, (1 / length) * force);
    const std::array<Index, 12> rows = own.rows(layout);
    for (int place = 0; place < 12; ++place) {
        if (rows.at(place) >= 0) {
            all[rows.at(place)] += loads[place];
        }
    }
}

std::vector<std::pair<Index, double>> BeamPiece::nodalLoads(const DofLayout& layout, double part,
                                                            const Vec3& force) const {
    const BeamSegment own(*whole, segment);
    const EndValues values = own.equivalentLoad(layout, {}, {{part, force}});
    const std::array<Index, 12> rows = own.rows(layout);
    std::vector<std::pair<Index, double>> loads;
    for (int place = 0; place < 12; ++place) {
        if (rows.at(place) >= 0) {
            loads.emplace_back(rows.at(place), values[place]);
        }
    }
    return loads;
}

MemberResponse BeamElement::response(const MotionOfNode& motionOf) const {
    MemberResponse sums;
    for (int piece = 0; piece < divisions; ++piece) {
        const BeamSegment segment(*this, piece);
        const BeamSegment::State state = segment.stateOf(motionOf, {});
        const auto [force, moment] = segment.forcesAt(state, 0.5);
        sums.axialForce += force[0] / divisions;
        sums.strainEnergy += 0.5 * state.motion.dot(state.forces);
        sums.squaredForce += (dot(force, force) + dot(moment, moment) / (length * length)) / divisions;
    }
    return sums;
}

double BeamElement::axialForce(const MotionOfNode& motionOf) const {
    if (!hasAxialForceGradient()) {
        return response(motionOf).axialForce;
    }
    return dot(axialForceGradient(), motionOf(ends[1]).displacement - motionOf(ends[0]).displacement);
}

double BeamElement::axialForce(const MotionOfNode& motionOf, const OwnLaw& law) const {
    if (!law.isLarge) {
        return law.prestress + axialForce(motionOf);
    }
    double sum = 0;
    for (int piece = 0; piece < divisions && !law.isBroken; ++piece) {
        const CorotationalSegment segment(*this, piece, law.dimension);
        sum += law.prestress + segment.stiffness()(0, 0) *
                                   segment.strains({motionOf(nodeAt(piece)), motionOf(nodeAt(piece + 1))})[0];
    }
    return sum / divisions;
}

}  // namespace sway
