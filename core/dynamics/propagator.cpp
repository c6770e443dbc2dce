#include "core/dynamics/propagator.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>

namespace sway {
namespace {

/// exp(A) − I by scaling and squaring. Leaving out the identity keeps a slow rate beside a very fast one, as
/// in a heavily overdamped coordinate; and there is no separate formula to break down at critical damping.
Eigen::Matrix4d exponentialMinusIdentity(Eigen::Matrix4d a) {
    const int squarings = std::max(0, std::ilogb(a.cwiseAbs().sum()) + 3);
    a *= std::ldexp(1.0, -squarings);
    Eigen::Matrix4d x = Eigen::Matrix4d::Zero();
    for (int term = 13; term > 0; --term) {
        x = (a + a * x).eval() / term;
    }
    for (int i = 0; i < squarings; ++i) {
        x = (2 * x + x * x).eval();
    }
    return x;
}

}  // namespace

Propagator::Propagator(double mass, double damping, double stiffness, double step) {
    if (mass == 0) {
        // c ẋ + k x = g relaxes toward g / k at the rate k / c.
        const double rate = damping > 0 ? stiffness * step / damping : HUGE_VAL;
        const double relaxed = -std::expm1(-rate);
        position_ = {1 - relaxed, 0, relaxed / stiffness, (1 - relaxed / rate) / stiffness};
        const double remaining = damping > 0 ? std::exp(-rate) / damping : 0;
        velocity_ = {-stiffness * remaining, 0, remaining, relaxed / (stiffness * step)};
        return;
    }
    // y = (x, ẋ·h/s, g·h²/ms², Δg·h²/ms²) obeys dy/d(t/h) = A y, where s = max(1, ωh) keeps A balanced.
    const double omegaStepSquared = stiffness * step * step / mass;
    const double s = std::max(1.0, std::sqrt(omegaStepSquared));
    Eigen::Matrix4d a = Eigen::Matrix4d::Zero();
    a(0, 1) = s;
    a(1, 0) = -omegaStepSquared / s;
    a(1, 1) = -damping * step / mass;
    a(1, 2) = s;
    a(2, 3) = 1;
    const Eigen::Matrix4d e = Eigen::Matrix4d::Identity() + exponentialMinusIdentity(a);
    const double forceScale = step * step / (mass * s * s);
    const Row scales{1, step / s, forceScale, forceScale};
    for (int j = 0; j < 4; ++j) {
        position_[j] = e(0, j) * scales[j];
        velocity_[j] = e(1, j) * scales[j] / scales[1];
    }
}

}  // namespace sway
