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

Frame makeFrame(const Simulation& simulation) {
    const ReducedModel& model = simulation.model();
    Frame frame = makeFrame(*model.system->assembly, model.toNodes(simulation.state().position));
    frame.time = simulation.time();
    frame.windFactor = simulation.excitation().windFactor(simulation.time());
    return frame;
}

}  // namespace sway
