#pragma once

#include <memory>
#include <utility>

#include "core/linalg/matrix.h"

namespace sway {

/// The force f(x) with which a structure resists a small displacement x; a large one has a NonlinearForce.
/// The coordinates may be the nodes' or those of a basis. Steppers, energies, reactions and the error
/// estimate get the force of a state here. Damping in proportion to the stiffness enters as f(x + β ẋ).
class InternalForce {
public:
    virtual ~InternalForce() = default;

    [[nodiscard]] virtual Vector force(const Vector& displacement) const = 0;
    /// The work of f from 0 to the displacement.
    [[nodiscard]] virtual double energy(const Vector& displacement) const = 0;
    /// The symmetric matrix ∂f/∂x at x = 0. Modes, bases, norms and implicit steps are made from it.
    [[nodiscard]] virtual const SparseMatrix& tangent() const = 0;
};

/// f(x) = K x, which holds while displacements are small.
class LinearForce final : public InternalForce {
public:
    explicit LinearForce(std::shared_ptr<const SparseMatrix> stiffness) : stiffness_(std::move(stiffness)) {}

    [[nodiscard]] Vector force(const Vector& displacement) const override {
        return stiffness_->transpose() * displacement;  // By rows, it is a gather and not a scatter.
    }
    [[nodiscard]] double energy(const Vector& displacement) const override {
        return 0.5 * displacement.dot(force(displacement));
    }
    [[nodiscard]] const SparseMatrix& tangent() const override { return *stiffness_; }

private:
    std::shared_ptr<const SparseMatrix> stiffness_;
};

}  // namespace sway
