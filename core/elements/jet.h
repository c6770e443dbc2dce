#pragma once

#include <Eigen/Core>

#include <cmath>

#include "core/model/vec3.h"

namespace sway {

/// A number with its derivatives by N variables, for forward automatic differentiation. With `Order` 1 it has
/// the gradient, and with 2 the Hessian too.
template <int N, int Order>
struct Jet {
    static constexpr int hessianSize = Order == 2 ? N : 0;
    using Gradient = Eigen::Matrix<double, N, 1>;
    using Hessian = Eigen::Matrix<double, hessianSize, hessianSize>;

    double value = 0;
    Gradient gradient = Gradient::Zero();
    Hessian hessian = Hessian::Zero();

    /// The function that has this value and these two derivatives here, applied to the jet.
    [[nodiscard]] Jet chained(double result, double first, double second) const {
        Jet chain{result, first * gradient, first * hessian};
        if constexpr (Order == 2) {
            chain.hessian += (second * gradient).lazyProduct(gradient.transpose());
        }
        return chain;
    }

    friend Jet operator+(const Jet& a, const Jet& b) {
        return {a.value + b.value, a.gradient + b.gradient, a.hessian + b.hessian};
    }

    friend Jet operator-(const Jet& a, const Jet& b) {
        return {a.value - b.value, a.gradient - b.gradient, a.hessian - b.hessian};
    }

    friend Jet operator+(double a, const Jet& b) { return {a + b.value, b.gradient, b.hessian}; }
    friend Jet operator*(double a, const Jet& b) { return {a * b.value, a * b.gradient, a * b.hessian}; }

    friend Jet operator*(const Jet& a, const Jet& b) {
        Jet product{a.value * b.value, a.value * b.gradient + b.value * a.gradient,
                    a.value * b.hessian + b.value * a.hessian};
        if constexpr (Order == 2) {
            product.hessian += a.gradient.lazyProduct(b.gradient.transpose()) +
                               b.gradient.lazyProduct(a.gradient.transpose());
        }
        return product;
    }

    friend Jet operator/(const Jet& a, const Jet& b) {
        const double inverse = 1 / b.value;
        return a * b.chained(inverse, -inverse * inverse, 2 * inverse * inverse * inverse);
    }

    friend Jet sqrt(const Jet& a) {
        const double root = std::sqrt(a.value);
        return a.chained(root, 0.5 / root, -0.25 / (root * a.value));
    }

    friend Jet sin(const Jet& a) {
        return a.chained(std::sin(a.value), std::cos(a.value), -std::sin(a.value));
    }
    friend Jet cos(const Jet& a) {
        return a.chained(std::cos(a.value), -std::sin(a.value), -std::cos(a.value));
    }

    friend Jet asin(const Jet& a) {
        const double slope = 1 / std::sqrt(1 - a.value * a.value);
        return a.chained(std::asin(a.value), slope, a.value * slope * slope * slope);
    }

    /// In axes turned to the present angle, the change of the angle is the ratio of the coordinates, to
    /// second order.
    friend Jet atan2(const Jet& y, const Jet& x) {
        Jet angle = (x.value * y - y.value * x) / (x.value * x + y.value * y);
        angle.value = std::atan2(y.value, x.value);
        return angle;
    }
};

/// A vector of three plain numbers, or of three jets.
template <class Number>
struct Triple {
    Number x{}, y{}, z{};

    Number& operator[](int axis) { return axis == 0 ? x : (axis == 1 ? y : z); }
    static Triple of(const Vec3& v) { return {Number{v[0]}, Number{v[1]}, Number{v[2]}}; }
    friend Triple operator+(const Triple& a, const Triple& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Triple operator-(const Triple& a, const Triple& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Triple operator*(const Number& a, const Triple& b) { return {a * b.x, a * b.y, a * b.z}; }
    friend Number dot(const Triple& a, const Triple& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

    friend Triple cross(const Triple& a, const Triple& b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
};

}  // namespace sway
