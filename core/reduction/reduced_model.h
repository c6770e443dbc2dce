#pragma once

#include <memory>

#include "core/assembly/excitation.h"
#include "core/reduction/basis.h"

namespace sway {

/// C = αM + βK.
struct Rayleigh {
    double alpha = 0;  ///< 1/s
    double beta = 0;   ///< s

    /// The damping ratio is `ratio` at `frequency` (Hz) and at ten times it, and a little less between.
    static Rayleigh fromRatio(double ratio, double frequency);
};

/// Coordinates in a basis, and their rates.
struct State {
    Vector position;
    Vector velocity;
};

/// N v̈ + D v̇ + L v = g(t) with u = B v, for the first size() vectors of a basis.
struct ReducedModel {
    std::shared_ptr<const System> system;
    std::shared_ptr<const Basis> basis;
    Matrix mass;       ///< N = BᵀMB
    Matrix stiffness;  ///< L = BᵀKB
    Rayleigh rayleigh;
    Matrix loads;  ///< BᵀP, so that g(t) = loads · a(t)
    Excitation excitation;
    ModalForm modes;  ///< of L and N

    [[nodiscard]] Index size() const { return mass.rows(); }
    [[nodiscard]] ConstMatrixRef vectors() const { return basis->vectors.leftCols(size()); }
    /// D = BᵀCB.
    [[nodiscard]] Matrix damping() const { return rayleigh.alpha * mass + rayleigh.beta * stiffness; }
    /// T B v, with dN rows.
    [[nodiscard]] Vector toNodes(const Vector& coordinates) const;
    /// The d rows of T B that give one node's displacement.
    [[nodiscard]] Matrix rowsOf(int node) const;
    /// Kinetic plus elastic.
    [[nodiscard]] double energy(const State& state) const;
    /// The state nearest to the given nodal motion: in strain energy for the displacement (in mass for a
    /// mechanism), in kinetic energy for the velocity. Neither energy grows. Projecting the displacement
    /// in mass instead would kink the truss next to a new support.
    [[nodiscard]] State project(const Vector& nodalDisplacement, const Vector& nodalVelocity) const;
};

/// Fills in N, L and their modes from the first `size` vectors of the basis. `projectedLoads` is BᵀP for
/// all of the basis.
ReducedModel reduce(std::shared_ptr<const System> system, std::shared_ptr<const Basis> basis, Index size,
                    const Matrix& projectedLoads);

}  // namespace sway
