#include "core/reduction/error_estimator.h"

#include <algorithm>

namespace sway {

/// Holds some columns of F, split into their parts along the basis and outside it.
struct ErrorEstimator::Part {
    SharedBasis basis;
    Matrix along;
    Matrix responses;  ///< K⁻¹F⊥
    Matrix gram;

    /// Replaces `forces` by F⊥.
    Part(const System& system, const Factorisation& stiffness, SharedBasis within, Matrix& forces,
         const Progress& progress)
        : basis(std::move(within)) {
        const Matrix toOrthonormal = inverseCholeskyFactor(basis->stiffness);
        along = toOrthonormal * innerProducts(basis->vectors, forces);
        const Matrix coordinates = toOrthonormal.transpose() * along;
        responses = tallMatrix(forces.rows(), forces.cols());
        constexpr Index width = 8;
        for (Index first = 0; first < forces.cols(); first += width) {
            progress.report("Preparing the error estimate");
            const Index count = std::min(width, forces.cols() - first);
            auto some = forces.middleCols(first, count);
            some -= symmetricTimes(system.stiffness,
                                   combinations(basis->vectors, coordinates.middleCols(first, count)));
            responses.middleCols(first, count) = stiffness.solve(some);
        }
        gram = innerProducts(forces, responses);
    }
};

ErrorEstimator::ErrorEstimator(const System& system, const Factorisation& stiffness, const SharedBasis& basis,
                               Matrix forces, const std::vector<Sine>& sines, const ErrorEstimator* previous,
                               const Progress& progress) {
    for (const Sine& sine : sines) {
        progress.report("Preparing the error estimate");
        const Matrix response = harmonicResponse(system, stiffness, forces.col(sine.first), sine.second);
        const Matrix elastic = symmetricTimes(system.stiffness, response);
        sines_.push_back({sine, response.cwiseProduct(elastic).sum(), basis->project(elastic)});
    }
    if (previous != nullptr && previous->inertia_->basis == basis) {
        inertia_ = previous->inertia_;
    } else {
        Matrix inertia = -symmetricTimes(system.mass, basis->vectors);
        inertia_ = std::make_shared<Part>(system, stiffness, basis, inertia, progress);
    }
    const Part loads(system, stiffness, basis, forces, progress);
    const Matrix coupling = innerProducts(forces, inertia_->responses);
    along_ = sideBySide(loads.along, inertia_->along);
    gram_.resize(along_.cols(), along_.cols());
    gram_.topRows(coupling.rows()) = sideBySide(loads.gram, coupling);
    gram_.bottomRows(coupling.cols()) = sideBySide(coupling.transpose(), inertia_->gram);
}

Vector ErrorEstimator::frequencyErrors(const ReducedModel& model) const {
    const ModalForm& modes = model.modes;
    const Index size = model.size();
    const Index first = gram_.cols() - along_.rows();  // of the columns −M B
    const Matrix outside = gram_.block(first, first, size, size) * modes.shapes;
    const Matrix leftOut = along_.block(size, first, along_.rows() - size, size) * modes.shapes;
    const Vector residuals =
        outside.cwiseProduct(modes.shapes).colwise().sum() + leftOut.colwise().squaredNorm();
    // A mode's acceleration is k/m times its displacement, and its uᵀKu is k.
    return (modes.mass.array() > 0)
        .select(0.5 * residuals.array().max(0) * modes.stiffness.array() / modes.mass.array().square(), 0);
}

SquaredError ErrorEstimator::underSines(const ReducedModel& model) const {
    SquaredError sum;
    for (const auto& [sine, squaredNorm, projected] : sines_) {
        const double scale = model.patternScales[sine.first];
        const Matrix v = harmonicResponse(model.modes, model.loads.col(sine.first), sine.second);
        const double whole = scale * scale * squaredNorm;
        const double error =
            whole + v.cwiseProduct(model.stiffness() * v - 2 * scale * projected.topRows(model.size())).sum();
        constexpr double rounding = 1e-10;
        sum.add({.error = error > rounding * whole ? error / 2 : 0, .reference = whole / 2});
    }
    return sum;
}

Vector ErrorEstimator::residualFactors(const ReducedModel& model, const State& state,
                                       const Vector& amplitudes) {
    const Loading loading = model.loadingAt(state, amplitudes);
    Vector c = Vector::Zero(amplitudes.size() + std::ssize(model.attached) + model.size());
    c.head(amplitudes.size()) = loading.amplitudes.cwiseProduct(model.patternScales);
    c.segment(amplitudes.size(), loading.ofJoints.size()) = loading.ofJoints;
    c.tail(model.size()) = model.modes.solveInertia(model.unbalanced(loading));
    return c;
}

double ErrorEstimator::squaredResidual(const ReducedModel& model, const Vector& factors) const {
    const Index count = factors.size();
    assertThat(model.basis == inertia_->basis && count <= gram_.cols(),
               "an estimator is used with its own basis");
    // Most amplitudes of a moving load are zero, however long its path.
    if ((factors.array() == 0).count() > count / 4) {
        const std::vector<int> used =
            filtered(allIndices(static_cast<int>(count)), [&](int column) { return factors[column] != 0; });
        const Vector values = factors(used);
        return std::max(values.dot(gram_(used, used) * values), 0.0) +
               (along_.bottomRows(along_.rows() - model.size())(Eigen::placeholders::all, used) * values)
                   .squaredNorm();
    }
    const double outside = factors.dot(gram_.topLeftCorner(count, count) * factors);
    const double leftOut =
        (along_.bottomLeftCorner(along_.rows() - model.size(), count) * factors).squaredNorm();
    return std::max(outside, 0.0) + leftOut;
}

SquaredError ErrorEstimator::evaluate(const ReducedModel& model, const State& state,
                                      const Vector& amplitudes) const {
    double reference = model.stiffnessForm(state.position, state.supportMotion);
    // Supports can move a truss without straining it, and then only rounding is left.
    if (state.supportMotion.size() > 0) {
        reference += 1e-12 * model.stiffnessForm(state.position, {});
    }
    return {.error = squaredResidual(model, residualFactors(model, state, amplitudes)),
            .reference = reference};
}

}  // namespace sway
