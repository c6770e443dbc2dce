#include "core/analysis/periods.h"

#include "core/analysis/projection.h"
#include "core/assembly/load_patterns.h"
#include "core/constraints/vibration.h"

namespace sway {

std::optional<double> lowestFrequency(const SharedStructure& structure, const SharedStructure& bare,
                                      const Progress& progress) {
    const auto lowestOf = [&](const Structure& truss) {
        const EigenOptions options{.count = truss.mechanismCount() + 1,
                                   .verify = false,
                                   .valuesOnly = truss.factor.has_value(),
                                   .tolerance = 1e-6};
        return firstPositive(lowestModes(truss, options, progress).values.cwiseSqrt() / (2 * pi));
    };
    try {
        return lowestOf(*bare);
    } catch (const MechanismError&) {
        if (structure->system->bracingScale == 0) {
            throw;
        }
        return lowestOf(*structure);
    }
}

double suddenLoadPeriod(const SharedStructure& structure, const Loads& loads) {
    const System& system = *structure->system;
    const Vector force = system.dofs.toUnknowns(meanForce(*system.assembly, loads)).stableNormalized();
    const Vector shape = force.isZero(0) || !structure->factor ? Vector::Zero(force.size())
                                                               : Vector(structure->factor->solve(force));
    const double inertia = shape.dot(system.mass * shape);
    return inertia > 0 ? 2 * pi * std::sqrt(inertia / shape.dot(force)) : HUGE_VAL;
}

std::optional<double> linkagePeriod(const SharedStructure& structure, const Scene& scene,
                                    const Loads& weights, bool trussVibrates, const Progress& progress) {
    const System& system = *structure->system;
    const auto model = GalerkinProjection().model(
        {.structure = structure,
         .basis = std::make_shared<Basis>(Basis{.vectors = Matrix(system.size(), 0)}),
         .loads = weights,
         .excitation =
             {*system.assembly, weights, {}, {prescribedMotions(scene, system), std::ssize(system.motions)}}},
        scene, progress);
    std::optional<double> period;
    try {
        const StaticState rest =
            staticStateOf(*model, model->excitation.meanAmplitudes(), model->excitation.motions(0));
        period = vibrationAbout(*model, rest, BasisSettings::largestSize).firstPeriod();
    } catch (const SolveError&) {
        period.reset();  // There is no equilibrium.
    }
    return period || scene.bodies.empty() || trussVibrates ? period
                                                           : 2 * pi / std::sqrt(model->coupling.rate);
}

std::optional<double> swingFrequency(const System& system, const Loads& loads) {
    const double force = system.dofs.toUnknowns(meanForce(*system.assembly, loads)).lpNorm<1>();
    const double inertia = system.assembly->totalMass * system.truss().bounds().size();
    return force > 0 && inertia > 0 ? std::optional(std::sqrt(force / inertia) / (2 * pi)) : std::nullopt;
}

}  // namespace sway
