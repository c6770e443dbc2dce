#include "core/nonlinear/static_equations.h"

#include <algorithm>

namespace sway {

namespace {

/// The rows of the few nodes whose moments rival the forces. The small moments that stand for a load along a
/// beam only slow Newton's method a little.
std::vector<Index> rowsOfLargeMoments(const System& system, const Vector& load) {
    constexpr std::size_t mostNodes = 12;
    const double largestForce =
        largestOf(load.head(system.dofs.unknownsBefore(system.layout().translationRows())));
    const auto sizeAt = [&](Index first) { return load.segment<3>(first).norm(); };
    std::vector<Index> firsts =
        filtered(system.spinUnknowns, [&](Index first) { return sizeAt(first) > largestForce; });
    std::ranges::stable_sort(firsts, std::greater(), sizeAt);
    firsts.resize(std::min(firsts.size(), mostNodes));
    std::vector<Index> rows;
    for (const Index first : firsts) {
        rows.insert(rows.end(), {first, first + 1, first + 2});
    }
    return rows;
}

Vector appliedLoad(const CoupledModel& model, Vector amplitudes) {
    amplitudes.tail(2 * std::ssize(model.system->motions)).setZero();
    return model.loadOnUnknowns(amplitudes);
}

}  // namespace

StaticEquations::StaticEquations(const CoupledModel& model, const Vector& amplitudes, Vector signals,
                                 bool definite)
    : model_(&model),
      amplitudes_(amplitudes),
      signals_(std::move(signals)),
      load_(appliedLoad(model, amplitudes)),
      supportRate_(system().supportDisplacement(signals_.head(std::ssize(system().motions)))),
      toInterface_(unknownsToInterface(model)),
      bracing_(plusDiagonal(system().bracing, 0, system().stiffnessScale)),
      solver_(model.isCoupled() ? makeSolver(model.linkage(), model.coupling.method, model.coupling.rate)
                                : nullptr),
      momentRows_(rowsOfLargeMoments(system(), load_)),
      factor_(definite && momentRows_.empty()) {}  // Without a potential, the sign of K says nothing.

StaticPoint StaticEquations::start() const {
    const Vector none = Vector::Zero(signals_.size());
    StaticPoint point{.deformation = {system(), Vector::Zero(system().size()), none}};
    point.predictedStrains = point.deformation.strains;
    point.constraints.pose = model_->linkage().start(none);
    return point;
}

Vector StaticEquations::residual(const StaticPoint& point) const {
    const NonlinearForce& law = *system().nonlinearForce;
    return point.factor * load_ -
           system().dofs.toUnknowns(
               law.force(point.deformation.nodal, law.stresses(point.deformation.strains, point.breaks)));
}

void StaticEquations::linearise(const StaticPoint& point) {
    const NonlinearForce& law = *system().nonlinearForce;
    const SparseMatrix nodal = law.tangent(
        point.deformation.nodal,
        {point.deformation.strains, law.stresses(point.predictedStrains, point.breaks), 1, point.breaks});
    tangent_ = system().dofs.eliminate(nodal) + bracing_;
    loadRate_ =
        supportRate_.isZero(0) ? load_ : Vector(load_ - system().dofs.toUnknowns(nodal * supportRate_));
    loadFactor_ = point.factor;
}

bool StaticEquations::factor(double shift) {
    shifted_ = tangent_;
    shifted_.diagonal() += shift * system().stiffnessScale;
    if (!factor_.factor(shifted_)) {
        return false;
    }
    if (!momentRows_.empty()) {
        prepareMoments();
    }
    return true;
}

/// By Woodbury's formula, (K + U W Uᵀ)⁻¹r = y − Y (1 + W UᵀY)⁻¹ W Uᵀy, with y = K⁻¹r and Y = K⁻¹U.
void StaticEquations::prepareMoments() {
    const Index count = std::ssize(momentRows_);
    Matrix skew = Matrix::Zero(count, count);
    for (Index first = 0; first < count; first += 3) {
        const Vec3 moment = asVec3(load_.segment<3>(momentRows_[first]));
        for (int axis = 0; axis < 3; ++axis) {
            skew.col(first + axis).segment<3>(first) =
                (-0.5 * loadFactor_ / system().layout().arm()) * asVector(cross(moment, unitAxis(axis)));
        }
    }
    const Matrix responses = factor_.solve(unitForces(system(), momentRows_));
    const Matrix own = responses(momentRows_, Eigen::placeholders::all);
    const auto [q, r] = factorQr(Matrix::Identity(count, count) + skew * own);
    momentResponses_ =
        responses * Matrix(r.triangularView<Eigen::Upper>().solve(Matrix(q.transpose() * skew)));
}

Vector StaticEquations::solve(const Vector& force) const {
    const Vector solved = factor_.solve(force);
    return momentRows_.empty() ? solved : Vector(solved - momentResponses_ * Vector(solved(momentRows_)));
}

StaticPoint StaticEquations::moved(StaticPoint point, const Vector& change, double factorChange) const {
    point.predictedStrains =
        point.deformation.strains +
        system().nonlinearForce->strainChanges(point.deformation.nodal,
                                               system().dofs.toNodes(change) + factorChange * supportRate_);
    point.factor += factorChange;
    point.deformation = {system(), system().moved(point.deformation.unknowns, change),
                         point.factor * signals_};
    return point;
}

Vector StaticEquations::correction(StaticPoint& point, const Vector& residual, double factorChange) {
    Vector free = solve(residual + factorChange * loadRate_);
    if (!solver_) {
        return free;
    }
    const Coupling& coupling = model_->coupling;
    const Condensed truss(toInterface_, [&](const Matrix& forces) { return factor_.solve(forces); });
    const double factor = point.factor + factorChange;
    Pose pose = point.constraints.pose;
    pose.truss = toInterface_ * point.deformation.unknowns;
    pose.signals = factor * signals_;
    const Vector predicted = toInterface_ * free;
    point.constraints =
        equilibrium(coupling.linkage, *solver_, pose,
                    coupling.condensedSystem(truss.stiffness - coupling.bracing, truss.stiffness * predicted,
                                             factor * amplitudes_),
                    coupling.rate);
    point.linkage =
        coupling.describe(point.constraints, solver_->storedEnergy(point.constraints.rows.values));
    point.linkage.elastic +=
        0.5 * point.constraints.pose.truss.dot(coupling.bracing * point.constraints.pose.truss);
    return free + truss.shapes * (point.constraints.pose.truss - pose.truss - predicted);
}

bool StaticEquations::isSmall(const StaticPoint& point, const Vector& change, double tolerance) const {
    const Deformation& now = point.deformation;
    const double whole = 2 * system().nonlinearForce->energy(now.strains, point.breaks) +
                         std::abs(point.factor * load_.dot(now.unknowns));
    // In a mechanism, the terms of δᵀKδ cancel but for their rounding.
    const double own =
        std::abs(change.dot(shifted_ * change)) + 1e-15 * change.cwiseAbs2().dot(system().stiffnessScale);
    return own <= tolerance * tolerance * whole + roundingEnergy(system(), now.nodal);
}

double StaticEquations::turnOf(const StaticPoint& point, const Vector& change) const {
    return system().nonlinearForce->largestTurn(system().dofs.toNodes(change), point.breaks).angle;
}

}  // namespace sway
