#pragma once

#include <deque>
#include <memory>

#include "core/dynamics/simulation.h"

namespace sway {

/// Where the energy has come from and gone. kinetic + elastic + dissipated + broken + integrator = work +
/// edits.
struct EnergyBalance {
    double kinetic = 0;
    double elastic = 0;
    double work = 0;  ///< That of the loads and the prescribed motions, plus the energy at the start.
    double dissipated = 0;
    double edits = 0;       ///< The energy gained or lost when the model or the state was changed.
    double broken = 0;      ///< It was in members when they broke.
    double integrator = 0;  ///< The integrator of a nonlinear run has taken it.

    /// What a linear integrator has gained or lost, and the error of the sums themselves, which is of order
    /// h².
    [[nodiscard]] double imbalance() const {
        return kinetic + elastic + dissipated + broken + integrator - work - edits;
    }
};

/// The recent past of a run, in reduced coordinates, so that any node can be probed after the fact. It also
/// sums the energy balance by the midpoint rule: a step adds the work ḡ · Δv and the dissipation Δv · D Δv /
/// h.
class History {
public:
    static constexpr std::size_t mostSamples = 2048;
    /// The limit counts the states, and the bases that only they keep alive.
    static constexpr std::size_t mostBytes = 256U << 20U;

    struct Sample {
        double time = 0;
        std::shared_ptr<const CoupledModel> model;
        State state;
        EnergyBalance energy;
    };
    /// Copies are cheap, and safe to read on any thread.
    using Samples = std::deque<std::shared_ptr<const Sample>>;

    /// Call at the start, and whenever the simulation's model or state has been replaced. Samples are at
    /// least `spacing` apart.
    void begin(const Simulation& simulation, double spacing);
    /// Call after each whole step. Returns whether it kept a sample.
    bool addStep(const Simulation& simulation);

    /// The same for the part of a step since the last whole one. Call begin() before the next.
    bool addPart(const Simulation& simulation);

    /// Forgets all after `sample`, which is one of its own. Call begin() next.
    void rewindTo(const Sample& sample);

    /// Keeps only the instant of the last begin(). The energies go on adding up.
    void forgetThePast();

    [[nodiscard]] const Samples& samples() const { return samples_; }
    [[nodiscard]] const EnergyBalance& energy() const { return last_.energy; }
    /// The energies at the simulation's own time, which may lie past the last whole step.
    [[nodiscard]] EnergyBalance energyNow(const Simulation& simulation) const;

private:
    [[nodiscard]] bool isDue() const { return last_.time - samples_.back()->time >= spacing_; }
    void addLinearSums(const Simulation& simulation, const State& state);
    void keepLast();

    Samples samples_;
    Sample last_;
    bool lagging_ = false;  ///< last_ has the last step's time and energies, but not its state.
    Vector lastForce_;
    double spacing_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace sway
