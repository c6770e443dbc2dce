#include "core/dynamics/frame.h"

#include <cmath>

namespace sway {

double largestNodalNorm(const Vector& nodal, int dimension) {
    return std::sqrt(nodal.reshaped(dimension, nodal.size() / dimension).colwise().squaredNorm().maxCoeff());
}

Frame makeFrame(const Assembly& assembly, const Vector& nodalDisplacements) {
    const Vector forces = axialForces(assembly, nodalDisplacements);
    return {.displacements = {nodalDisplacements.begin(), nodalDisplacements.end()},
            .axialForces = {forces.begin(), forces.end()},
            .largestDisplacement = largestNodalNorm(nodalDisplacements, assembly.truss().dimension())};
}

}  // namespace sway
