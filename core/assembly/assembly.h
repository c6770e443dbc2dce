#pragma once

#include <memory>
#include <vector>

#include "core/linalg/matrix.h"
#include "core/linalg/mechanisms.h"
#include "core/model/scene.h"

namespace sway {

/// A bar with its section.
struct Member {
    Vec3 direction;  ///< unit, from the first node to the second; zero if the bar has no length
    double length = 0;
    double stiffness = 0;  ///< axial force per extension
    double area = 0;
    double width = 0;
};

/// A truss with its material, before any support: K and M have all dN rows.
struct Assembly {
    std::shared_ptr<const Model> model;
    Units units;
    std::vector<Member> members;
    SparseMatrix stiffness;
    SparseMatrix mass;
    double totalMass = 0;
    std::vector<double> exposure;  ///< see windExposure()
    bool usesStoredStiffness = false;
    /// Nodes that the stored matrix ties to the ground by itself, as the KTH lab's does.
    NodeList groundedNodes;
    /// Below this, an eigenvalue of the scaled K is rounding. Larger for a matrix stored with few digits.
    double stiffnessNoise = mechanismThreshold;
    Warnings warnings;

    [[nodiscard]] const Truss& truss() const { return model->truss; }
};

Assembly assemble(const Scene& scene);

/// Whether two scenes give the same Assembly.
bool sameAssembly(const Scene& a, const Scene& b);

/// Σ k·l·lᵀ over the bars; `unit` takes k = 1.
SparseMatrix assembleStiffness(const Truss& truss, const std::vector<Member>& members, bool unit);

/// S: for each row of K, the trace of its node's diagonal block. Always positive.
Vector nodeTraces(const SparseMatrix& stiffness, int dimension);

/// Those that are not zero.
std::vector<MatrixEntry> entriesOf(const SparseMatrix& matrix);

/// Tension is positive.
Vector axialForces(const Assembly& assembly, const Vector& nodalDisplacements);

}  // namespace sway
