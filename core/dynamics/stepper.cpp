#include "core/dynamics/stepper.h"

#include <array>

namespace sway {

std::unique_ptr<Stepper> makeStepper(Integrator integrator, const ReducedModel& model, double step) {
    constexpr std::array makers{makeExactStepper, makeNewmarkStepper, makeRk4Stepper, makeVerletStepper,
                                makeEulerStepper};
    return makers.at(static_cast<std::size_t>(integrator))(model, step);
}

Vector forceAt(const ReducedModel& model, const Excitation& excitation, double time) {
    return excitation.force(model.loads, time);
}

Vector missedForce(const ReducedModel& model, const Excitation& excitation, double time, double step) {
    return excitation.missedMean(time, step, &model.loads);
}

}  // namespace sway
