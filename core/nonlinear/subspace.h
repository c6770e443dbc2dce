#pragma once

#include <optional>

#include "core/nonlinear/deformation.h"

namespace sway {

/// The coordinates x of a nonlinear run, with q = V x. In a full model V is the identity. In a reduced one it
/// is the model's basis, and then the vectors that the run adds. The model must outlive it.
class Subspace {
public:
    /// With the vectors that were added to the basis beforehand, a run adds no more than this.
    static constexpr Index mostAdded = 50;

    using Vectors = std::vector<std::shared_ptr<const Vector>>;

    Subspace(const CoupledModel& model, const Vectors& grown);

    [[nodiscard]] bool isFull() const { return model_->basis->isIdentity(); }
    [[nodiscard]] Index size() const { return model_->size() + std::ssize(grown_); }
    [[nodiscard]] const Vectors& grown() const { return grown_; }

    [[nodiscard]] Vector expand(const Vector& coordinates) const;
    [[nodiscard]] Vector project(const Vector& force) const;
    [[nodiscard]] Vector load(const Vector& amplitudes) const;
    [[nodiscard]] Vector massTimes(const Vector& rates) const;

    /// M⁻¹f, without any part that is massless.
    [[nodiscard]] Vector acceleration(const Vector& force) const;

    /// The map to the linkage's interface coordinates.
    [[nodiscard]] const SparseMatrix& toInterface() const { return toInterface_; }

    /// Takes a tangent in the unknowns.
    void setTangent(const SparseMatrix& tangent);

    /// Takes `factor` times that of the rest state, which is at hand.
    void setTangentOfRest(double factor);

    /// Factorises the tangent + massFactor · M + shift · S. Returns whether that is positive.
    bool factor(double massFactor, double shift);

    /// See RepeatedFactor::failedRow(). It is for a full model.
    [[nodiscard]] Index failedUnknown() const { return sparseFactor_.failedRow(); }

    [[nodiscard]] Matrix solve(const Matrix& forces) const;

    /// Adds what is new in a vector of unknowns, and returns false if that is nothing or if there is no room.
    /// A tangent must be set again.
    bool grow(Vector vector);

private:
    void append(std::shared_ptr<const Vector> vector);

    const CoupledModel* model_;
    Vectors grown_;
    SparseMatrix unknownsToInterface_;
    SparseMatrix toInterface_;

    // A full model has these.
    SparseMatrix sparseTangent_;
    SparseMatrix bracing_;  ///< The system's, with room for every diagonal entry.
    RepeatedFactor sparseFactor_;
    RepeatedFactor massFactor_;

    // A reduced one has these.
    Matrix grownVectors_;
    Matrix loads_;
    Matrix mass_;
    Matrix inverseMass_;
    Matrix restTangent_;
    Matrix tangent_;
    Cholesky factor_;
};

}  // namespace sway
