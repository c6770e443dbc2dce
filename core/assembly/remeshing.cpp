#include "core/assembly/remeshing.h"

#include "core/linalg/factorisation.h"

namespace sway {
namespace {

/// A node keeps its rotation. One that had none takes the mean of the chords' of the beams that now hold it.
void carryNodes(const Vector& displacements, const Assembly& from, const Assembly& to, Vector& carried) {
    const DofLayout& layout = to.layout();
    carried.head(layout.row(layout.nodeCount())) = displacements.head(layout.row(layout.nodeCount()));
    std::vector<Vec3> sums(layout.nodeCount());
    std::vector<int> counts(layout.nodeCount());
    for (const BeamElement& beam : to.elements.beams()) {
        const Vec3 apart = layout.at(carried, beam.ends[1]) - layout.at(carried, beam.ends[0]);
        for (const int node : beam.ends) {
            sums[node] = sums[node] + (1 / beam.length) * cross(beam.direction, apart);
            ++counts[node];
        }
    }
    for (int node = 0; node < layout.nodeCount(); ++node) {
        if (to.elements.turns(node)) {
            layout.addRotation(carried, node,
                               from.elements.turns(node) ? from.layout().rotationAt(displacements, node)
                                                         : (1.0 / counts[node]) * sums[node]);
        }
    }
}

}  // namespace

Vector remeshed(const Vector& displacements, const Assembly& from, const Assembly& to) {
    const DofLayout& layout = to.layout();
    if (&from == &to || (!from.layout().hasRotations() && !layout.hasRotations())) {
        return displacements;
    }
    assertThat(from.layout().nodeCount() == layout.nodeCount(), "both assemblies have the same nodes");
    Vector carried = Vector::Zero(layout.size());
    carryNodes(displacements, from, to, carried);

    for (const BeamElement& beam : to.elements.beams()) {
        if (beam.divisions == 1) {
            continue;
        }
        const std::optional<int> same =
            from.truss().barNumbers().find(to.truss().barNumbers()[beam.index], from.truss().barCount());
        const BeamElement* before = same ? from.elements.beam(*same) : nullptr;
        BeamElement undivided = beam;
        undivided.divisions = 1;
        const std::vector<BeamStation> stations =
            before != nullptr ? before->stations(from.elements.motionIn(displacements), {}, beam.divisions)
                              : undivided.stations(to.elements.motionIn(carried), {}, beam.divisions);
        for (int place = 1; place < beam.divisions; ++place) {
            layout.add(carried, beam.nodeAt(place), stations[place].displacement);
            layout.addRotation(carried, beam.nodeAt(place), stations[place].rotation);
        }
    }
    return carried;
}

/// Stiff springs P tie the old nodes to their motion q, and (K + P) x = P q places the others.
Vector remeshed(const Vector& displacements, const Assembly& from, const System& to) {
    const Truss& truss = to.truss();
    if (truss.hasRowsOf(from.truss())) {
        return remeshed(displacements, from, *to.assembly);
    }
    constexpr double tie = 1e8;  // It is the springs' stiffness over that of the members at their node.
    const DofLayout& layout = to.layout();
    Vector carried = Vector::Zero(layout.size());
    Vector springs = Vector::Zero(to.size());
    for (const int node : truss.usedNodes()) {
        const std::optional<int> old =
            from.truss().nodeNumbers().find(truss.numberOf(node), from.truss().nodeCount());
        if (!old || !from.truss().isUsed(*old)) {
            continue;
        }
        layout.add(carried, node, from.layout().at(displacements, *old));
        const bool turns = from.elements.turns(*old) && to.assembly->elements.turns(node);
        if (turns) {
            layout.addRotation(carried, node, from.layout().rotationAt(displacements, *old));
        }
        for (const Index unknown : to.dofs.unknownsOf({node})) {
            springs[unknown] =
                turns || to.dofs.directionOf(unknown) < 3 ? tie * to.stiffnessScale[unknown] : 0;
        }
    }
    const auto tied = Factorisation::ofPositiveDefinite(plusDiagonal(to.stiffness, 1, springs));
    return tied ? Vector(to.dofs.toNodes(tied->solve(springs.asDiagonal() * to.dofs.toUnknowns(carried))))
                : carried;
}

Vector withOtherRowsOf(const Vector& translations, Vector whole) {
    whole.head(translations.size()) = translations;
    return whole;
}

}  // namespace sway
