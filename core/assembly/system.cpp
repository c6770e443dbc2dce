#include "core/assembly/system.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/linalg/row_space.h"

namespace sway {

namespace {

/// The displacement of a node that moves by `prescribed` in its fixed directions and stays on its rollers.
Vec3 alongRollers(const Truss& truss, int node, const Vec3& prescribed, Directions fixed,
                  std::vector<Vec3> held) {
    const auto rollers = std::ssize(held);
    for (int k = 0; k < 3; ++k) {
        if (fixed[k]) {
            held.push_back(unitAxis(k));
        }
    }
    Matrix rows(std::ssize(held), 3);
    Vector values(rows.rows());
    for (Index row = 0; row < rows.rows(); ++row) {
        rows.row(row) = asVector(held[row]);
        values[row] = row < rollers ? 0 : dot(held[row], prescribed);
    }
    const Vector moved = analyseRows(rows).inverse * values;
    if ((rows * moved - values).norm() > 1e-7 * values.norm()) {
        throw InputError(formatted("supports: node {} cannot follow its displacement and stay on its roller.",
                                   truss.numberOf(node)));
    }
    return asVec3(moved);
}

SparseMatrix prescribedDisplacements(const Assembly& assembly, const Supports& supports,
                                     std::vector<Signal>& signals) {
    const Truss& truss = assembly.truss();
    const DofLayout& layout = assembly.layout();
    std::map<std::pair<Index, int>, Vec3> sums;
    Triplets entries;
    for (const Support& support : supports) {
        if (!support.moves()) {
            continue;
        }
        const Index column = std::ranges::find(signals, support.signal) - signals.begin();
        signals.resize(std::max<std::size_t>(signals.size(), column + 1), support.signal);
        for (const int node : nodesOf(truss, support)) {
            sums[{column, node}] = sums[{column, node}] + support.displacement;
            for (int k = layout.firstRotationAxis(); k < 3 && assembly.elements.turns(node); ++k) {
                entries.emplace_back(layout.rotationRow(node, k), column,
                                     layout.arm() * radians(support.rotation[k]));
            }
        }
    }
    const std::map<int, std::vector<Vec3>> rollers = rollerNormals(truss, supports);
    const std::vector<Directions> fixed =
        sums.empty() ? std::vector<Directions>{} : fixedDirections(truss, supports);
    for (const auto& [place, sum] : sums) {
        const auto [column, node] = place;
        const Vec3 moved =
            rollers.contains(node) ? alongRollers(truss, node, sum, fixed[node], rollers.at(node)) : sum;
        for (int k = 0; k < layout.dimension(); ++k) {
            entries.emplace_back(layout.row(node, k), column, moved[k]);
        }
    }
    return sparseFrom(layout.size(), std::ssize(signals), entries);
}

Vector springsOf(const Assembly& assembly, const Supports& supports) {
    const DofLayout& layout = assembly.layout();
    Vector springs;
    for (const Support& support : supports) {
        if (!support.stiffness && !support.rotationalStiffness) {
            continue;
        }
        springs.conservativeResizeLike(Vector::Zero(layout.size()));
        for (const int node : nodesOf(assembly.truss(), support)) {
            layout.add(springs, node, support.stiffness.value_or(Vec3{}));
            if (assembly.elements.turns(node)) {  // It is the moment per arc.
                layout.addMoment(springs, node,
                                 (1 / layout.arm()) * support.rotationalStiffness.value_or(Vec3{}));
            }
        }
    }
    return springs;
}

}  // namespace

System::System(std::shared_ptr<const Assembly> assembled, Supports held, bool eliminate)
    : assembly(std::move(assembled)),
      supports(std::move(held)),
      eliminated(eliminate),
      dofs(truss(), assembly->elements, supports, eliminated),
      springs(springsOf(*assembly, supports)),
      prescribed(prescribedDisplacements(*assembly, supports, motions)),
      supportShapes(prescribed),
      internalForce(std::make_shared<LinearForce>(
          springs.size() > 0 ? std::make_shared<SparseMatrix>(plusDiagonal(assembly->stiffness, 1, springs))
                             : std::shared_ptr<const SparseMatrix>(assembly, &assembly->stiffness))),
      stiffness(dofs.eliminate(internalForce->tangent())),
      mass(dofs.eliminate(assembly->mass)),
      stiffnessScale(dofs.diagonalInUnknowns(nodeTraces(assembly->stiffness, layout()))),
      bracing(size(), size()) {
    if (!eliminated) {
        supportShapes.setZero();
    }
    if (assembly->elements.hasPrestress()) {
        prestressSignal = std::ssize(motions);
        prestressForce = assembly->elements.prestressForce();
        motions.emplace_back();
        prescribed.conservativeResize(layout().size(), std::ssize(motions));
        supportShapes.conservativeResize(layout().size(), std::ssize(motions));
    }
    if (assembly->isNonlinear) {
        std::vector<bool> spins(layout().rotationCount() == 3 ? layout().meshNodeCount() : 0);
        for (int node = 0; node < std::ssize(spins); ++node) {
            spins[node] =
                std::min({dofs.unknownOf(node, 3), dofs.unknownOf(node, 4), dofs.unknownOf(node, 5)}) >= 0;
            if (spins[node]) {
                spinUnknowns.push_back(dofs.unknownOf(node, 3));
            }
        }
        nonlinearForce = std::make_shared<NonlinearForce>(assembly->elements, std::move(spins), springs);
        rest = Vector::Zero(layout().size());
    }
}

System System::withTangent(SparseMatrix tangent) const {
    System other = *this;
    other.stiffness = dofs.eliminate(tangent) + bracing;
    other.internalForce = std::make_shared<LinearForce>(std::make_shared<SparseMatrix>(std::move(tangent)));
    return other;
}

Vector System::forceAt(const Vector& displacements, const MemberLaw& law) const {
    if (law.isLarge) {
        return nonlinearForce->force(
            displacements, nonlinearForce->stresses(nonlinearForce->strains(displacements), law.breaks));
    }
    const Vector force = internalForce->force(displacements);
    return law.prestress != 0 ? Vector(force + law.prestress * prestressForce) : force;
}

/// Of the vectors that give the new rotation, it takes the one nearest to the plain sum, so that whole turns
/// count.
Vector System::moved(const Vector& unknowns, const Vector& change) const {
    Vector sum = unknowns + change;
    const double arm = layout().arm();
    for (const Index first : spinUnknowns) {
        const auto angleIn = [&](const Vector& arcs) {
            return (1 / arm) * Vec3{arcs[first], arcs[first + 1], arcs[first + 2]};
        };
        Vec3 turn = (Rotation::about(angleIn(change)) * Rotation::about(angleIn(unknowns))).vector();
        if (const Vec3 near = angleIn(sum); norm(near) > 3) {
            // Next to a whole turn, the axis of what is left may be only rounding.
            const bool keepsAxis = norm(turn - (dot(turn, near) / dot(near, near)) * near) < 1e-9;
            const Vec3 axis = normalised(keepsAxis ? near : turn);
            turn = (dot(turn, axis) + 2 * pi * std::round(dot(near - turn, axis) / (2 * pi))) * axis;
        }
        sum.segment<3>(first) = arm * Eigen::Vector3d(turn.data());
    }
    return sum;
}

bool System::isHeld(int node) const {
    return dofs.fixed()[node].any() || springsAt(node) != Vec3{} || dofs.fixedRotations(node).any() ||
           rotationalSpringsAt(node) != Vec3{} || std::ranges::binary_search(assembly->groundedNodes, node);
}

Matrix System::motionPatterns() const {
    const Matrix shapes = -Matrix(supportShapes);
    Matrix patterns = sideBySide(internalForce->tangent() * shapes, assembly->mass * shapes);
    if (prestressSignal >= 0) {
        patterns.col(prestressSignal) = -prestressForce;
    }
    return patterns;
}

void System::brace(const SparseMatrix& shape) {
    const Vector weights = shape.diagonal();
    bracingScale = weights.sum() > 0 ? weights.dot(stiffnessScale) / weights.sum() : 0;
    bracing = bracingScale * shape;
    stiffness += bracing;
}

}  // namespace sway
