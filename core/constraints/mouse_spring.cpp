#include "core/constraints/mouse_spring.h"

namespace sway {

CondensedSystem MouseSpring::condensed(const Pull& pull, const Pose& pose, const State& state, double h) {
    const Coupling& coupling = model_->coupling;
    const Linkage& linkage = coupling.linkage;
    const double omega = 2 * pi / pull.period;
    Matrix toPoint = Matrix::Zero(3, linkage.size());
    Vec3 at;
    double stiffness = 0;
    if (pull.onBody && pull.index < std::ssize(linkage.bodies)) {
        toPoint.middleCols(linkage.firstUnknown[pull.index], linkage.dimension).setIdentity();
        at = pose.bodies[pull.index].displacement;
        stiffness = 16 * omega * omega * linkage.bodies[pull.index].mass;
    } else if (const Matrix rows = pull.onBody ? Matrix() : coupling.nodeFromInterface(*model_, pull.index);
               !rows.isZero(0)) {
        toPoint.leftCols(linkage.trussSize()) = rows;
        at = model_->displacementOf(pull.index, state);
        if (!stiffnessAt_.contains(pull.index)) {
            const Matrix forces = coupling.toInterface.transpose() * rows.transpose();
            double compliance = 0;
            for (const auto& force : forces.colwise()) {
                compliance += force.dot(model_->solveStatic(force));
            }
            stiffnessAt_[pull.index] = model_->hasMechanism()
                                           ? omega * omega * model_->system->assembly->totalMass
                                           : 10 / compliance;
        }
        stiffness = stiffnessAt_[pull.index];
    }
    const double damping = 0.4 * stiffness / omega;
    return {(stiffness / 2 + damping / h) * toPoint.transpose() * toPoint,
            stiffness * toPoint.transpose() * asVector(pull.target - at)};
}

}  // namespace sway
