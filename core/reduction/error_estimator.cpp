#include "core/reduction/error_estimator.h"

#include <algorithm>

namespace sway {

/// Some columns of F.
struct ErrorEstimator::Part {
    std::shared_ptr<const Basis> basis;
    Matrix along;
    Matrix responses;  ///< K⁻¹F⊥
    Matrix gram;

    /// Replaces `forces` by F⊥.
    Part(const ReducedModel& model, Matrix& forces, const Factorisation& stiffness, const Progress& progress)
        : basis(model.basis) {
        const Matrix toOrthonormal = inverseCholeskyFactor(basis->stiffness);
        along = toOrthonormal * innerProducts(basis->vectors, forces);
        const Matrix coordinates = toOrthonormal.transpose() * along;
        responses = tallMatrix(forces.rows(), forces.cols());
        constexpr Index width = 8;
        for (Index first = 0; first < forces.cols(); first += width) {
            progress.report("Preparing the error estimate");
            const Index count = std::min(width, forces.cols() - first);
            auto some = forces.middleCols(first, count);
            some -= symmetricTimes(model.system->stiffness,
                                   combinations(basis->vectors, coordinates.middleCols(first, count)));
            responses.middleCols(first, count) = stiffness.solve(some);
        }
        gram = innerProducts(forces, responses);
    }
};

ErrorEstimator::ErrorEstimator(const ReducedModel& model, const Matrix& patterns,
                               const Factorisation& stiffness, const ErrorEstimator* previous,
                               const Progress& progress) {
    if (previous != nullptr && previous->inertia_->basis == model.basis) {
        inertia_ = previous->inertia_;
    } else {
        Matrix inertia = -symmetricTimes(model.system->mass, model.basis->vectors);
        inertia_ = std::make_shared<Part>(model, inertia, stiffness, progress);
    }
    Matrix forces = sideBySide(patterns, unitForces(*model.system, model.attached));
    const Part loads(model, forces, stiffness, progress);
    const Matrix coupling = innerProducts(forces, inertia_->responses);
    along_ = sideBySide(loads.along, inertia_->along);
    gram_.resize(along_.cols(), along_.cols());
    gram_.topRows(coupling.rows()) = sideBySide(loads.gram, coupling);
    gram_.bottomRows(coupling.cols()) = sideBySide(coupling.transpose(), inertia_->gram);
}

SquaredError ErrorEstimator::evaluate(const ReducedModel& model, const State& state,
                                      const Vector& amplitudes) const {
    const Loading loading = model.loadingAt(state, amplitudes);
    Vector c = Vector::Zero(amplitudes.size() + std::ssize(model.attached) + model.size());
    c.head(amplitudes.size()) = loading.amplitudes.cwiseProduct(model.patternScales);
    c.segment(amplitudes.size(), loading.ofJoints.size()) = loading.ofJoints;
    c.tail(model.size()) = model.modes.solveInertia(model.unbalanced(loading));
    const double outside = c.dot(gram_.topLeftCorner(c.size(), c.size()) * c);
    const double leftOut =
        (along_.bottomLeftCorner(along_.rows() - model.size(), c.size()) * c).squaredNorm();
    double reference = model.stiffnessForm(state.position, state.shifts);
    if (state.shifts.size() >
        0) {  // supports can move a truss without straining it, and then only rounding is left
        reference += 1e-12 * model.stiffnessForm(state.position, {});
    }
    return {.error = std::max(outside, 0.0) + leftOut, .reference = reference};
}

}  // namespace sway
