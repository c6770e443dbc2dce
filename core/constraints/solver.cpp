#include "core/constraints/solver.h"

#include <algorithm>

namespace sway {

Vector Solver::gapsOf(const Equations& equations, const Vector& before) const {
    Vector gaps = equations.rows.values.head(linkage().boundCount);
    for (Index row = linkage().heldCount; row < gaps.size(); ++row) {
        gaps[row] -= linkage().coordinateOf(row).role == Connection::Role::Friction ? before[row] : 0;
    }
    return gaps;
}

bool Solver::prepare(Equations& equations) {
    if (!factor(equations)) {
        return false;
    }
    const Index first = sweepsAll() ? 0 : linkage().heldCount;
    const Matrix jacobian = equations.rows.jacobian.middleRows(first, linkage().boundCount - first);
    if (jacobian.rows() == 0) {
        return true;
    }
    Matrix responses(linkage().size(), jacobian.rows());
    heldLoads_.resize(linkage().heldCount, jacobian.rows());
    for (Index row = 0; row < jacobian.rows(); ++row) {
        const Response response = respond(jacobian.row(row), Vector::Zero(linkage().heldCount));
        responses.col(row) = response.motion;
        heldLoads_.col(row) = response.loads;
    }
    // A contact that the held rows block yields by rounding alone.
    const double stiffest =
        largestOf(equations.stiffness.diagonal().cwiseQuotient(linkage().unknownScale.cwiseAbs2()));
    const Vector floors = Vector::Constant(jacobian.rows(), sweepsAll() ? 0 : 1e-9 / stiffest);
    sweeps_ = Sweeps(linkage(), first, jacobian, std::move(responses), floors);
    return true;
}

Vector Solver::correct(const Vector& force, const Vector& gaps, Vector& loads, double tolerance) {
    const Index held = linkage().heldCount;
    const Index swept = heldLoads_.cols();
    Response response = respond(force, gaps.head(held));
    if (swept > 0) {
        const Vector before = loads.segment(linkage().boundCount - swept, swept);
        outcome_ = sweeps_.run(response.motion, gaps, loads, tolerance, linkage().settings.iterations);
        response.loads += heldLoads_ * (loads.segment(linkage().boundCount - swept, swept) - before);
    }
    loads.head(held) += response.loads;
    return response.motion;
}

Vector Solver::motionUnder(const Vector& force) {
    const Index held = linkage().heldCount;
    Vector gaps = Vector::Constant(linkage().boundCount, 1e30);
    gaps.head(held).setZero();
    Vector loads = Vector::Zero(linkage().rowCount());
    return correct(force, gaps, loads, 1e-12 * linkage().length);
}

bool FreeMotions::factor(const Matrix& stiffness, Matrix closing, Matrix free) {
    stiffness_ = stiffness;
    closing_ = std::move(closing);
    free_ = std::move(free);
    return reduced_.factor(free_.transpose() * (stiffness_ * free_).eval());
}

Vector FreeMotions::motion(const Vector& force, const Vector& gaps) const {
    const Vector closed = -(closing_ * gaps);
    return closed + free_ * reduced_.solve(free_.transpose() * (force - stiffness_ * closed).eval());
}

Vector FreeMotions::loads(const Vector& force, const Vector& motion) const {
    return closing_.transpose() * (stiffness_ * motion - force).eval();
}

bool StiffenedRows::factor(const Equations& equations, Vector springs) {
    springs_ = std::move(springs);
    jacobian_ = equations.rows.jacobian.topRows(springs_.size());
    return whole_.factor(springs_.isZero(0)
                             ? equations.stiffness
                             : equations.stiffness +
                                   jacobian_.transpose() * (springs_.asDiagonal() * jacobian_).eval());
}

Vector StiffenedRows::motion(const Vector& force, const Vector& gaps) const {
    return whole_.solve(force - jacobian_.transpose() * springs_.cwiseProduct(gaps));
}

Vector StiffenedRows::loads(const Vector& gaps, const Vector& motion) const {
    return -springs_.cwiseProduct(gaps + jacobian_ * motion);
}

Vector localStiffness(const Linkage& linkage, const Equations& equations) {
    Vector own = equations.stiffness.cwiseAbs().diagonal().cwiseQuotient(linkage.unknownScale.cwiseAbs2());
    own.head(linkage.trussSize()).array() += linkage.bracingScale;
    Vector local(linkage.heldCount);
    for (Index row = 0; row < local.size(); ++row) {
        local[row] = std::pow(linkage.rowScale[row], 2) *
                     largestOf((equations.rows.jacobian.row(row).transpose().array() != 0).select(own, 0));
    }
    return local;
}

ConstraintMethod methodFor(const Linkage& linkage) {
    const ConstraintMethod given = linkage.settings.method;
    if (given != ConstraintMethod::Auto && given != ConstraintMethod::Direct) {
        return given;
    }
    const std::optional<std::string> obstacle = whyNotDirect(linkage);
    if (!obstacle) {
        return ConstraintMethod::Direct;
    }
    if (given == ConstraintMethod::Direct) {
        throw SolveError("the direct method cannot hold this scene: " + *obstacle);
    }
    const bool onlyStops = linkage.heldCount == 0;
    return onlyStops ? ConstraintMethod::Impulse : ConstraintMethod::Indirect;
}

std::unique_ptr<Solver> makeSolver(const Linkage& linkage, ConstraintMethod method, double rate) {
    switch (method) {
        case ConstraintMethod::Direct:
            return makeDirectSolver(linkage);
        case ConstraintMethod::Penalty:
            return makePenaltySolver(linkage, rate);
        case ConstraintMethod::Impulse:
            return makeImpulseSolver(linkage);
        case ConstraintMethod::Auto:
        case ConstraintMethod::Indirect:
            break;
    }
    return makeIndirectSolver(linkage, linkage.settings.perturbation);
}

}  // namespace sway
