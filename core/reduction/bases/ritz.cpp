#include "core/assembly/load_patterns.h"
#include "core/assembly/wind.h"
#include "core/reduction/basis.h"

namespace sway {
namespace {

/// Gives the two slowest modes, with zeros for any that has a part in `shapes`. K⁻¹M magnifies the slowest
/// modes most, so one that symmetry leaves unloaded would grow out of rounding. It would waste a vector, and
/// while the basis held only a part of it, the residual would overstate the error tenfold.
Matrix unloadedModes(const BasisRequest& request, const Matrix& shapes) {
    Eigenpairs modes = request.slowestTwoModes();
    alignRepeats(modes, request.system->mass, shapes);
    const Matrix inertia = symmetricTimes(request.system->mass, shapes);
    const Vector inverseNorms = shapes.cwiseProduct(inertia).colwise().sum().array().rsqrt();
    const Matrix cosines = innerProducts(modes.vectors, inertia) * inverseNorms.asDiagonal();
    const Vector isUnloaded = (cosines.rowwise().norm().array() < 1e-8).cast<double>();
    return modes.vectors * isUnloaded.asDiagonal();
}

/// Load-dependent Ritz vectors: K⁻¹f, K⁻¹M K⁻¹f, … Each group of loads seeds one sequence, and so does each
/// force of a joint, and turbulence one more for the gusts across the wind. Seeding with every height's
/// turbulence would leave the sequences too short.
Basis ritzVectors(const BasisRequest& request) {
    const System& system = *request.system;
    const Assembly& assembly = *system.assembly;
    Matrix forces(assembly.layout().size(), 0);
    for (const Load& load : request.loads) {
        forces = sideBySide(sideBySide(forces, meanPattern(assembly, load)), passingForces(assembly, load));
        if (const WindLoad* wind = load.turbulentWind(); wind != nullptr && system.truss().dimension() == 3) {
            forces = sideBySide(forces, gustShapes(assembly, *wind, 0).col(1));
        }
    }
    OrthonormalSet set(system.size(), {.limit = request.size});
    set.add(request.stiffness->solve(
        sideBySide(system.dofs.toUnknowns(forces), unitForces(system, request.attached))));
    // Rounding grows little in four steps, so a basis as short as the provisional one needs no modes.
    const bool isShort = request.size <= 4 * set.size();
    continueKrylov(request, set, isShort ? Matrix() : unloadedModes(request, set.vectors()));
    return {.vectors = set.vectors()};
}

}  // namespace

BasisMethod ritzBasis() {
    return {.vectors = ritzVectors,
            .needsStableTruss = true,
            .loadUse = BasisMethod::LoadUse::AsGiven,
            .usesJoints = true,
            .staysPure = true};
}

}  // namespace sway
