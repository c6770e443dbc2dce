#include <algorithm>

#include "core/constraints/solver.h"

namespace sway {

// The large diagonal: each held row is a very stiff spring, λ = −k c, so it gives way by its load over k.

namespace {

class PenaltySolver : public Solver {
public:
    PenaltySolver(const Linkage& linkage, double rate)
        : Solver(linkage), penalties_(penaltiesOf(linkage, rate)) {}

    [[nodiscard]] Vector gapsOf(const Equations& equations, const Vector& before) const override {
        const Index held = penalties_.size();
        Vector gaps = Solver::gapsOf(equations, before);
        gaps.head(held) += ((1 - equations.weight) * before.head(held) +
                            equations.loads.head(held).cwiseQuotient(penalties_)) /
                           equations.weight;
        return gaps;
    }

    [[nodiscard]] bool isSoft() const override { return true; }

    [[nodiscard]] double storedEnergy(const Vector& values) const override {
        return 0.5 * penalties_.dot(values.head(penalties_.size()).cwiseAbs2());
    }

private:
    bool factor(Equations& equations) override {
        return rows_.factor(equations, equations.weight * penalties_);
    }

    [[nodiscard]] Response respond(const Vector& force, const Vector& gaps) const override {
        const Vector motion = rows_.motion(force, gaps);
        return {motion, rows_.loads(gaps, motion)};
    }

    Vector penalties_;
    StiffenedRows rows_;
};

}  // namespace

Vector penaltiesOf(const Linkage& linkage, double rate) {
    constexpr double ratio = 1e7;  // half the digits go to holding, and half stay for the answer
    const Vector squares = linkage.rowScale.cwiseAbs2();
    double ofBodies = largestOf(linkage.stiffness.cwiseQuotient(squares));
    for (const Body& body : linkage.bodies) {
        ofBodies += body.mass * rate;
    }
    if (whyNotDirect(linkage)) {  // in a loop, a body passes on the forces of the truss
        ofBodies = std::max(ofBodies, largestOf(linkage.nodeStiffness));
    }
    Vector penalties(linkage.heldCount);
    for (Index row = 0; row < penalties.size(); ++row) {
        const bool onNodes = !linkage.connections[linkage.rows[row].connection].hasBody();
        const double local = onNodes ? linkage.nodeStiffness[row] : ofBodies;
        penalties[row] = squares[row] * linkage.settings.penalty.value_or(ratio * (local > 0 ? local : 1));
    }
    return penalties;
}

std::unique_ptr<Solver> makePenaltySolver(const Linkage& linkage, double rate) {
    return std::make_unique<PenaltySolver>(linkage, rate);
}

}  // namespace sway
