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
        along = toOrthonormal * (basis->vectors.transpose() * forces).eval();
        const Matrix coordinates = toOrthonormal.transpose() * along;
        responses.resize(forces.rows(), forces.cols());
        constexpr Index width = 8;
        for (Index first = 0; first < forces.cols(); first += width) {
            progress.report("Preparing the error estimate");
            const Index count = std::min(width, forces.cols() - first);
            auto some = forces.middleCols(first, count);
            some -= symmetricTimes(model.system->stiffness,
                                   basis->vectors * coordinates.middleCols(first, count));
            responses.middleCols(first, count) = stiffness.solve(some);
        }
        gram = forces.transpose() * responses;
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
    Matrix forces = patterns;
    const Part loads(model, forces, stiffness, progress);
    const Matrix coupling = forces.transpose() * inertia_->responses;
    along_ = sideBySide(loads.along, inertia_->along);
    gram_.resize(along_.cols(), along_.cols());
    gram_.topRows(coupling.rows()) = sideBySide(loads.gram, coupling);
    gram_.bottomRows(coupling.cols()) = sideBySide(coupling.transpose(), inertia_->gram);
}

SquaredError ErrorEstimator::evaluate(const ReducedModel& model, const State& state,
                                      const Vector& amplitudes) const {
    // N (v̈ + αv̇) = g − L (v + βv̇)
    const Vector elastic = model.stiffness * (state.position + model.rayleigh.beta * state.velocity);
    Vector c(amplitudes.size() + model.size());
    c.head(amplitudes.size()) = amplitudes;
    c.tail(model.size()) = model.modes.solveInertia(model.loads * amplitudes - elastic);
    const double outside = c.dot(gram_.topLeftCorner(c.size(), c.size()) * c);
    const double leftOut =
        (along_.bottomLeftCorner(along_.rows() - model.size(), c.size()) * c).squaredNorm();
    return {.error = std::max(outside, 0.0) + leftOut,
            .reference = state.position.dot(model.stiffness * state.position)};
}

}  // namespace sway
