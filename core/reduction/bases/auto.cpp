#include <algorithm>
#include <numbers>
#include <utility>

#include "core/assembly/load_patterns.h"
#include "core/assembly/wind.h"
#include "core/reduction/basis.h"
#include "core/reduction/harmonic_response.h"

namespace sway {
namespace {

constexpr Index modesPerRound = 3;
constexpr Index harmonicsPerRound = 2;
constexpr int windRounds = 12;

/// The forces of winds whose static shapes join the basis in round `round`, the most important first.
Matrix windForcesOfRound(const BasisRequest& request, int round) {
    const Assembly& assembly = *request.system->assembly;
    Matrix forces(assembly.layout().size(), 0);
    for (Load load : request.loads) {
        const WindLoad* wind = load.turbulentWind();
        if (load.isWind() && (round == 0 || (wind != nullptr && round == 1))) {
            // Drag is not linear in the direction, but four directions span the others well.
            for (const double direction : {0.0, 90.0}) {
                *load.windDirection() = direction + 45 * round;
                forces = sideBySide(forces, meanPattern(assembly, load));
            }
        } else if (wind != nullptr && round < windRounds) {
            // The first two rounds hold the gusts that are the same at every height.
            for (const double direction : {0.0, 90.0}) {
                *load.windDirection() = direction;
                forces = sideBySide(forces, gustShapes(assembly, *wind, round - 1).col(0));
            }
        }
    }
    return request.system->dofs.toUnknowns(forces);
}

/// The forces of the other loads, and the inertia of the truss as it follows each moving support.
Matrix fixedForces(const BasisRequest& request) {
    const System& system = *request.system;
    Matrix forces(system.assembly->layout().size(), 0);
    for (const Load& load : request.loads) {
        if (!load.isWind() && forces.cols() < request.size) {
            forces = sideBySide(forces, meanPattern(*system.assembly, load));
            forces = sideBySide(forces, passingForces(*system.assembly, load));
        }
    }
    forces = system.dofs.toUnknowns(forces);
    if (const Index moving = std::ssize(system.motions); moving > 0) {
        const Matrix patterns = system.dofs.toUnknowns(system.motionPatterns());
        const Matrix following = request.stiffness->solve(patterns.leftCols(moving));
        forces = sideBySide(forces, system.mass * following - patterns.rightCols(moving));
    }
    return forces;
}

/// A force in the unknowns, and a frequency in Hz at which it acts.
using Drive = std::pair<Vector, double>;

std::vector<Drive> drivesOf(const BasisRequest& request) {
    const System& system = *request.system;
    std::vector<Drive> drives;
    for (Load load : request.loads) {
        for (const double frequency : drivingFrequencies(load.signal)) {
            double* direction = load.windDirection();
            for (int turn = 0; turn < (direction != nullptr ? 2 : 1) && std::ssize(drives) < request.size;
                 ++turn) {
                if (direction != nullptr) {
                    *direction = 90 * turn;
                }
                drives.emplace_back(system.dofs.toUnknowns(meanPattern(*system.assembly, load)), frequency);
            }
        }
    }
    const Index moving = std::ssize(system.motions);
    for (Index motion = 0; motion < moving; ++motion) {
        for (const double frequency : drivingFrequencies(system.motions[motion])) {
            const Matrix patterns = system.dofs.toUnknowns(system.motionPatterns());
            drives.emplace_back(
                patterns.col(motion) - std::pow(2 * pi * frequency, 2) * patterns.col(moving + motion),
                frequency);
        }
    }
    return drives;
}

void addHarmonicResponse(const BasisRequest& request, const Drive& drive, OrthonormalSet& set) {
    const auto& [force, frequency] = drive;
    const double growth = 1e-3 * frequency;  // It keeps an undamped resonance finite.
    set.add(
        harmonicResponse(*request.system, *request.stiffness, force, {frequency, growth, request.damping}));
}

/// Each round adds static shapes of the loads, responses at the loads' own frequencies, and the next lowest
/// modes. The static shapes make the mean response and the bar forces right, and the rest the resonances.
///
/// A wind has shapes for every side and for smooth gusts. Any other load goes on from its one shape with Ritz
/// vectors, K⁻¹M x, which reach the modes that it excites however many others lie below them.
Basis vectorsInRounds(const BasisRequest& request) {
    const System& system = *request.system;
    const std::vector<Drive> drives = drivesOf(request);
    Matrix forces = fixedForces(request);
    const Index fixed = forces.cols();
    std::vector<Index> starts{fixed};  // of each round's wind forces
    for (Index round = 0, planned = 0; planned < request.size; ++round) {
        request.progress.report("Solving for the loads' static shapes");
        forces = sideBySide(forces, windForcesOfRound(request, static_cast<int>(round)));
        starts.push_back(forces.cols());
        planned = forces.cols() + round * fixed + (round + 1) * modesPerRound;
    }
    const Index rounds = std::ssize(starts) - 1;
    const Matrix shapes = request.stiffness->solve(std::exchange(forces, {}));
    // A vector need not be a mode exactly, and the frequencies in the basis are right to the tolerance's
    // square.
    // In a large frame, the members' own modes lie so close together that any mix of them serves as well.
    const bool isLargeFrame = system.layout().hasRotations() && system.truss().barCount() >= 3000;
    const Matrix modes =
        request
            .lowestModes(
                {.count = modesPerRound * rounds, .verify = false, .tolerance = isLargeFrame ? 1e-3 : 1e-6})
            .vectors;

    OrthonormalSet set(system.size(), {.limit = request.size, .dropTolerance = 1e-8});
    set.reserve(request.size);
    Matrix ritz = shapes.leftCols(fixed);
    for (Index round = 0; round < rounds && !set.full(); ++round) {
        request.progress.report("Building the basis");
        if (round == windRounds) {
            ritz = sideBySide(ritz, shapes.middleCols(fixed, starts[1] - fixed));
        }
        if (const Index before = set.size(); ritz.cols() > 0) {
            set.add(round == 0 ? ritz : request.stiffness->solve(symmetricTimes(system.mass, ritz)));
            ritz = set.since(before);
        }
        const Index lastDrive = std::min(harmonicsPerRound * (round + 1), std::ssize(drives));
        for (Index drive = harmonicsPerRound * round; drive < lastDrive && !set.full(); ++drive) {
            addHarmonicResponse(request, drives[drive], set);
        }
        const Index first = std::min(modesPerRound * round, modes.cols());
        set.add(sideBySide(shapes.middleCols(starts[round], starts[round + 1] - starts[round]),
                           modes.middleCols(first, std::min(modesPerRound, modes.cols() - first))));
    }
    continueKrylov(request, set);
    return {.vectors = set.vectors()};
}

/// After the usual number of those vectors comes the static shape of a unit force on each row that a moving
/// load reaches. They make the member forces under an axle right, which no modes would.
Basis autoVectors(const BasisRequest& request) {
    constexpr Index usual = BasisSettings::usualSize;
    const System& system = *request.system;
    std::vector<Index> rows = rowsUnderTraffic(*system.assembly, request.loads);
    if (rows.empty() || request.size <= usual) {
        return vectorsInRounds(request);
    }
    // Golden steps spread them over the path, in case there is no room for all.
    std::ranges::sort(rows, {},
                      [](Index row) { return std::fmod(std::numbers::phi * static_cast<double>(row), 1.0); });
    rows.resize(std::min(request.size - usual, std::ssize(rows)));
    BasisRequest others = request;
    others.size -= std::ssize(rows);
    const Matrix vectors = vectorsInRounds(others).vectors;
    OrthonormalSet set(system.size(), {.limit = request.size});
    set.add(vectors.leftCols(usual));
    set.add(request.stiffness->solve(
        Matrix(system.dofs.matrix().transpose() * selectionOf(system.layout().size(), rows))));
    if (vectors.cols() > usual) {
        set.add(vectors.rightCols(vectors.cols() - usual));
    }
    continueKrylov(request, set);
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
