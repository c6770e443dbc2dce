#include <algorithm>
#include <utility>

#include "core/assembly/load_patterns.h"
#include "core/assembly/wind.h"
#include "core/reduction/basis.h"

namespace sway {
namespace {

/// The forces whose static shapes join the basis in round `round`, the most important first.
Matrix forcesOfRound(const BasisRequest& request, int round) {
    const Assembly& assembly = *request.system->assembly;
    Matrix forces(assembly.mass.rows(), 0);
    for (Load load : request.loads) {
        auto* wind = std::get_if<WindLoad>(&load.kind);
        if (!load.isWind() && round == 0) {
            forces = sideBySide(forces, meanPattern(assembly, load));
        } else if (load.isWind() && (round == 0 || (wind != nullptr && round == 1))) {
            // Drag is not linear in the direction, but four directions span the others well.
            for (const double direction : {0.0, 90.0}) {
                *load.windDirection() = direction + 45 * round;
                forces = sideBySide(forces, meanPattern(assembly, load));
            }
        } else if (wind != nullptr && round < 12) {
            // The first two rounds hold the gusts that are the same at every height.
            for (const double direction : {0.0, 90.0}) {
                wind->direction = direction;
                forces = sideBySide(forces, gustShapes(assembly, *wind, round - 1).col(0));
            }
        }
    }
    return request.system->dofs.toUnknowns(forces);
}

/// Static shapes of the loads, for a wind from any side, in turn with the lowest modes. The static shapes
/// make the mean response and the bar forces right; the modes, the resonances.
Basis autoVectors(const BasisRequest& request) {
    constexpr Index modesPerRound = 3;
    Matrix forces(request.system->size(), 0);
    std::vector<Index> starts{0};  // of each round's forces
    for (int round = 0; forces.cols() + modesPerRound * round < request.size; ++round) {
        request.progress.report("Solving for the loads' static shapes");
        forces = sideBySide(forces, forcesOfRound(request, round));
        starts.push_back(forces.cols());
    }
    const Index rounds = std::ssize(starts) - 1;
    const Matrix shapes = request.stiffness->solve(std::exchange(forces, {}));
    // A vector need not be a mode exactly, and the frequencies in the basis are right to the tolerance's
    // square.
    const Matrix modes =
        request.lowestModes({.count = modesPerRound * rounds, .verify = false, .tolerance = 1e-6}).vectors;

    OrthonormalSet set(request.system->size(), {.limit = request.size, .dropTolerance = 1e-8});
    set.reserve(request.size);
    for (Index round = 0; round < rounds; ++round) {
        request.progress.report("Building the basis");
        const Index first = std::min(modesPerRound * round, modes.cols());
        set.add(sideBySide(shapes.middleCols(starts[round], starts[round + 1] - starts[round]),
                           modes.middleCols(first, std::min(modesPerRound, modes.cols() - first))));
    }
    continueKrylov(request, set, 0);
    return {.vectors = set.vectors()};
}

}  // namespace

BasisMethod autoBasis() {
    return {.vectors = autoVectors,
            .needsStableTruss = true,
            .loadUse = BasisMethod::LoadUse::AnyWindDirection,
            .isSlow = true};
}

}  // namespace sway
