#pragma once

#include <memory>

#include "core/constraints/sweeps.h"
#include "core/linalg/dense.h"
#include "core/linalg/row_space.h"

namespace sway {

/// One iteration of Newton's method, for a motion δ and a change δλ of the bound rows' loads:
///
///     H δ = force + Jᵀ δλ,     J δ = −gaps
struct Equations {
    Matrix stiffness;  ///< H: in a time step, the effective mass times 2/h²
    Rows rows;
    Vector loads;       ///< λ of every row, springs included
    double weight = 1;  ///< of the new pose in a spring's force: ½ in a time step
    bool isStatic = false;
};

/// A constraint method: how the held rows are made to hold. Under every method, contacts go by impulses.
class Solver {
public:
    explicit Solver(const Linkage& linkage) : linkage_(&linkage) {}
    virtual ~Solver() = default;

    /// Before a step, with the rows of a pose that holds.
    virtual void begin(const Rows& /*rows*/) {}
    /// Moves whatever is not an unknown of the method to where the unknowns put it. Returns whether it did.
    virtual bool place(Pose& /*pose*/) const { return false; }
    /// What the method wants to be zero. `before` are the values at the start of the step.
    [[nodiscard]] virtual Vector gapsOf(const Equations& equations, const Vector& before) const;
    /// Whether the held rows give way, and so store energy.
    [[nodiscard]] virtual bool isSoft() const { return false; }
    [[nodiscard]] virtual double storedEnergy(const Vector& /*values*/) const { return 0; }

    /// False unless H is positive on the motions that the rows allow.
    bool prepare(Equations& equations);
    /// Returns δ, and adds δλ to `loads`. `tolerance` is a length.
    Vector correct(const Vector& force, const Vector& gaps, Vector& loads, double tolerance);
    /// Under a force, with no gaps and no contacts.
    [[nodiscard]] Vector motionUnder(const Vector& force);
    /// Of the last correct().
    [[nodiscard]] const Sweeps::Outcome& sweeps() const { return outcome_; }
    /// Whether the held rows go by impulses too.
    [[nodiscard]] virtual bool sweepsAll() const { return false; }

protected:
    struct Response {
        Vector motion;
        Vector loads;  ///< of the held rows
    };

    virtual bool factor(Equations& equations) = 0;
    /// Linear in both; `gaps` are the held rows'.
    [[nodiscard]] virtual Response respond(const Vector& force, const Vector& gaps) const = 0;
    [[nodiscard]] const Linkage& linkage() const { return *linkage_; }

private:
    const Linkage* linkage_;
    Sweeps sweeps_;
    Matrix heldLoads_;  ///< under a unit load on each swept row
    Sweeps::Outcome outcome_;
};

/// The equations with δ = (a motion that closes the gaps) + (free motions) · ξ.
class FreeMotions {
public:
    /// J · closing = 1 and J · free = 0.
    bool factor(const Matrix& stiffness, Matrix closing, Matrix free);
    [[nodiscard]] Vector motion(const Vector& force, const Vector& gaps) const;
    [[nodiscard]] Vector loads(const Vector& force, const Vector& motion) const;

private:
    Matrix stiffness_;
    Matrix closing_;
    Matrix free_;
    Cholesky reduced_;
};

/// H + Jᵀ diag(springs) J: the equations with a spring along each held row.
class StiffenedRows {
public:
    bool factor(const Equations& equations, Vector springs);
    [[nodiscard]] Vector motion(const Vector& force, const Vector& gaps) const;
    /// Of the springs.
    [[nodiscard]] Vector loads(const Vector& gaps, const Vector& motion) const;

private:
    Matrix jacobian_;
    Vector springs_;
    Cholesky whole_;
};

/// For each held row, the stiffness of the stiffest unknown that it moves.
Vector localStiffness(const Linkage& linkage, const Equations& equations);

/// Why `direct` cannot hold the linkage; empty if it can.
std::optional<std::string> whyNotDirect(const Linkage& linkage);

/// The scene's method, or for `auto` the one that suits it. Throws SolveError if the scene's does not apply.
ConstraintMethod methodFor(const Linkage& linkage);

/// Of each held row. `rate` is a typical ω² of the bodies.
Vector penaltiesOf(const Linkage& linkage, double rate);

std::unique_ptr<Solver> makeSolver(const Linkage& linkage, ConstraintMethod method, double rate);
std::unique_ptr<Solver> makeDirectSolver(const Linkage& linkage);
std::unique_ptr<Solver> makeIndirectSolver(const Linkage& linkage, std::optional<double> perturbation = {});
std::unique_ptr<Solver> makePenaltySolver(const Linkage& linkage, double rate);
std::unique_ptr<Solver> makeImpulseSolver(const Linkage& linkage);

}  // namespace sway
