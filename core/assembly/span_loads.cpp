#include "core/assembly/span_loads.h"

#include "core/assembly/turbulence.h"
#include "core/assembly/wind.h"

namespace sway {
namespace {

/// Adds the whole force of the load's mean on each piece.
void addMeanForces(std::vector<Vec3>& forces, const Assembly& assembly, const Load& load, double factor) {
    const Truss& truss = assembly.truss();
    const auto add = [&](const Member& member, const Vec3& force) {
        forces[member.index] = forces[member.index] + factor * force;
    };
    std::visit(
        [&](const auto& kind) {
            if constexpr (requires { kind.accelerationIn(truss); }) {
                // Lumped masses feel the ground's motion at the nodes, but weight acts all along a member.
                if (!assembly.lumpsBeams || load.isWeight()) {
                    assembly.elements.forEachPiece(
                        [&](const Member& piece) { add(piece, piece.mass * kind.accelerationIn(truss)); });
                }
            } else if constexpr (requires { kind.barForces(assembly.units); }) {
                const auto forceOn = kind.barForces(assembly.units);
                forEachLoaded(assembly, kind, [&](const Member& member) { add(member, forceOn(member)); });
            }
        },
        load.kind);
}

SpanLoads spanLoadsOf(const Assembly& assembly, const std::vector<Vec3>& forces,
                      const std::vector<Axle>& axles) {
    std::vector<Vec3> loads(forces.size());
    for (const BeamElement& beam : assembly.elements.beams()) {
        beam.forEachPiece([&](const Member& piece) {
            loads[piece.index] = (1 / piece.length) * forces[piece.index];
            loads[piece.index][2] *=
                assembly.truss().dimension() == 3 ? 1 : 0;  // A wind may blow through a plane.
        });
    }
    return {loads, {axles.begin(), axles.end()}};
}

}  // namespace

SpanLoads meanSpanLoads(const Assembly& assembly, const Loads& loads) {
    std::vector<Vec3> forces(assembly.elements.beams().empty() ? 0 : assembly.elements.pieceCount());
    for (const Load& load : loads) {
        if (load.enabled && !forces.empty()) {
            addMeanForces(forces, assembly, load, 1);
        }
    }
    return spanLoadsOf(assembly, forces, standingAxles(assembly, loads));
}

SpanLoads spanLoadsAt(const Assembly& assembly, const Loads& loads, const std::vector<Index>& patterns,
                      const Vector& amplitudes, const std::vector<Axle>& axles) {
    assertThat(patterns.size() == loads.size(), "each load has a pattern");
    std::vector<Vec3> forces(assembly.elements.beams().empty() ? 0 : assembly.elements.pieceCount());
    for (std::size_t load = 0; load < loads.size() && !forces.empty(); ++load) {
        if (patterns[load] < 0) {
            continue;
        }
        addMeanForces(forces, assembly, loads[load], amplitudes[patterns[load]]);
        if (const WindLoad* wind = loads[load].turbulentWind()) {
            addGustForces(forces, assembly, *wind,
                          amplitudes.segment(patterns[load] + 1, Turbulence::channelCount));
        }
    }
    return spanLoadsOf(assembly, forces, axles);
}

}  // namespace sway
