#include "core/constraints/coupling.h"

#include <algorithm>

#include "core/linalg/dense.h"

namespace sway {

namespace {

Matrix interfaceBasisOf(const ReducedModel& model) {
    const Index count = std::ssize(model.attached);
    if (!model.basis->isIdentity() && count > 0) {
        const LeftSingularPairs pairs = leftSingularPairs(model.attachedRows);
        const Index rank = (pairs.values.array() > 1e-5 * largestOf(pairs.values)).count();
        if (rank < count) {
            return pairs.vectors.leftCols(rank);
        }
    }
    return Matrix::Identity(count, count);
}

double typicalRate(const Linkage& linkage, const ReducedModel& model, const Matrix& accelerations) {
    double rate = largestOf(accelerations.reshaped()) / linkage.length;
    double mass = 0;
    for (const Body& body : linkage.bodies) {
        mass += body.mass;
        rate = std::max({rate, dot(body.angularVelocity, body.angularVelocity),
                         std::pow(norm(body.velocity) / linkage.length, 2)});
    }
    if (rate == 0 && mass > 0) {
        rate = largestOf(linkage.stiffness.cwiseQuotient(linkage.rowScale.cwiseAbs2())) / mass;
    }
    if (const double period = model.excitation.timeScales().shortestPeriod; rate == 0) {
        rate = std::pow(2 * pi / period, 2);
    }
    return rate > 0 ? rate : 1;
}

}  // namespace

Coupling::Coupling(const Scene& scene, const Loads& loads, const ReducedModel& model)
    : fromInterface(interfaceBasisOf(model)),
      toInterface(SparseMatrix(fromInterface.transpose().sparseView()) * model.attachedRows),
      linkage(scene, *model.system, model.attached, fromInterface),
      method(methodFor(linkage)),
      accelerations(Matrix::Zero(3, model.excitation.size())) {
    if (!model.attached.empty()) {
        const SparseMatrix chosen = selectionOf(model.system->size(), model.attached);
        bracing = fromInterface.transpose() *
                  Matrix(SparseMatrix(chosen.transpose()) * model.system->bracing * chosen) * fromInterface;
    }
    for (std::size_t i = 0; i < loads.size(); ++i) {
        if (const std::optional<Vec3> acceleration = accelerationOf(loads[i].kind, scene.truss());
            acceleration && loads[i].enabled) {
            accelerations.col(model.excitation.patternsOfLoads()[i]) = asVector(*acceleration);
        }
    }
    rate = typicalRate(linkage, model, accelerations);
}

CondensedSystem Coupling::condensedSystem(const Matrix& stiffness, const Vector& force,
                                          const Vector& amplitudes) const {
    CondensedSystem condensed{Matrix::Zero(linkage.size(), linkage.size()),
                              linkage.weights(asVec3(accelerations * amplitudes))};
    condensed.stiffness.topLeftCorner(force.size(), force.size()) = stiffness;
    condensed.force.head(force.size()) = force;
    return condensed;
}

Matrix Coupling::nodeFromInterface(const ReducedModel& model, int node) const {
    const DofMap& dofs = model.system->dofs;
    Matrix rows = Matrix::Zero(3, fromInterface.cols());
    for (const Index unknown : dofs.unknownsOf({node})) {
        const auto place = std::ranges::lower_bound(model.attached, unknown);
        if (place == model.attached.end() || *place != unknown) {
            return {};
        }
        if (const int direction = dofs.directionOf(unknown); direction < 3) {
            rows +=
                asVector(dofs.axisOf(node, direction)) * fromInterface.row(place - model.attached.begin());
        }
    }
    return rows;
}

LinkageState Coupling::describe(const ConstraintState& constraints, double stored) const {
    const Vector& values = constraints.rows.values;
    LinkageState state{
        .bodies = constraints.pose.bodies,
        .joints = std::vector<JointState>(linkage.connections.size()),
        .kinetic = linkage.kineticEnergy(constraints.pose),
        .elastic = stored + 0.5 * (linkage.stiffness.dot(values.cwiseAbs2()) -
                                   constraints.pose.truss.dot(bracing * constraints.pose.truss)),
        .violation = linkage.violation(values),
        .iterations = constraints.iterations};
    for (Index row = 0; row < linkage.rowCount(); ++row) {
        JointState& joint = state.joints[linkage.rows[row].connection];
        joint.force = joint.force + constraints.loads[row] * constraints.rows.parts[row].force;
        joint.moment = joint.moment + constraints.loads[row] * constraints.rows.parts[row].couple;
        joint.torques = {joint.torques[0] + constraints.loads[row] * constraints.rows.parts[row].torqueA,
                         joint.torques[1] + constraints.loads[row] * constraints.rows.parts[row].torqueB};
    }
    for (std::size_t joint = 0; joint < state.joints.size(); ++joint) {
        state.joints[joint].angles = constraints.pose.angles[joint];
    }
    return state;
}

Vector Coupling::forcesOnTruss(const ReducedModel& model, const LinkageState& state,
                               const Vector& strained) const {
    const DofMap& dofs = model.system->dofs;
    Vector forces = fromInterface * (bracing * strained).eval();
    for (std::size_t joint = 0; joint < state.joints.size(); ++joint) {
        const Connection& connection = linkage.connections[joint];
        for (const auto& [node, sign] : {std::pair(connection.a.node, -1), std::pair(connection.b.node, 1)}) {
            for (const Index unknown : dofs.unknownsOf(node < 0 ? NodeList{} : NodeList{node})) {
                const int direction = dofs.directionOf(unknown);
                const Vec3 load = direction < 3 ? sign * state.joints[joint].force
                                                : (1 / model.system->layout().arm()) *
                                                      state.joints[joint].torques.at(sign < 0 ? 0 : 1);
                forces[std::ranges::lower_bound(model.attached, unknown) - model.attached.begin()] +=
                    dot(load, dofs.axisOf(node, direction));
            }
        }
    }
    return forces;
}

Condensed::Condensed(const SparseMatrix& toInterface, const std::function<Matrix(const Matrix&)>& solve) {
    const Index count = toInterface.rows();
    shapes = count > 0 ? solve(toInterface.transpose()) : Matrix(toInterface.cols(), 0);
    Cholesky compliance;
    if (!compliance.factor(toInterface * shapes)) {
        throw SolveError(
            "the basis cannot tell the joints' nodes apart; choose the automatic or the full basis.");
    }
    const Matrix inverse = compliance.solveAll(Matrix::Identity(count, count));
    stiffness = 0.5 * (inverse + inverse.transpose());
    shapes = (shapes * inverse).eval();
}

Pose poseOf(const CoupledModel& model, const State& state, Vector signals) {
    const Coupling& coupling = model.coupling;
    Pose pose = coupling.linkage.start(std::move(signals));
    pose.truss = coupling.toInterface * state.position;
    pose.trussRate = coupling.toInterface * state.velocity;
    std::ranges::copy(state.linkage.bodies, pose.bodies.begin());
    std::ranges::transform(state.linkage.joints, pose.angles.begin(), &JointState::angles);
    return pose;
}

StaticState staticStateOf(const CoupledModel& model, Vector amplitudes, const Vector& signals) {
    const Index moving = std::ssize(model.system->motions);
    amplitudes.tail(2 * moving) = sideBySide(signals.head(moving), Vector::Zero(moving)).reshaped();
    StaticState rest{.state = {model.solveStatic(model.loads * amplitudes), Vector::Zero(model.size()),
                               signals.head(moving), Vector::Zero(moving)},
                     .amplitudes = amplitudes};
    if (!model.isCoupled()) {
        return rest;
    }
    const Coupling& coupling = model.coupling;
    const Condensed truss(coupling.toInterface, [&](const Matrix& forces) {
        // A truss with a mechanism is taken as all but rigid.
        return model.hasMechanism() ? Matrix(forces / (1e8 * largestOf(model.system->stiffnessScale)))
                                    : model.solveStatics(forces);
    });
    const Vector free = coupling.toInterface * rest.state.position;
    const std::unique_ptr<Solver> solver = makeSolver(coupling.linkage, coupling.method, coupling.rate);
    rest.constraintState = equilibrium(
        coupling.linkage, *solver, coupling.linkage.start(signals),
        coupling.condensedSystem(truss.stiffness - coupling.bracing, truss.stiffness * free, amplitudes),
        coupling.rate);
    rest.state.position += truss.shapes * (rest.constraintState.pose.truss - free);
    rest.state.linkage =
        coupling.describe(rest.constraintState, solver->storedEnergy(rest.constraintState.rows.values));
    rest.state.midway = {amplitudes, rest.state.position,
                         coupling.forcesOnTruss(model, rest.state.linkage, rest.constraintState.pose.truss)};
    return rest;
}

StaticState meanStaticStateOf(const CoupledModel& model) {
    return staticStateOf(model, model.excitation.meanAmplitudes(),
                         Vector::Ones(model.excitation.motionCount()));
}

SparseMatrix bracingShape(const Scene& scene, const System& system) {
    const std::vector<Index> attached = system.dofs.unknownsOf(connectedNodes(scene, system));
    const Index count = std::ssize(attached);
    const Linkage linkage(scene, system, attached, Matrix::Identity(count, count));
    const Pose rest = linkage.start(Vector::Zero(std::ssize(linkage.motions)));
    Matrix rows = linkage.scaled(linkage.evaluate(rest, rest).jacobian);
    for (Index row = linkage.constraintCount; row < rows.rows(); ++row) {
        rows.row(row) *= linkage.stiffness[row] > 0 ? 1 : 0;
    }
    // Only the combinations of rows that no motion of the bodies can relieve.
    const Matrix resisting =
        analyseRows(rows.rightCols(linkage.size() - count)).dependencies.transpose() * rows.leftCols(count);
    const SparseMatrix chosen = selectionOf(system.size(), attached);
    const Matrix shape = resisting.transpose() * resisting;
    return chosen * SparseMatrix(shape.sparseView(1, 1e-15)) * SparseMatrix(chosen.transpose());
}

}  // namespace sway
