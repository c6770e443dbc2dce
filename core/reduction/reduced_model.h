#pragma once

#include <functional>
#include <memory>

#include "core/assembly/excitation.h"
#include "core/reduction/basis.h"
#include "core/reduction/state.h"

namespace sway {

/// The Galerkin projection of M ü + C u̇ + K u = P a(t) onto the first size() vectors B of a basis:
///
///     N v̈ + α N v̇ + f(v + β v̇) = g(t),     u = T B v + U s,     N = BᵀMB,     g = BᵀP a.
///
/// The internal force f has the tangent L = BᵀKB, so the damping matrix is D = αN + βL. N and L are positive
/// semidefinite, and either may be singular: a coordinate may have no mass, or be a mechanism.
///
/// The full model is the case B = I, which is why N and L are sparse matrices: one integrator serves both. A
/// large full model has no modes, and its functions use sparse factorisations in their place.
///
/// Under nonlinear geometry, all of this describes small motions about System::rest. Only the functions that
/// take a State know of large ones.
class ReducedModel {
public:
    struct Parts {
        std::shared_ptr<const System> system;
        std::shared_ptr<const Factorisation> stiffnessFactor;  ///< That of K; null if K is singular.
        SharedBasis basis;
        Index requestedSize = 0;  ///< It does not count the static shapes that were added to the basis.
        std::shared_ptr<const InternalForce> internalForce;  ///< Its size is the model's.
        Rayleigh rayleigh;
        Matrix loads;  ///< BᵀP, for all of the basis.
        Vector patternScales;
        double windForce = 0;
        Excitation excitation;
        std::vector<Index> attached;
        /// P without its scales; only a reduced nonlinear model needs it.
        std::shared_ptr<const Matrix> patterns;
        Enrichment enrichment = Enrichment::Growing;
    };
    /// Throws SolveError if some shape has neither mass nor stiffness.
    explicit ReducedModel(Parts parts);

    const std::shared_ptr<const System> system;
    const SharedBasis basis;
    const Index requestedSize;
    const std::shared_ptr<const InternalForce> internalForce;
    const SparseMatrix mass;  ///< N
    const ModalForm modes;    ///< Those of L and N; empty unless hasModes().
    const Rayleigh rayleigh;
    const Matrix loads;          ///< BᵀP, so that g(t) = loads · a(t).
    const Vector patternScales;  ///< See UnitLoads.
    const double windForce;      ///< The norm of the first wind's mean force; 0 without a wind.
    const Excitation excitation;
    const std::vector<Index> attached;  ///< Joints or the mouse can act on these unknowns, which ascend.
    const SparseMatrix attachedRows;    ///< Their rows of B.
    const Enrichment enrichment;

    [[nodiscard]] Index size() const { return mass.rows(); }
    /// The size that was asked for, or as much of it as there is, without the added static shapes.
    [[nodiscard]] Index ownSize() const { return std::min(size(), requestedSize); }
    [[nodiscard]] bool hasModes() const { return basis->sparseSize == 0; }
    [[nodiscard]] bool isNonlinear() const { return system->nonlinearForce != nullptr; }

    /// Whether the basis leaves nothing out.
    [[nodiscard]] bool isComplete() const { return size() == system->size(); }
    /// Whether some motion in the basis meets no resistance.
    [[nodiscard]] bool hasMechanism() const;
    [[nodiscard]] bool hasMasslessCoordinate() const;
    /// B, which a model without modes does not store.
    [[nodiscard]] ConstMatrixRef vectors() const { return basis->vectors.leftCols(modes.size()); }
    [[nodiscard]] const SparseMatrix& stiffness() const { return internalForce->tangent(); }
    [[nodiscard]] SparseMatrix damping() const { return rayleigh.alpha * mass + rayleigh.beta * stiffness(); }

    /// The nodal displacement T B v.
    [[nodiscard]] Vector toNodes(const Vector& coordinates) const {
        return system->dofs.toNodes(basis->expand(coordinates));
    }
    /// The nodal displacement T B v + U s.
    [[nodiscard]] Vector displacements(const State& state) const;
    /// How the members' forces follow from the displacements of `state`.
    [[nodiscard]] MemberLaw lawOf(const State& state) const;

    /// The force of each member.
    [[nodiscard]] Vector axialForces(const State& state) const {
        return system->assembly->elements.axialForces(displacements(state.strained()), lawOf(state));
    }

    /// The load P a on the unknowns of a nonlinear model.
    [[nodiscard]] Vector loadOnUnknowns(const Vector& amplitudes) const {
        return patterns_ ? Vector(*patterns_ * patternScales.cwiseProduct(amplitudes))
                         : Vector(loads * amplitudes);
    }

