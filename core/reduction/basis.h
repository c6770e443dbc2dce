#pragma once

#include <functional>
#include <memory>

#include "core/assembly/system.h"
#include "core/linalg/eigensolver.h"
#include "core/linalg/orthonormal_set.h"

namespace sway {

class SmoothSpace;

/// Orthonormal vectors in the unknowns of a System. Bases are nested: the first n vectors are the basis of
/// size n, so a smaller size costs nothing.
struct Basis {
    BasisType type = BasisType::Auto;
    Matrix vectors;
    bool exhausted = false;  ///< the model has no further vector of this type
    Matrix stiffness;        ///< BᵀKB
    Matrix mass;             ///< BᵀMB
    Matrix stiffnessNoise;   ///< for diagonalise(); empty if K is regular

    [[nodiscard]] Index size() const { return vectors.cols(); }
};

/// What a basis may be made from. The costly parts are functions, called only by the types that need them.
struct BasisRequest {
    const System* system = nullptr;
    const Factorisation* stiffness = nullptr;  ///< null if the truss has mechanisms
    Loads loads;                               ///< from loadsThatShape
    Index size = 0;
    std::function<LowestEigenpairs(const EigenOptions&)> lowestModes;
    std::function<const SmoothSpace&()> smoothSpace;
    Progress progress;
};

struct BasisMethod {
    enum class LoadUse : std::uint8_t { None, AnyWindDirection, AsGiven };

    Matrix (*vectors)(const BasisRequest&);
    bool needsStableTruss;
    LoadUse loadUse;
};

const BasisMethod& methodOf(BasisType type);

/// The loads, stripped of all that a basis of this type does not depend on: if two scenes give the same
/// list, they can share a basis.
Loads loadsThatShape(BasisType type, const Loads& loads);

/// The vectors and their projected matrices.
Basis makeBasis(BasisType type, const BasisRequest& request);

Matrix autoVectors(const BasisRequest& request);
Matrix modeVectors(const BasisRequest& request);
Matrix ritzVectors(const BasisRequest& request);
Matrix polynomialVectors(const BasisRequest& request);

/// Fills `set` with the Krylov sequence K⁻¹M x, (K⁻¹M)² x, … of its vectors from `first` on. If that ends
/// early, as it does for a symmetric load on a symmetric truss, it starts again from other shapes.
void continueKrylov(const BasisRequest& request, OrthonormalSet& set, Index first);

}  // namespace sway
