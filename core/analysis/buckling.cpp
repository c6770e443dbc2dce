#include "core/analysis/buckling.h"

#include <algorithm>

#include "core/analysis/structure_analysis.h"
#include "core/assembly/span_loads.h"
#include "core/base/text.h"
#include "core/elements/member_results.h"
#include "core/linalg/buckling_solver.h"
#include "core/model/defaults.h"

namespace sway {

namespace {

std::optional<Buckling::OfBar> weakestBarOf(const Assembly& assembly, const PieceForces& forces) {
    std::optional<Buckling::OfBar> weakest;
    for (int bar = 0; bar < std::ssize(assembly.eulerLoads); ++bar) {
        const double reserve = assembly.eulerLoads[bar] + forces.ofPrestress[bar];
        if (assembly.elements.beam(bar) == nullptr && std::isfinite(reserve) &&
            (forces.ofLoads[bar] < 0 || reserve <= 0)) {
            const double factor = reserve > 0 ? reserve / -forces.ofLoads[bar] : 0;
            weakest =
                !weakest || factor < (1 - 1e-9) * weakest->factor ? Buckling::OfBar{bar, factor} : weakest;
        }
    }
    return weakest;
}

/// The largest strain that the loads give a member in compression.
double largestShortening(const Elements& elements, const Vector& pieceForces) {
    double largest = 0;
    elements.forEach([&](const auto& element) {
        element.forEachPiece([&](const Member& piece) {
            largest =
                pieceForces[piece.index] < 0
                    ? std::max(largest, -pieceForces[piece.index] / (element.stiffness * element.length))
                    : largest;
        });
    });
    return largest;
}

double weakestRigidity(const Beam& beam, int dimension) {
    return beam.youngsModulus *
           (dimension == 2 ? beam.constants.iz : std::min(beam.constants.iy, beam.constants.iz));
}

void warnOfCoarseBeams(Buckling& buckling, const PieceForces& forces) {
    const Assembly& assembly = *buckling.assembly;
    for (Index mode = 0; mode < buckling.factors.size(); ++mode) {
        for (const BeamElement& beam : assembly.elements.beams()) {
            const double force =
                -(forces.ofPrestress[beam.index] + buckling.factors[mode] * forces.ofLoads[beam.index]);
            if (force * std::pow(beam.length / beam.divisions, 2) >
                3.8 * weakestRigidity(beam.beam, assembly.layout().dimension())) {
                buckling.warnings.push_back(formatted(
                    "From factor {} on, the factors may be over 2% too high, since member {} has only {}. "
                    "More model.divisions would show it.",
                    mode + 1, assembly.truss().barNumbers()[beam.index], counted(beam.divisions, "element")));
                return;
            }
        }
    }
}

/// K_G has only axial forces, so it misses that a deep beam can tip sideways. A beam on forks does that at a
/// uniform moment of (π/L)√(EI·GJ), which is √(GJ) times the root of its Euler load.
void warnOfTipping(Buckling& buckling, const PieceForces& forces, const Loads& loads) {
    const Assembly& assembly = *buckling.assembly;
    const auto isDeep = [&](const BeamElement& beam) {
        const auto [weak, strong] = std::minmax(beam.beam.constants.iy, beam.beam.constants.iz);
        return assembly.layout().dimension() == 3 && strong > 2 * weak;
    };
    if (std::ranges::none_of(assembly.elements.beams(), isDeep)) {
        return;
    }
    const MemberResults results(assembly.elements, forces.displacements, meanSpanLoads(assembly, loads));
    Buckling::OfBar first{0, buckling.safetyFactor()};
    for (const BeamElement& beam : assembly.elements.beams()) {
        const double critical =
            std::sqrt(assembly.eulerLoads[beam.index] * beam.beam.shearModulus * beam.beam.constants.j);
        const double moment = isDeep(beam) ? results.forcesOf(beam.index).largestMoment : 0;
        first = moment > 1e-6 * critical && critical < first.factor * moment
                    ? Buckling::OfBar{beam.index, critical / moment}
                    : first;
    }
    if (first.factor < buckling.safetyFactor()) {
        buckling.warnings.push_back(
            formatted("Member {} may tip sideways in bending, from roughly {} times the loads. The factors "
                      "take in only axial forces; nonlinear "
                      "geometry shows that too.",
                      assembly.truss().barNumbers()[first.bar], formatNumber(first.factor, 2)));
    }
}

std::vector<int> slackCables(const Elements& elements, const PieceForces& forces, double factor,
                             const std::vector<int>& known) {
    return filtered(allIndices(elements.size()), [&](int bar) {
        return elements.traitsOf(bar).isCable && std::ranges::count(known, bar) == 0 &&
               forces.ofPrestress[bar] + factor * forces.ofLoads[bar] < 0;
    });
}

/// They stay in the model with a trace of their stiffness, so that its members keep their places.
Scene withCablesSlack(Scene scene, const std::vector<int>& cables) {
    const PerBar moduli = materialOf(scene).youngsModulus;
    for (const int cable : cables) {
        scene.material.members.push_back({BarSet::of(scene.truss(), {cable}),
                                          {.youngsModulus = 1e-9 * valueFor(moduli, cable), .prestress = 0}});
    }
    return scene;
}

}  // namespace

std::string Buckling::describeSafety() const {
    const bool isOfBar = weakestBar && weakestBar->factor == safetyFactor();
    return formatted(
        "{} buckles at {} times the loads",
        isOfBar ? formatted("bar {}", assembly->truss().barNumbers()[weakestBar->bar]) : "the structure",
        formatNumber(safetyFactor(), 3));
}

bool restrainsStructure(const Scene& linkage, const System& system) {
    return !linkage.joints.empty() && bracingShape(linkage, system).norm() > 1e-9;
}

Buckling bucklingOf(const SharedStructure& linear, const PieceForces& forces, Index count,
                    const Progress& progress) {
    const Assembly& assembly = *linear->system->assembly;
    Buckling buckling{.assembly = linear->system->assembly, .weakestBar = weakestBarOf(assembly, forces)};
    const SharedStructure prestressed =
        forces.ofPrestress.isZero(0)
            ? linear
            : std::make_shared<Structure>(withGeometricStiffness(*linear, forces.ofPrestress));
    if (!prestressed->factor) {
        throw BucklingError("the structure buckles under its prestress alone, before any load.");
    }
    if (const double strain = largestShortening(assembly.elements, forces.ofLoads); strain > 0) {
        const System& system = *prestressed->system;
        const SparseMatrix geometric =
            system.dofs.eliminate(assembly.elements.geometricStiffness(forces.ofLoads));
        const Eigenpairs pairs = lowestBucklingPairs(
            {&system.stiffness, &*prestressed->factor, &geometric, 1e4 / strain, system.translations()},
            count, progress);
        buckling.factors = pairs.values;
        buckling.shapes = system.dofs.toNodes(pairs.vectors);
    }
    return buckling;
}

Buckling findBuckling(const BucklingRequest& request, const Progress& progress) {
    constexpr int mostRounds = 6;
    Scene scene = request.scene;
    scene.geometry = Geometry::Linear;
    scene.material.bucklingModesToResolve =
        hasBeams(scene) ? static_cast<int>(std::min<Index>(request.count, 100)) : 0;
    StructureAnalysis analysis;
    const auto structureOf = [&](const Scene& changed) {
        analysis.setScene(changed, progress);
        return analysis.structure();
    };
    SharedStructure linear = request.linear && !hasBeams(scene) ? request.linear : structureOf(scene);
    if (restrainsStructure(scene, *linear->system)) {
        throw SolveError(
            "buckling factors cannot be found with joints that hold the structure. Use supports or members "
            "in their "
            "place, or choose nonlinear geometry.");
    }
    const Loads loads = loadsOf(scene);
    std::vector<int> slack;
    for (int round = 1;; ++round) {
        const PieceForces forces = pieceForcesOf(linear, scene, loads, request.atPeaks);
        Buckling buckling = bucklingOf(linear, forces, request.count, progress);
        const double reached = std::isfinite(buckling.safetyFactor()) ? buckling.safetyFactor() : 1;
        if (const std::vector<int> cables = slackCables(buckling.assembly->elements, forces, reached, slack);
            !cables.empty() && round < mostRounds) {
            slack.insert(slack.end(), cables.begin(), cables.end());
            scene = withCablesSlack(std::move(scene), cables);
            linear = structureOf(scene);
            continue;
        }
        if (!slack.empty()) {
            buckling.warnings.push_back(
                formatted("Left out: {} that would be slack before the structure buckles.",
                          counted(std::ssize(slack), "cable")));
        }
        if (!scene.bodies.empty()) {
            buckling.warnings.emplace_back("The bodies count only with their weight.");
        }
        warnOfCoarseBeams(buckling, forces);
        warnOfTipping(buckling, forces, loads);
        return buckling;
    }
}

std::optional<std::string> explainBuckled(const BucklingRequest& request, const Progress& progress) {
    const System& system = *request.linear->system;
    try {
        if (!request.linear->factor || restrainsStructure(request.scene, system)) {
            return std::nullopt;
        }
        const PieceForces forces =
            pieceForcesOf(request.linear, request.scene, loadsOf(request.scene), request.atPeaks);
        const Vector margin = forces.ofPrestress + (system.layout().hasRotations() ? 1.5 : 1) *
                                                       forces.ofLoads;  // Few elements are too stiff.
        const std::optional<Buckling::OfBar> bar = weakestBarOf(*system.assembly, forces);
        if ((!bar || bar->factor > 1) &&
            ((margin.array() >= 0).all() ||
             RepeatedFactor().factor(
                 system.stiffness +
                 system.dofs.eliminate(system.assembly->elements.geometricStiffness(margin))))) {
            return std::nullopt;
        }
        const Buckling buckling = findBuckling(request, progress);
        return buckling.safetyFactor() < 1
                   ? std::optional(formatted(
                         "These loads are past buckling: {}. A real structure would not stand like this.",
                         buckling.describeSafety()))
                   : std::nullopt;
    } catch (const BucklingError& error) {
        return formatted("A real structure would not stand like this: {}", error.what());
    } catch (const SolveError&) {
        return std::nullopt;  // The bodies have no equilibrium.
    }
}

}  // namespace sway
