#pragma once

#include "core/nonlinear/deformation.h"

namespace sway {

/// An equilibrium under a multiple of some loads, or a step on the way to one.
struct StaticPoint {
    double factor = 0;
    Deformation deformation;
    /// The strains that the last correction would give if they were linear in it. A turn of stiff members
    /// overstretches them for an iteration, so their true forces would make a poor geometric stiffness.
    Vector predictedStrains;
    SharedBreaks breaks;
    ConstraintState constraints;
    LinkageState linkage;
};

/// The equations f(q) = λ p of a nonlinear model in all of its unknowns, with what Newton's method needs of
/// them. The factor λ also multiplies the supports' displacements, but not the prestress. The model must
/// outlive it.
class StaticEquations {
public:
    /// With `definite`, only a positive tangent can be factorised, so that only stable equilibria are found.
    StaticEquations(const CoupledModel& model, const Vector& amplitudes, Vector signals, bool definite);

    [[nodiscard]] const System& system() const { return *model_->system; }

    /// Whether some part may have no stiffness, even with nothing broken.
    [[nodiscard]] bool mayBeLoose() const {
        return model_->hasMechanism() || system().assembly->elements.hasCables();
    }

    /// The drawn shape, with no load.
    [[nodiscard]] StaticPoint start() const;

    /// λp − f(q), without the joints' forces.
    [[nodiscard]] Vector residual(const StaticPoint& point) const;

    /// Assembles the tangent K at a point, for all that follows.
    void linearise(const StaticPoint& point);

    /// The derivative of the residual by λ.
    [[nodiscard]] const Vector& loadRate() const { return loadRate_; }

    /// Factorises K + shift · S, with the scale S of the mechanism test.
    bool factor(double shift);

    [[nodiscard]] Index negativePivots() const { return factor_.negativePivots(); }
    [[nodiscard]] Vector solve(const Vector& force) const;

    /// The point after a change of the unknowns and of the factor.
    [[nodiscard]] StaticPoint moved(StaticPoint point, const Vector& change, double factorChange) const;

    /// Newton's correction from `point` towards another factor. It moves the bodies of `point` too.
    Vector correction(StaticPoint& point, const Vector& residual, double factorChange);

    /// Whether a correction is within this part of the displacement, in the energy norm.
    [[nodiscard]] bool isSmall(const StaticPoint& point, const Vector& change, double tolerance) const;

    /// The largest angle by which a change turns a member.
    [[nodiscard]] double turnOf(const StaticPoint& point, const Vector& change) const;

private:
    /// A moment that keeps its direction in space has no potential, and adds −½[m]× to the tangent at its
    /// node.
    void prepareMoments();

    const CoupledModel* model_;
    Vector amplitudes_;
    Vector signals_;
    Vector load_;
    Vector supportRate_;  ///< The nodal displacement of the supports at λ = 1.
    SparseMatrix toInterface_;
    SparseMatrix bracing_;  ///< The system's, with room for every diagonal entry.
    std::unique_ptr<Solver> solver_;
    std::vector<Index> momentRows_;  ///< Three for each node with a large moment.

    RepeatedFactor factor_;
    double loadFactor_ = 0;
    SparseMatrix tangent_;
    SparseMatrix shifted_;
    Vector loadRate_;
    Matrix momentResponses_;  ///< The correction to a solution, for each of its values on those rows.
};

}  // namespace sway
