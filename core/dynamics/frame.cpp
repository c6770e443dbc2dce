#include "core/dynamics/frame.h"

#include <cmath>

namespace sway {

double largestNodalNorm(const Vector& nodal, int dimension) {
    return nodal.size() == 0
               ? 0
               : std::sqrt(
                     nodal.reshaped(dimension, nodal.size() / dimension).colwise().squaredNorm().maxCoeff());
}

Vec3 Frame::displacementOf(int node, int dimension) const {
    Vec3 displacement;
    for (int k = 0; k < dimension && !displacements.empty(); ++k) {
        displacement[k] = displacements[dimension * node + k];
    }
    return displacement;
}

double swingOf(const BodyGroup& group, const Frame& frame, const Truss& truss) {
    const double length = group.reach > 0 ? group.reach : 0.25 * truss.bounds().size();
    const Vec3 carried =
        group.carriedBy([&](int node) { return frame.displacementOf(node, truss.dimension()); });
    double swing = 0;
    for (const int body : group.bodies) {
        const BodyState& state = frame.linkage.bodies[body];
        swing = std::max({swing, norm(state.displacement - carried) / length, norm(state.rotation.vector())});
    }
    return swing;
}

Frame makeFrame(const Assembly& assembly, const Vector& nodalDisplacements) {
    const Vector forces = axialForces(assembly, nodalDisplacements);
    constexpr double largest = 1e30;  // well within single precision
    if (!(nodalDisplacements.array().abs() < largest).all() || !(forces.array().abs() < largest).all()) {
        throw SolveError("the motion is too large to draw; check the loads and the units.");
    }
    return {.displacements = {nodalDisplacements.begin(), nodalDisplacements.end()},
            .axialForces = {forces.begin(), forces.end()},
            .largestDisplacement = largestNodalNorm(nodalDisplacements, assembly.truss().dimension())};
}

}  // namespace sway
