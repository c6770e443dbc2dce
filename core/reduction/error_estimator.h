#pragma once

#include <memory>

#include "core/reduction/reduced_model.h"

namespace sway {

/// The two sums of a relative root-mean-square error.
struct SquaredError {
    double error = 0;
    double reference = 0;

    /// Adds `other`, after fading what is there by `memory`.
    void add(const SquaredError& other, double memory = 1) {
        error = memory * error + other.error;
        reference = memory * reference + other.reference;
    }
    /// 1 if the reference is zero and the error is not.
    [[nodiscard]] double relative() const {
        if (reference > 0) {
            return std::sqrt(error / reference);
        }
        return error > 0 ? 1 : 0;
    }
};

/// Estimates the error in the strain-energy norm as √(rᵀK⁻¹r / vᵀLv), from the residual
/// r = f − M B v̈ − C B v̇ − K B v. It is an estimate, not a bound: it does not see an error build up over
/// time.
///
/// The part of r that K B cannot balance is F c, with F = [P, −M B] and c = (a, v̈ + αv̇). So with F⊥, which is
/// F less its part along K B, and the Gram matrix G = F⊥ᵀK⁻¹F⊥, an evaluation costs nothing that grows with
/// the model. Removing that part before forming G keeps small errors from drowning in rounding. One estimator
/// serves every size of a basis. The forces of joints count among the loads.
class ErrorEstimator {
public:
    /// Takes over the solves for M B from `previous` if that has the same basis. Costs one solve for each
    /// vector and each load pattern. `patterns` are P without the model's patternScales.
    ErrorEstimator(const ReducedModel& model, const Matrix& patterns, const Factorisation& stiffness,
                   const ErrorEstimator* previous, const Progress& progress);

    /// `state` must be at a whole step, where the reduced equations hold for these load amplitudes.
    [[nodiscard]] SquaredError evaluate(const ReducedModel& model, const State& state,
                                        const Vector& amplitudes) const;

private:
    struct Part;

    std::shared_ptr<const Part> inertia_;
    Matrix gram_;  ///< G
    Matrix
        along_;  ///< the part of F along each K-orthonormal basis vector; those past the size are errors too
};

}  // namespace sway
