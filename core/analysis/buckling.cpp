#include "core/analysis/buckling.h"

#include <algorithm>
#include <limits>

#include "core/analysis/structure_analysis.h"
#include "core/assembly/span_loads.h"
#include "core/base/text.h"
#include "core/elements/member_results.h"
#include "core/linalg/buckling_solver.h"
#include "core/model/defaults.h"

namespace sway {

namespace {

/// Whether the model takes no more than about a second to load in steps.
bool isQuickToLoad(const Elements& elements) {
    return elements.pieceCount() <= (elements.beams().empty() ? 5000 : 600);
}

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
                buckling.isCoarse = mode == 0;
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
/// uniform moment of (π/L)√(EI·GJ), which is √(GJ) times the root of its Euler load. The factor is infinite
/// if no beam can.
Buckling::OfBar firstToTip(const Assembly& assembly, const PieceForces& forces, const Loads& loads) {
    const auto isDeep = [&](const BeamElement& beam) {
        const auto [weak, strong] = std::minmax(beam.beam.constants.iy, beam.beam.constants.iz);
        return assembly.layout().dimension() == 3 && strong > 2 * weak;
    };
    Buckling::OfBar first{0, HUGE_VAL};
    if (std::ranges::none_of(assembly.elements.beams(), isDeep)) {
        return first;
    }
    const MemberResults results(assembly.elements, forces.displacements, meanSpanLoads(assembly, loads));
    for (const BeamElement& beam : assembly.elements.beams()) {
        const double critical =
            std::sqrt(assembly.eulerLoads[beam.index] * beam.beam.shearModulus * beam.beam.constants.j);
        const double moment = isDeep(beam) ? results.forcesOf(beam.index).largestMoment : 0;
        first = moment > 1e-6 * critical && critical < first.factor * moment
                    ? Buckling::OfBar{beam.index, critical / moment}
                    : first;
    }
    return first;
}

/// Looks for a limit load where the first mode or a deep beam suggests one.
void findLimitLoad(Buckling& buckling, const BucklingRequest& request, double tipping,
                   const Progress& progress) {
    const Elements& elements = buckling.assembly->elements;
    const double first = buckling.factors.size() > 0 ? buckling.factors[0] : HUGE_VAL;
    const double largest = std::min({0.9 * first, 0.99 * buckling.safetyFactor(), request.largestLimit});
    const bool maySnap = buckling.mayGiveWaySooner && leastShareOfLimit * first < largest;
    const bool mayTip = tipping < largest && (tipping < 1 || isQuickToLoad(elements));
    if ((!maySnap && !mayTip) || elements.hasCables() || buckling.assembly->usesStoredStiffness) {
        return;
    }
    Scene scene = request.scene;
    if (constexpr int enough = 8;
        elements.pieceCount() > (enough + 2) * elements.size() && !givenMaterial(scene).divisions) {
        scene.material.divisions = enough;  // They are within 0.1% for a member with both ends clamped.
    }
    // Clamped ends and uneven moments make a beam bear up to some five times the moment of one on forks.
    buckling.limit =
        limitLoadOf(scene, maySnap ? largest : std::min(largest, 6 * tipping), request.level, progress);
}

/// The factor on the loads at which a cable loses its tension.
double slackeningOf(const PieceForces& forces, int cable) {
    return forces.ofPrestress[cable] > 0 ? forces.ofPrestress[cable] / -forces.ofLoads[cable] : 0;
}

/// The cables that would push when the structure buckles, but for those that are `known`. The first goes
/// slack first.
std::vector<int> slackCables(const Buckling& buckling, const PieceForces& forces,
                             const std::vector<int>& known) {
    const Elements& elements = buckling.assembly->elements;
    const double factor = std::isfinite(buckling.safetyFactor()) ? buckling.safetyFactor() : 1;
    std::vector<int> cables = filtered(allIndices(elements.size()), [&](int bar) {
        return elements.traitsOf(bar).isCable && std::ranges::count(known, bar) == 0 &&
               forces.ofPrestress[bar] + factor * forces.ofLoads[bar] < 0;
    });
    std::ranges::stable_sort(
        cables, {}, [&](int cable) { return std::pair(slackeningOf(forces, cable), forces.ofLoads[cable]); });
    return cables;
}

/// Whether the first mode, to either side, would pull one of the slack cables taut again.
bool isCaughtBy(const std::vector<int>& slack, const Buckling& buckling) {
    const DofLayout& layout = buckling.assembly->layout();
    const Vector mode = buckling.shapes.col(0);
    const auto [least, most] = std::ranges::minmax(transformed(slack, [&](int cable) {
        const Member& member = buckling.assembly->elements.member(cable);
        return dot(member.direction, layout.at(mode, member.ends[1]) - layout.at(mode, member.ends[0]));
    }));
    return std::min(-least, most) > 1e-3 * largestOf(mode);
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

/// The buckling of a scene in which some cables are slack.
struct BucklingTrial {
    std::vector<int> slack;
    PieceForces forces;
    Buckling buckling;
};

/// Leaves out the cables that go slack. Where that would let the structure buckle at once, but only until
/// some of them tighten again, it tries with fewer. So one of two crossed braces always stays.
BucklingTrial withoutSlackCables(BucklingTrial found,
                                 const std::function<BucklingTrial(std::vector<int>)>& tryWithout) {
    constexpr int mostTrials = 24;
    const double whenTaut = found.buckling.factors.size() > 0 ? found.buckling.factors[0] : 1;
    std::vector<int> known;
    double held = 0;  // Up to this factor, cables that have been left out were still taut.
    std::size_t most = std::numeric_limits<std::size_t>::max();
    for (int trial = 0; trial < mostTrials; ++trial) {
        std::vector<int> cables = slackCables(found.buckling, found.forces, known);
        cables.resize(std::min(cables.size(), most));
        if (cables.empty()) {
            break;
        }
        std::vector<int> slack = found.slack;
        slack.insert(slack.end(), cables.begin(), cables.end());
        std::optional<BucklingTrial> next;
        try {
            next = tryWithout(slack);
        } catch (const SolveError&) {
            next.reset();  // Their prestress or their stiffness held it together.
        }
        const double first = std::max(held, slackeningOf(found.forces, cables.front()));
        const double before = found.buckling.factors.size() > 0 ? found.buckling.factors[0] : 1;
        const bool givesWay = next && next->buckling.factors.size() > 0 &&
                              next->buckling.factors[0] < std::max(first, 1e-4 * before);
        if (next && !(givesWay && isCaughtBy(slack, next->buckling))) {
            found = std::move(*next);
            held = first;
            found.buckling.factors = found.buckling.factors.cwiseMax(held);
        } else if (cables.size() > 1) {
            most = cables.size() / 2;
            continue;
        }
        known.insert(known.end(), cables.begin(), cables.end());
    }
    if (found.buckling.factors.size() > 0 && found.buckling.factors[0] < 1e-4 * whenTaut && held == 0) {
        throw SolveError(
            formatted("without {} that the loads slacken, the structure is a mechanism, and so has no "
                      "buckling factors. Its path shows whether it finds another shape.",
                      counted(std::ssize(found.slack), "cable")));
    }
    return found;
}

void warnOfCables(BucklingTrial& found) {
    Warnings& warnings = found.buckling.warnings;
    if (!found.slack.empty()) {
        warnings.push_back(formatted("Left out: {} that would be slack before the structure buckles.",
                                     counted(std::ssize(found.slack), "cable")));
    }
    if (const std::vector<int> kept = slackCables(found.buckling, found.forces, found.slack); !kept.empty()) {
        warnings.push_back(
            formatted("Counted as taut: {} that the loads slacken, but without which the structure is loose. "
                      "Its path is a better guide.",
                      counted(std::ssize(kept), "cable")));
    }
}

}  // namespace

std::string Buckling::describeSafety() const {
    const bool isOfBar = weakestBar && weakestBar->factor == safetyFactor();
    return formatted(
        "{} {} at {} times the loads",
        isOfBar ? formatted("bar {}", assembly->truss().barNumbers()[weakestBar->bar]) : "the structure",
        snaps() ? "snaps through" : "buckles", formatNumber(safetyFactor(), 3));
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
        // A small model may snap in a part that is not in its first mode.
        constexpr double largestStrain = 0.02;  // No material stays elastic beyond that.
        const double least = pairs.values.size() > 0 ? leastShareOfLimit * pairs.values[0] : HUGE_VAL;
        buckling.mayGiveWaySooner =
            least < 1 ||
            (least * strain < largestStrain &&
             (isQuickToLoad(assembly.elements) ||
              softeningByDeflection(*prestressed, forces, buckling.shapes.col(0), pairs.values[0]) > 0.05));
    }
    return buckling;
}

Buckling findBuckling(const BucklingRequest& request, const Progress& progress) {
    Scene scene = request.scene;
    scene.geometry = Geometry::Linear;
    scene.material.bucklingModesToResolve =
        hasBeams(scene) ? static_cast<int>(std::min<Index>(request.count, 100)) : 0;
    StructureAnalysis analysis;
    const auto structureOf = [&](const Scene& changed) {
        analysis.setScene(changed, progress);
        return analysis.structure();
    };
    const SharedStructure linear = request.linear && isDividedFor(*request.linear->system->assembly, scene)
                                       ? request.linear
                                       : structureOf(scene);
    if (restrainsStructure(scene, *linear->system)) {
        throw SolveError(
            "buckling factors cannot be found with joints that hold the structure. Use supports or members "
            "in their place, or choose nonlinear geometry.");
    }
    const Loads loads = loadsOf(scene);
    const auto tryWithout = [&](std::vector<int> slack) {
        const Scene changed = withCablesSlack(scene, slack);
        const SharedStructure structure = slack.empty() ? linear : structureOf(changed);
        const PieceForces forces = pieceForcesOf(structure, changed, loads, request.level);
        return BucklingTrial{std::move(slack), forces,
                             bucklingOf(structure, forces, request.count, progress)};
    };
    BucklingTrial found;
    try {
        found = withoutSlackCables(tryWithout({}), tryWithout);
    } catch (const MechanismError&) {
        if (isNonlinear(request.scene)) {
            throw MechanismError(
                "as it is drawn the structure has mechanisms, and so no buckling factors. Its path shows "
                "what it can carry.");
        }
        throw;
    }
    const Buckling::OfBar tipping = firstToTip(*found.buckling.assembly, found.forces, loads);
    findLimitLoad(found.buckling, request, tipping.factor, progress);
    warnOfCables(found);
    if (!scene.bodies.empty()) {
        found.buckling.warnings.emplace_back("The bodies count only with their weight.");
    }
    warnOfCoarseBeams(found.buckling, found.forces);
    if (!found.buckling.limit && tipping.factor < found.buckling.safetyFactor()) {
        found.buckling.warnings.push_back(
            formatted("Member {} may tip sideways in bending, from roughly {} times the loads. The factors "
                      "take in only axial forces; nonlinear geometry shows that too.",
                      scene.truss().barNumbers()[tipping.bar], formatNumber(tipping.factor, 2)));
    }
    return std::move(found.buckling);
}

std::optional<std::string> explainBuckled(BucklingRequest request, const Progress& progress) {
    const System& system = *request.linear->system;
    try {
        if (!request.linear->factor || restrainsStructure(request.scene, system)) {
            return std::nullopt;
        }
        const Loads loads = loadsOf(request.scene);
        const PieceForces forces = pieceForcesOf(request.linear, request.scene, loads, request.level);
        const Vector margin = forces.ofPrestress + forces.ofLoads / leastShareOfLimit;
        const std::optional<Buckling::OfBar> bar = weakestBarOf(*system.assembly, forces);
        const auto staysStable = [&](const Vector& axialForces) {
            const SparseMatrix geometric =
                system.dofs.eliminate(system.assembly->elements.geometricStiffness(axialForces));
            return request.linear->factor->negativePivotsOf(system.stiffness, 1, geometric) == 0;
        };
        if ((!bar || bar->factor > 1) && firstToTip(*system.assembly, forces, loads).factor > 1 &&
            ((margin.array() >= 0).all() || staysStable(margin))) {
            return std::nullopt;
        }
        if (system.size() > request.mostUnknowns && !system.assembly->elements.hasCables()) {
            const bool isPast =
                (bar && bar->factor <= 1) || !staysStable(forces.ofPrestress + forces.ofLoads);
            return formatted("These loads {} buckling. The buckling command finds the factor.",
                             isPast ? "are past" : "may be near");
        }
        request.largestLimit = 1;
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
