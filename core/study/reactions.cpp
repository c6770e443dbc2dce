#include "core/study/reactions.h"

#include "core/assembly/load_patterns.h"
#include "core/dynamics/stepper.h"
#include "core/model/defaults.h"
#include "core/study/statics.h"

namespace sway {

Vector ReactionMeter::read(const std::shared_ptr<const Setup>& setup, const Simulation& simulation) {
    const ReducedModel& model = simulation.model();
    const Assembly& assembly = *model.system->assembly;
    if (setup != setup_) {
        setup_ = setup;
        patterns_ = loadPatterns(assembly, loadsOf(setup->scene));
        mass_.reset();
        if (!model.hasModes() && materialOf(setup->scene).massMatrix == MassMatrix::Consistent) {
            mass_ = factorCombination(model, 1, 0,
                                      1e-12 * setup->period * setup->period);  // regular without mass too
        }
    }
    Vector amplitudes;
    simulation.excitation().amplitudes(simulation.time(), amplitudes);
    const State state = simulation.state();
    const Vector strained = state.position + model.rayleigh.beta * state.velocity;
    const Vector unbalanced = model.loads * amplitudes - model.stiffness * strained;
    Vector inertial = Vector::Zero(model.size());  // v̈ + α v̇
    if (model.hasModes()) {
        inertial = model.modes.solveInertia(unbalanced);
    } else if (mass_) {
        inertial = mass_->solve(unbalanced);
    }
    return reactions(*model.system, model.toNodes(strained),
                     patterns_ * amplitudes - assembly.mass * model.toNodes(inertial));
}

}  // namespace sway
