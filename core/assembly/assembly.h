#pragma once

#include <memory>
#include <vector>

#include "core/elements/elements.h"
#include "core/linalg/mechanisms.h"
#include "core/model/scene.h"

namespace sway {

/// A truss with its material, before any support. Its matrices have all the rows of the layout, and both are
/// symmetric and positive semidefinite.
struct Assembly {
    std::shared_ptr<const Model> model;
    Units units;
    Elements elements;
    bool isNonlinear = false;
    /// For each member, π²EI/L² for its weaker plane, as if it were pinned at both ends. It is infinite for a
    /// cable or a bar with no section, and the list is empty if all are such.
    std::vector<double> eulerLoads;
    SparseMatrix stiffness;
    SparseMatrix mass;
    double totalMass = 0;
    bool lumpsBeams = false;       ///< There are beams, and their mass is at their nodes.
    std::vector<double> exposure;  ///< See windExposure().
    bool usesStoredStiffness = false;
    /// These nodes are tied to the ground by the stored matrix itself, as in the KTH lab's files.
    NodeList groundedNodes;
    /// Below this, an eigenvalue of the scaled K is rounding. It is larger for a matrix stored with few
    /// digits.
    double stiffnessNoise = mechanismThreshold;
    Warnings warnings;

    [[nodiscard]] const Truss& truss() const { return model->truss; }
    [[nodiscard]] const DofLayout& layout() const { return elements.layout(); }
};

Assembly assemble(const Scene& scene, const Progress& progress = {});
/// The part of a scene that assemble() reads.
Scene assemblyInputsOf(const Scene& scene);

/// Whether each of its beams has as many elements as a scene with the same members asks for.
bool isDividedFor(const Assembly& assembly, const Scene& scene);

/// The places of the user's nodes, and then of the inner ones.
std::vector<Vec3> meshNodesOf(const Assembly& assembly);

/// Calls `visit` with each piece of the members on which a kind of load with barForces() acts.
template <class Kind>
void forEachLoaded(const Assembly& assembly, const Kind& kind, const auto& visit) {
    if constexpr (requires { kind.bars; }) {
        for (const int bar : kind.bars.in(assembly.truss())) {
            assembly.elements.visitOne(bar, [&](const auto& element) { element.forEachPiece(visit); });
        }
    } else {
        assembly.elements.forEachPiece(visit);
    }
}

/// The scale S of the mechanism test: for each row of K, the trace of its node's diagonal block of
/// translations, or of rotations. It is positive.
Vector nodeTraces(const SparseMatrix& stiffness, const DofLayout& layout);

/// The entries that are not zero.
std::vector<MatrixEntry> entriesOf(const SparseMatrix& matrix);

}  // namespace sway
