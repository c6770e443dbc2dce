#pragma once

#include <functional>
#include <memory>

#include "core/assembly/system.h"
#include "core/linalg/eigensolver.h"
#include "core/linalg/orthonormal_set.h"
#include "core/linalg/tall.h"
#include "core/reduction/rayleigh.h"

namespace sway {

class SmoothSpace;

/// Orthonormal vectors in the unknowns of a System. Bases are nested: the first n vectors are the basis of
/// size n, so a smaller size costs nothing.
struct Basis {
    static constexpr Index largestDenseFull = 600;

    BasisType type = BasisType::Auto;
    Matrix vectors;
    bool exhausted = false;           ///< the model has no further vector of this type
    Index sparseSize = 0;             ///< of a larger full basis, which stores no vectors and no matrices
    Vector singularValues;            ///< of a POD's snapshots
    std::vector<Index> splitsRepeat;  ///< the sizes that take only some modes of a repeated frequency
    Index added = 0;                  ///< static shapes that stand before its own vectors, and in every size
    Warnings warnings;

    Matrix stiffness;       ///< BᵀKB
    Matrix mass;            ///< BᵀMB
    Matrix stiffnessNoise;  ///< for diagonalise(); empty if K is regular

    [[nodiscard]] Index size() const { return sparseSize > 0 ? sparseSize : vectors.cols(); }
    /// Bᵀ F.
    [[nodiscard]] Matrix project(const Matrix& forces) const {
        return sparseSize > 0 ? forces : innerProducts(vectors, forces);
    }
};

/// What a basis may be made from. The costly parts are functions, called only by the types that need them.
struct BasisRequest {
    const System* system = nullptr;
    const Factorisation* stiffness = nullptr;  ///< null if the truss has mechanisms
    Loads loads;                               ///< from loadsThatShape
    std::vector<Index> attached;               ///< the unknowns that joints act on
    Index size = 0;
    Rayleigh damping;  ///< only if some load has kept its signal
    Shared<Table> file;
    std::function<LowestEigenpairs(const EigenOptions&)> lowestModes;
    std::function<const SmoothSpace&()> smoothSpace;
    std::function<Matrix()> snapshots;  ///< of a full run, in the unknowns
    Progress progress;
};

struct BasisMethod {
    /// How much of the loads a basis depends on. AnyWindDirection takes in the frequencies of sines and
    /// sweeps, and WholeRun the damping, the times and the start too.
    enum class LoadUse : std::uint8_t { None, AnyWindDirection, AsGiven, WholeRun };

    Basis (*vectors)(const BasisRequest&);  ///< leaves the projected matrices to makeBasis
    bool needsStableTruss = false;
    LoadUse loadUse = LoadUse::None;
    bool usesJoints = false;  ///< its vectors depend on the bodies and joints
    bool staysPure = false;   ///< the static shapes of the joints' nodes are not added to it
    bool isSlow = false;      ///< a large model plays in a provisional basis meanwhile
};

#define SWAYLAB_DECLARATION(type, name, label, method) BasisMethod method();
SWAYLAB_BASES(SWAYLAB_DECLARATION)
#undef SWAYLAB_DECLARATION

const BasisMethod& methodOf(BasisType type);

/// The combined loads, stripped of all that a basis of this type does not depend on: if two scenes give the
/// same list, they can share a basis. `isFast` says whether a frequency lies beyond the lowest modes.
Loads loadsThatShape(BasisType type, const Loads& loads, const std::function<bool(double)>& isFast);

/// The frequencies in Hz at which a sine or a sweep drives the structure, the final one first.
std::vector<double> drivingFrequencies(const Signal& signal);

/// The vectors and their projected matrices.
Basis makeBasis(BasisType type, const BasisRequest& request);

/// The same with the static shapes of `forces`, which are in the unknowns, put before its own vectors.
Basis enriched(const Basis& basis, const System& system, const Factorisation& stiffness,
               const Matrix& forces);

/// A unit force on each of `unknowns`.
Matrix unitForces(const System& system, const std::vector<Index>& unknowns);

/// Fills `set` with the Krylov sequence K⁻¹M x, (K⁻¹M)² x, … of its vectors from `first` on. If that ends
/// early, as it does for a symmetric load on a symmetric truss, it starts again from other shapes.
void continueKrylov(const BasisRequest& request, OrthonormalSet& set, Index first);

}  // namespace sway
