#include "core/assembly/load_patterns.h"
#include "core/assembly/wind.h"
#include "core/reduction/basis.h"

namespace sway {

void continueKrylov(const BasisRequest& request, OrthonormalSet& set, Index first) {
    const System& system = *request.system;
    const Factorisation& stiffness = *request.stiffness;
    set.reserve(request.size);
    std::uint64_t restarts = 0;
    while (!set.full()) {
        request.progress.report("Building Ritz vectors",
                                static_cast<double>(set.size()) / static_cast<double>(request.size));
        const Index before = set.size();
        if (first < before) {
            set.add(stiffness.solve(symmetricTimes(system.mass, set.since(first))));
        }
        if (set.size() == before) {
            set.add(stiffness.solve(system.mass * system.translations()));
        }
        if (set.size() == before) {
            set.add(stiffness.solve(
                system.stiffnessScale.cwiseProduct(randomMatrix(system.size(), 1, ++restarts))));
        }
        if (set.size() == before) {
            set.add(randomMatrix(system.size(), 1, ++restarts));
        }
        first = before;
    }
}

/// Load-dependent Ritz vectors: K⁻¹f, K⁻¹M K⁻¹f, … Each load seeds one sequence, and so does each force of a
/// joint, and turbulence one more for the gusts across the wind. Seeding with every height's turbulence would
/// leave the sequences too short.
Basis ritzVectors(const BasisRequest& request) {
    const System& system = *request.system;
    const Assembly& assembly = *system.assembly;
    Matrix forces(assembly.mass.rows(), 0);
    for (const Load& load : request.loads) {
        forces = sideBySide(forces, meanPattern(assembly, load));
        if (patternCount(load) > 1 && system.truss().dimension() == 3) {
            forces = sideBySide(forces, gustShapes(assembly, std::get<WindLoad>(load.kind), 0).col(1));
        }
    }
    OrthonormalSet set(system.size(), {.limit = request.size});
    set.add(request.stiffness->solve(
        sideBySide(system.dofs.toUnknowns(forces), unitForces(system, request.attached))));
    continueKrylov(request, set, 0);
    return {.vectors = set.vectors()};
}

}  // namespace sway
