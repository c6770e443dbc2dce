#pragma once

#include "core/linalg/matrix.h"

// Eigen's dense decompositions are slow to compile, so each is instantiated once, behind these functions.

namespace sway {

struct Eigenpairs {
    Vector values;   ///< ascending
    Matrix vectors;  ///< one column for each value
};

/// Of a symmetric matrix.
Eigenpairs symmetricEigenpairs(const Matrix& a);

struct LeftSingularPairs {
    Vector values;  ///< descending
    Matrix vectors;
};

LeftSingularPairs leftSingularPairs(Matrix a);

struct QrFactors {
    Matrix q;
    Matrix r;
};

/// Of a square matrix, by Householder reflections.
QrFactors factorQr(const Matrix& a);

/// R⁻¹, where A = R Rᵀ is positive definite and R lower triangular.
Matrix inverseCholeskyFactor(const Matrix& a);

/// Shapes Φ that make a small stiffness and mass diagonal together, from the lowest frequency up.
struct ModalForm {
    Matrix shapes;
    Matrix inverse;    ///< Φ⁻¹, from a vector to its modal coordinates
    Vector mass;       ///< diag(ΦᵀNΦ); exactly zero for a massless coordinate
    Vector stiffness;  ///< diag(ΦᵀLΦ); exactly zero for a mechanism

    [[nodiscard]] Index size() const { return mass.size(); }
    /// In Hz, of the coordinates that have mass.
    [[nodiscard]] Vector frequencies() const;
    /// L⁻¹ g, without any part along a mechanism.
    [[nodiscard]] Vector solveStatic(const Vector& force) const;
    /// N⁻¹ g, without any part that is massless.
    [[nodiscard]] Vector solveInertia(const Vector& force) const;
};

/// Diagonalises N against L + σN, so that either may be singular. A shape φ with φᵀLφ < φᵀ(noise)φ is a
/// mechanism; pass an empty `noise` if L is known to be regular. Throws SolveError if some shape has
/// neither mass nor stiffness.
ModalForm diagonalise(const Matrix& stiffness, const Matrix& mass, const Matrix& noise = {});

/// A = R Rᵀ of a small dense matrix.
class Cholesky {
public:
    /// Whether `a` is positive definite; only then may solve() be called.
    bool factor(const Matrix& a);
    [[nodiscard]] Vector solve(const Vector& b) const;
    [[nodiscard]] Matrix solveAll(const Matrix& b) const;

private:
    Matrix lower_;
};

}  // namespace sway
