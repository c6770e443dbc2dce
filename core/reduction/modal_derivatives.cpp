#include "core/reduction/modal_derivatives.h"

#include "core/assembly/load_patterns.h"

namespace sway {

Matrix forcesOfLargeDeflection(const System& system, const Factorisation& stiffness, const Loads& loads,
                               const Matrix& modes) {
    constexpr Index mostLoadShapes = 2;
    constexpr Index mostCables = 16;  // The growth of the basis finds any others that go slack.
    const NonlinearForce& law = *system.nonlinearForce;
    OrthonormalSet ofLoads(system.size(),
                           {.limit = std::min(mostLoadShapes, system.size()), .dropTolerance = 1e-6});
    for (Load load : loads) {
        for (int turn = 0; turn < (load.isWind() ? 2 : 1) && !load.isWeight() && !ofLoads.full(); ++turn) {
            if (double* direction = load.windDirection()) {
                *direction = 90 * turn;
            }
            ofLoads.add(stiffness.solve(system.dofs.toUnknowns(meanPattern(*system.assembly, load))));
        }
    }
    const Matrix shapes = system.dofs.toNodes(orthonormalised(sideBySide(ofLoads.vectors(), modes), 1e-6));
    Matrix forces(system.layout().size(), 1 + shapes.cols() * (shapes.cols() + 1) / 2);
    forces.col(0) = system.internalForce->force(system.rest);
    for (Index second = 0, column = 1; second < shapes.cols(); ++second) {
        for (Index first = 0; first <= second; ++first) {
            forces.col(column++) = law.secondDerivative(system.rest, shapes.col(first), shapes.col(second));
        }
    }
    return system.dofs.toUnknowns(sideBySide(forces, law.cablePulls(system.rest, mostCables)));
}

}  // namespace sway