    /// The row that `loads` would have for a further vector of a reduced nonlinear model.
    [[nodiscard]] Vector loadsAlong(const Vector& vector) const {
        return patternScales.cwiseProduct(innerProducts(*patterns_, vector).col(0));
    }

    /// K⁻¹f in the unknowns. K must be regular.
    [[nodiscard]] Vector solveInFull(const Vector& force) const { return stiffnessFactor_->solve(force); }
    [[nodiscard]] bool canSolveInFull() const { return stiffnessFactor_ != nullptr; }

    /// The state of a nonlinear model that has these unknowns and rates. What a basis cannot hold of the
    /// displacement becomes its first grown vector, unless it is to stay as it is.
    [[nodiscard]] State stateWith(const Vector& unknowns, const Vector& rates) const;

    // These three cost nothing that grows with the model.
    [[nodiscard]] NodeMotion motionOf(int node, const State& state) const;
    [[nodiscard]] Vec3 displacementOf(int node, const State& state) const;
    [[nodiscard]] double axialForceOf(int bar, const State& state) const;

    /// The force g − α N v̇ − f(v + β v̇), which equals N v̈.
    [[nodiscard]] Vector netForce(const Vector& load, const Vector& position, const Vector& velocity) const;
    /// What acts in `state`, if the loads have these amplitudes.
    [[nodiscard]] Loading loadingAt(const State& state, const Vector& amplitudes) const;
    /// The force N (v̈ + αv̇) that a loading leaves to the mass.
    [[nodiscard]] Vector unbalanced(const Loading& loading) const;

    // The energies include the bodies and the joints' springs.
    [[nodiscard]] double kineticEnergy(const State& state) const;
    [[nodiscard]] double elasticEnergy(const State& state) const;
    [[nodiscard]] double energy(const State& state) const {
        return kineticEnergy(state) + elasticEnergy(state);
    }
    /// The squared norms uᵀKu and uᵀMu of u = T B v + U s.
    [[nodiscard]] double stiffnessForm(const Vector& coordinates, const Vector& supportMotion) const;
    [[nodiscard]] double massForm(const Vector& coordinates, const Vector& supportMotion) const;
    /// The work of the moving supports on the truss between two states, `time` apart, by the midpoint rule.
    [[nodiscard]] double supportWork(const State& from, const State& to, double time) const;

    /// L⁻¹g, without any part along a mechanism. It is zero for a model without modes that has one.
    [[nodiscard]] Vector solveStatic(const Vector& force) const;
    /// L⁻¹G for many forces at once. The model must have no mechanism.
    [[nodiscard]] Matrix solveStatics(const Matrix& forces) const;
    /// Factors massFactor · N + dampingFactor · D + stiffnessFactor · L. Throws SolveError if that is
    /// singular.
    [[nodiscard]] Factorisation factorise(double massFactor, double dampingFactor,
                                          double stiffnessFactor) const;
    /// A function that solves N x = g. Every coordinate must have mass.
    [[nodiscard]] std::function<Vector(const Vector&)> massSolver() const;
    /// The part of a force that accelerates something: none of it can act on a massless coordinate.
    [[nodiscard]] Vector inertialPart(const Vector& force) const;
    /// The circular frequencies that decide the stability of an explicit step: all, or at least the highest.
    [[nodiscard]] Vector criticalOmegas() const;

    /// The state nearest to the given nodal motion: in strain energy for the displacement (in mass for a
    /// mechanism), in kinetic energy for the velocity. Neither energy grows. Projecting the displacement
    /// in mass instead would kink the truss next to a new support.
    [[nodiscard]] State project(const Vector& nodalDisplacement, const Vector& nodalVelocity) const;
    /// The same for a state in another size of this basis, at a cost that does not grow with the model.
    [[nodiscard]] State resized(const State& other) const;

private:
    enum Form : std::uint8_t { Stiffness, Mass };
    /// The matrices UᵀKU or UᵀMU, and −BᵀKU or −BᵀMU, which are the last load patterns.
    [[nodiscard]] ConstMatrixRef ofSupports(Form form) const;
    [[nodiscard]] ConstMatrixRef supportLoads(Form form) const;
    /// What the moving supports add to the form of v alone: sᵀUᵀAUs + 2 vᵀBᵀAUs, with A = K or M.
    [[nodiscard]] double supportTerms(Form form, const Vector& coordinates,
                                      const Vector& supportMotion) const;

    /// One of the unknowns in a state.
    [[nodiscard]] double unknownIn(const State& state, Index unknown) const;

    std::shared_ptr<const Factorisation> stiffnessFactor_;
    std::shared_ptr<const Matrix> patterns_;
    Matrix supportForms_;
};

/// The force L v in the first `size` of the basis's own vectors and all that were added to it.
std::shared_ptr<const InternalForce> linearForceIn(const std::shared_ptr<const System>& system,
                                                   const Basis& basis, Index size);

}  // namespace sway
