#include "core/constraints/solver.h"

namespace sway {

// Lagrange multipliers: every body keeps all its unknowns, and every held row has one more.
//
//     [ H  −Jᵀ ] [ δ  ]   [ force ]
//     [ J   ε  ] [ δλ ] = [ −gaps ]
//
// With redundant rows and ε = 0 that matrix is singular.

namespace {

/// ε = 0, by a QR factorisation of Jᵀ that reveals its rank. Of all the loads that would do, it takes the
/// smallest, which do not depend on the order of the joints.
class RankRevealingSolver : public Solver {
public:
    explicit RankRevealingSolver(const Linkage& linkage)
        : Solver(linkage), mayBeRedundant_(whyNotDirect(linkage).has_value()) {}

    /// Away from a pose that holds, redundant rows seem independent, so the rank is taken here.
    void begin(const Rows& rows) override {
        if (mayBeRedundant_) {
            rank_ = analyseRows(linkage().scaled(rows.jacobian.topRows(linkage().heldCount))).rank();
        }
    }

private:
    bool factor(Equations& equations) override {
        const Index held = linkage().heldCount;
        const Vector rowScale = linkage().rowScale.head(held);
        const Vector back = linkage().unknownScale.cwiseInverse();
        const RowSpace space =
            analyseRows(linkage().scaled(equations.rows.jacobian.topRows(held)), 1e-7, rank_);
        const Vector selfStress =
            space.dependencies.transpose() * equations.loads.head(held).cwiseQuotient(rowScale);
        equations.loads.head(held) -= rowScale.cwiseProduct(space.dependencies * selfStress);
        return motions_.factor(equations.stiffness, back.asDiagonal() * space.inverse * rowScale.asDiagonal(),
                               back.asDiagonal() * space.nullSpace);
    }

    [[nodiscard]] Response respond(const Vector& force, const Vector& gaps) const override {
        const Vector motion = motions_.motion(force, gaps);
        return {motion, motions_.loads(force, motion)};
    }

    bool mayBeRedundant_;
    Index rank_ = std::numeric_limits<Index>::max();
    FreeMotions motions_;
};

/// A small ε > 0 makes the matrix regular. It is in the iteration only, so the gaps still close.
class PerturbedSolver : public Solver {
public:
    PerturbedSolver(const Linkage& linkage, double perturbation)
        : Solver(linkage), perturbation_(perturbation) {}

private:
    bool factor(Equations& equations) override {
        constexpr double rounding = 1e-12;  // below it, H would be lost beside 1/ε
        const Vector squares = linkage().rowScale.head(linkage().heldCount).cwiseAbs2();
        const double stiffest = largestOf(localStiffness(linkage(), equations).cwiseQuotient(squares));
        const Vector moves =
            (equations.rows.jacobian.topRows(squares.size()).rowwise().norm().array() > 0).cast<double>();
        return rows_.factor(equations,
                            stiffest / std::max(perturbation_, rounding) * squares.cwiseProduct(moves));
    }

    [[nodiscard]] Response respond(const Vector& force, const Vector& gaps) const override {
        const Vector motion = rows_.motion(force, gaps);
        return {motion, rows_.loads(gaps, motion)};
    }

    double perturbation_;
    StiffenedRows rows_;
};

}  // namespace

std::unique_ptr<Solver> makeIndirectSolver(const Linkage& linkage, std::optional<double> perturbation) {
    if (perturbation.value_or(0) > 0) {
        return std::make_unique<PerturbedSolver>(linkage, perturbation.value_or(0));
    }
    return std::make_unique<RankRevealingSolver>(linkage);
}

}  // namespace sway
