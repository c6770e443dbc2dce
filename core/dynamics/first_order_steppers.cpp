// The textbook route: N v̈ + D v̇ + L v = g as 2n first-order equations for y = (v, w), with w = v̇,
//
//     v̇ = w,     N ẇ = g − D w − L v,
//
// under a general-purpose method. N = Q R is factored once, so an evaluation solves R ẇ = Qᵀ(g − D w − L v).

#include <optional>

#include "core/dynamics/stepper.h"

namespace sway {
namespace {

class FirstOrderSystem {
public:
    explicit FirstOrderSystem(const ReducedModel& model) : model_(&model), damping_(model.damping()) {
        if (model.hasModes()) {
            qr_ = factorQr(model.mass);
        } else {
            sparseMass_ =
                factorCombination(model, 1, 0, 0);  // Q would be dense, and as large as the model squared
        }
    }

    /// ẏ.
    [[nodiscard]] Vector rate(const Excitation& excitation, double time, const Vector& y) const {
        const Index n = model_->size();
        const Vector force =
            forceAt(*model_, excitation, time) - damping_ * y.tail(n) - model_->stiffness * y.head(n);
        Vector result(2 * n);
        result.head(n) = y.tail(n);
        if (sparseMass_) {
            result.tail(n) = sparseMass_->solve(force);
        } else {
            result.tail(n) = qr_.r.triangularView<Eigen::Upper>().solve((qr_.q.transpose() * force).eval());
        }
        return result;
    }

private:
    const ReducedModel* model_;
    SparseMatrix damping_;
    QrFactors qr_;
    std::optional<Factorisation> sparseMass_;
};

using Method = Vector (*)(const FirstOrderSystem&, const Excitation&, double t, double h, const Vector& y);

Vector eulerStep(const FirstOrderSystem& system, const Excitation& load, double t, double h,
                 const Vector& y) {
    return y + h * system.rate(load, t, y);
}

Vector rk4Step(const FirstOrderSystem& system, const Excitation& load, double t, double h, const Vector& y) {
    const Vector k1 = system.rate(load, t, y);
    const Vector k2 = system.rate(load, t + h / 2, y + h / 2 * k1);
    const Vector k3 = system.rate(load, t + h / 2, y + h / 2 * k2);
    const Vector k4 = system.rate(load, t + h, y + h * k3);
    return y + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
}

class FirstOrderStepper : public Stepper {
public:
    FirstOrderStepper(const ReducedModel& model, double step, Method method)
        : system_(model), step_(step), method_(method) {}

    void setState(const State& state, const Excitation& /*excitation*/, double /*time*/) override {
        y_ = sideBySide(state.position, state.velocity).reshaped();
    }
    void advance(const Excitation& excitation, double time) override {
        y_ = method_(system_, excitation, time, step_, y_);
    }
    [[nodiscard]] State state() const override { return {y_.head(y_.size() / 2), y_.tail(y_.size() / 2)}; }

private:
    FirstOrderSystem system_;
    double step_;
    Method method_;
    Vector y_;
};

}  // namespace

std::unique_ptr<Stepper> makeEulerStepper(const ReducedModel& model, double step) {
    return std::make_unique<FirstOrderStepper>(model, step, eulerStep);
}

std::unique_ptr<Stepper> makeRk4Stepper(const ReducedModel& model, double step) {
    return std::make_unique<FirstOrderStepper>(model, step, rk4Step);
}

}  // namespace sway
