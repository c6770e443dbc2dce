#include "tests/support/reference.h"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>

#include <numbers>

namespace sway::test {

Vector denseFrequencies(const SparseMatrix& stiffness, const SparseMatrix& mass) {
    const Eigen::GeneralizedSelfAdjointEigenSolver<Matrix> solver(Matrix(stiffness), Matrix(mass),
                                                                  Eigen::EigenvaluesOnly);
    return solver.eigenvalues().cwiseMax(0).cwiseSqrt() / (2 * std::numbers::pi);
}

Index denseNullity(const SparseMatrix& matrix) {
    Eigen::FullPivLU<Matrix> lu{Matrix(matrix)};
    return lu.setThreshold(1e-11).dimensionOfKernel();
}

Vector denseResponse(const Matrix& mass, const Matrix& damping, const Matrix& stiffness,
                     const std::function<Vector(double)>& force, double time, int steps) {
    const Index m = mass.rows();
    const Matrix inverse = Eigen::FullPivLU<Matrix>(mass).inverse();
    const auto rate = [&](double t, const Vector& y) {
        Vector result(2 * m);
        result << y.tail(m), inverse * (force(t) - damping * y.tail(m) - stiffness * y.head(m)).eval();
        return result;
    };
    const double h = time / steps;
    Vector y = Vector::Zero(2 * m);
    for (int step = 0; step < steps; ++step) {
        const double t = step * h;
        const Vector k1 = rate(t, y);
        const Vector k2 = rate(t + h / 2, y + h / 2 * k1);
        const Vector k3 = rate(t + h / 2, y + h / 2 * k2);
        y += h / 6 * (k1 + 2 * k2 + 2 * k3 + rate(t + h, y + h * k3));
    }
    return y.head(m);
}

}  // namespace sway::test
