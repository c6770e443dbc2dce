#include "core/playback/probe.h"

#include <algorithm>

#include "core/assembly/span_loads.h"

namespace sway {
namespace {

/// The probe's reading in each mode.
Vector modalOutputs(const Setup& setup, const Probe& probe) {
    const CoupledModel& model = *setup.dynamics.model;
    const Matrix& shapes = setup.vibration ? setup.vibration->coordinates : model.modes.shapes;
    Vector outputs(shapes.cols());
    for (Index mode = 0; mode < shapes.cols(); ++mode) {
        State state{shapes.col(mode)};
        for (int body = 0; body < std::ssize(setup.scene.bodies); ++body) {
            state.linkage.bodies.push_back(
                {model.linkage().translationIn(setup.vibration->moves.col(mode), body)});
        }
        outputs[mode] = probe.read(model, state);
    }
    return outputs;
}

}  // namespace

double Probe::read(const CoupledModel& model, const State& state) const {
    const Truss& truss = model.system->truss();
    if (!body.empty()) {
        for (std::size_t index = 0; index < state.linkage.bodies.size(); ++index) {
            if (model.linkage().bodies[index].name == body) {
                return unit.factor * state.linkage.bodies[index].displacement[axis];
            }
        }
        return 0;
    }
    if (!isBar && axis >= 3) {  // The axes from 3 on are those of a frame's rotations.
        return unit.factor * model.motionOf(truss.indexOf(number), state).rotation[axis - 3];
    }
    if (!isBar) {
        return unit.factor * model.displacementOf(truss.indexOf(number), state)[axis];
    }
    const std::optional<int> bar = truss.barNumbers().find(number, truss.barCount());
    return bar ? unit.factor * model.axialForceOf(*bar, state) : 0;
}

double Probe::readRate(const CoupledModel& model, const State& state) const {
    if (isBar && state.nonlinear) {  // Its force is not linear in the state.
        State now = state.strained();
        const double before = read(model, now);
        const double time = 1e-7 * model.system->truss().bounds().size() / (now.velocity.norm() + 1e-300);
        now.position += time * now.velocity;
        if (now.nonlinear) {
            now.nonlinear->grownPosition += time * now.nonlinear->grownVelocity;
        }
        return (read(model, now) - before) / time;
    }
    State rates = state.rates();
    for (const BodyState& moving : state.linkage.bodies) {
        rates.linkage.bodies.push_back({moving.velocity});
    }
    return read(model, rates);
}

AmplitudeSpectrum amplitudeSpectrum(const History::Samples& history, const Probe& probe) {
    Vector times(std::ssize(history));
    Vector values(times.size());
    for (Index i = 0; i < times.size(); ++i) {
        times[i] = history[i]->time;
        values[i] = probe.read(*history[i]->model, history[i]->state);
    }
    return amplitudeSpectrum(times, values);
}

FrequencyResponse frequencyResponse(const Setup& setup, const Probe& probe) {
    const CoupledModel& model = *setup.dynamics.model;
    const Vector naturals = setup.frequencies();
    const double low = 0.1 / setup.period;
    const double high =
        std::clamp(2 * (naturals.size() > 0 ? naturals.tail(1)[0] : 0), 100 * low, 1000 * low);
    Vector frequencies = Vector::LinSpaced(700, std::log(low), std::log(high)).array().exp();
    for (const double natural : naturals) {  // No sharp peak may fall between two samples.
        if (natural > low && natural < high && model.rayleigh.ratioAt(natural) > 0) {
            *std::ranges::lower_bound(frequencies, natural) = natural;
        }
    }
    const Vector output = modalOutputs(setup, probe);
    const Eigen::VectorXcd response = setup.vibration
                                          ? frequencyResponse(model, *setup.vibration, output, frequencies)
                                          : frequencyResponse(model, output, frequencies);
    const double sense = std::copysign(1.0, response[0].real());
    return {frequencies, response.cwiseAbs(), response.unaryExpr([&](const std::complex<double>& value) {
                const double lag = -std::arg(sense * value) / radians(1);
                return lag < -90 ? lag + 360 : lag;
            })};
}

std::vector<Vec3> trailOf(const History::Samples& history, int node, double since) {
    std::vector<Vec3> trail;
    for (const auto& sample : history) {
        const CoupledModel& model = *sample->model;
        if (sample->time >= since &&
            model.system->truss().hasRowsOf(history.back()->model->system->truss()) &&
            node < model.system->truss().nodeCount()) {
            trail.push_back(model.displacementOf(node, sample->state));
        }
    }
    return trail;
}

Vector rootMeanSquares(const History::Samples& samples, Index size) {
    Vector squares = Vector::Zero(size);
    double count = 0;
    for (const auto& sample : samples) {
        if (sample->state.position.size() == size) {
            squares += sample->state.position.cwiseAbs2();
            ++count;
        }
    }
    return (squares / std::max(count, 1.0)).cwiseSqrt();
}

MemberResults membersIn(const Setup& setup, const Simulation& run) {
    const Assembly& assembly = *run.model().system->assembly;
    const State state = run.state();
    MemberResults results(
        assembly.elements, run.model().displacements(state),
        spanLoadsAt(assembly, loadsOf(setup.scene), run.excitation().patternsOfLoads(),
                    run.excitation().amplitudes(run.time()), run.excitation().axlesAt(run.time())),
        run.model().lawOf(state));
    if (&state.strained() != &state) {
        results.takeForcesFrom(run.model().displacements(state.strained()));
    }
    return results;
}

BarForce barForceIn(const Setup& setup, const Snapshot& snapshot, int bar) {
    const double force =
        snapshot.state ? setup.dynamics.model->axialForceOf(bar, *snapshot.state) : snapshot.axialForces[bar];
    return {force, setup.structure->system->assembly->elements.stress(bar, force)};
}

}  // namespace sway
