#include "core/analysis/diagnosis.h"

#include <algorithm>
#include <span>

#include "core/base/text.h"
#include "core/model/node_sets.h"
#include "core/model/overlaps.h"
#include "core/model/topology.h"

namespace sway {
namespace {

using enum Finding::Kind;

std::string nameBars(const Truss& truss, const std::vector<int>& bars) {
    std::vector<std::string> numbers(bars.size());
    std::ranges::transform(bars, numbers.begin(),
                           [&](int bar) { return std::to_string(truss.barNumbers()[bar]); });
    return (bars.size() == 1 ? "bar " : "bars ") + joinedBriefly(numbers, 6);
}

/// Adds a finding unless it concerns nothing. Its text is ended with the bars, or else the nodes, at fault.
void report(Diagnosis& diagnosis, const Truss& truss, Finding finding) {
    if (!finding.nodes.empty() || !finding.bars.empty()) {
        finding.nodes = sortedUnique(finding.nodes);
        finding.text += formatted(
            ": {}.", finding.bars.empty() ? nameNodes(truss, finding.nodes) : nameBars(truss, finding.bars));
        diagnosis.findings.push_back(std::move(finding));
    }
}

/// Gauss–Jordan elimination: each column ends with an unknown that no other moves, which tells apart the
/// faults that a random null vector mixes.
Matrix separated(Matrix vectors) {
    for (Index column = 0; column < vectors.cols(); ++column) {
        Index pivot = 0;
        vectors.col(column).cwiseAbs().maxCoeff(&pivot);
        const Vector unit = vectors.col(column) / vectors(pivot, column);
        const Eigen::RowVectorXd shares = vectors.row(pivot);
        vectors -= unit * shares;
        vectors.col(column) = unit;
    }
    return vectors;
}

/// CAD imports often have one line through several joints, or ends that just miss. Empty if neither is seen.
std::string explainLooseJoint(const Truss& truss, const NodeList& moving) {
    const std::size_t most = 1 + 20'000'000 / truss.barCount();
    for (const int node : std::span(moving).first(std::min(moving.size(), most))) {
        for (int bar = 0; bar < truss.barCount(); ++bar) {
            const auto [from, to] = truss.bars()[bar];
            const Vec3 span = truss.span(bar);
            const Vec3 arm = truss.nodes()[node] - truss.nodes()[from];
            const double part = std::clamp(dot(arm, span) / dot(span, span), 0.0, 1.0);
            const double gap = norm(arm - part * span);
            if (node == from || node == to || !(gap < 1e-3 * norm(span))) {
                continue;
            }
            if (part > 1e-3 && part < 1 - 1e-3) {
                return formatted(
                    " Node {} lies on bar {} without being joined to it; if it should be, replace that bar "
                    "by two.",
                    truss.numberOf(node), truss.barNumbers()[bar]);
            }
            const int end = part < 0.5 ? from : to;
            if (const double apart = norm(truss.nodes()[node] - truss.nodes()[end]);
                apart > 1e-5 * norm(span)) {
                return formatted(
                    " Nodes {} and {} are only {} apart; in OBJ and DXF, model.import.tolerance joins such "
                    "ends.",
                    truss.numberOf(node), truss.numberOf(end), formatNumber(apart, 2));
            }
        }
    }
    return "";
}

void checkNodes(const Scene& scene, Diagnosis& diagnosis) {
    const Truss& truss = scene.truss();
    const NodeList first = mergedNodesOf(scene);
    NodeList unused;
    NodeList together;
    for (int node = 0; node < truss.nodeCount(); ++node) {
        if (!truss.isUsed(node)) {
            unused.push_back(node);
        }
        if (first[node] != node) {
            ++diagnosis.coincidentNodes;
            together.insert(together.end(), {first[node], node});
        }
    }
    report(
        diagnosis, truss,
        {Coincident, "Some nodes are coincident, at one place but not joined", together, {}, Repair::Merge});
    const std::vector<NodeList> pieces = piecesOf(scene);
    diagnosis.pieces = static_cast<int>(pieces.size());
    Finding loose{.kind = Pieces,
                  .text = formatted("The model is in {}. Not joined to the largest",
                                    counted(diagnosis.pieces, "piece")),
                  .repair = Repair::LargestPiece};
    std::ranges::set_difference(truss.usedNodes(), pieces.front(), std::back_inserter(loose.nodes));
    report(diagnosis, truss, loose);
    diagnosis.unusedNodes = static_cast<int>(unused.size());
    report(diagnosis, truss,
           {Unused, "Unused, since no bar or joint names them", unused, {}, Repair::DropUnused});
}

void checkBars(const Truss& truss, Diagnosis& diagnosis) {
    const std::vector<int> doubled = doubledBars(truss.bars());
    diagnosis.doubledBars = static_cast<int>(doubled.size());
    report(
        diagnosis, truss,
        {Doubled, "Doubled, so that their stiffness and mass count twice", {}, doubled, Repair::DropDoubled});
    Finding zeroLength{
        .kind = Lengthless, .text = "Of zero length, and so left out", .repair = Repair::DropUnused};
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        if (!truss.hasLength(bar)) {
            zeroLength.bars.push_back(bar);
            zeroLength.nodes.push_back(truss.bars()[bar][0]);
        }
    }
    diagnosis.lengthlessBars = static_cast<int>(zeroLength.bars.size());
    report(diagnosis, truss, zeroLength);
}

/// The parts of an example are lattices that pass through each other, so there only added bars are at fault.
std::vector<Overlap> faultyOverlaps(const Scene& scene) {
    if (!scene.source.example) {
        return findOverlaps(scene.truss());
    }
    const Truss& truss = scene.truss();
    const auto isAdded = [&](int bar) {
        return truss.barNumbers()[bar] > scene.unedited()->truss.barCount();
    };
    std::vector<Overlap> overlaps =
        isAdded(truss.barCount() - 1) ? findOverlaps(truss) : std::vector<Overlap>{};
    std::erase_if(overlaps,
                  [&](const Overlap& overlap) { return !isAdded(std::max(overlap.bar, overlap.covered)); });
    return overlaps;
}

void checkOverlaps(const Scene& scene, Diagnosis& diagnosis) {
    const Truss& truss = scene.truss();
    const std::vector<Overlap> overlaps = faultyOverlaps(scene);
    diagnosis.overlappingBars = static_cast<int>(overlaps.size());
    if (overlaps.empty()) {
        return;
    }
    std::vector<int> bars(overlaps.size());
    std::ranges::transform(overlaps, bars.begin(), &Overlap::bar);
    diagnosis.findings.push_back(
        {.kind = Overlapping,
         .text = formatted(
             "Bars overlap, so that stiffness and mass count twice there: bar {} lies over bar {}{}. "
             "model.removed_bars takes a bar out.",
             truss.barNumbers()[bars.front()], truss.barNumbers()[overlaps.front().covered],
             bars.size() > 1
                 ? formatted(", and {} over others", nameBars(truss, {bars.begin() + 1, bars.end()}))
                 : ""),
         .bars = bars});
}

/// The number of independent forces in the members: one in a bar, and in each segment of a beam as many as a
/// node has motions, less those that are released.
Index memberForceCount(const Elements& elements) {
    const auto motions = static_cast<Index>(allMotions(elements.layout().dimension()).count());
    Index count = elements.size() - std::ssize(elements.beams());
    for (const BeamElement& element : elements.beams()) {
        count += element.divisions * (element.beam.carriesTorque() ? motions : motions - 1);
        for (Motions released : element.beam.releases) {
            count -= static_cast<Index>(released.reset(3).count());
        }
    }
    return count;
}

void checkSupportsAndMass(const System& system, Diagnosis& diagnosis) {
    const Truss& truss = system.truss();
    if (std::ranges::none_of(truss.usedNodes(), [&](int node) { return system.isHeld(node); }) &&
        system.bracingScale == 0) {
        diagnosis.findings.push_back(
            {.kind = NoSupports, .text = "There are no supports, so the model floats."});
    }
    // Rotations and inner nodes often have no inertia of their own, and need none.
    const Vector masses = system.mass.diagonal().head(system.dofs.unknownsBefore(truss.layout().size()));
    NodeList massless;
    for (Index unknown = 0; unknown < masses.size(); ++unknown) {
        if (masses[unknown] == 0) {
            massless.push_back(system.dofs.nodeOf(unknown));
        }
    }
    if (!massless.empty()) {
        const bool all = std::ssize(massless) == masses.size();
        massless = sortedUnique(massless);
        diagnosis.findings.push_back(
            {.kind = NoMass,
             .text = all ? "No free node has any mass, so nothing vibrates. Give a density or point masses."
                         : formatted("Without mass, and so without inertia: {}.", nameNodes(truss, massless)),
             .nodes = massless});
    }
}

}  // namespace

Diagnosis diagnose(Analysis& analysis) {
    const Structure& structure = *analysis.structure();
    const System& system = *structure.system;
    Diagnosis diagnosis;
    if (structure.isNonlinear() && structure.mechanismCount() > Structure::underbracedThreshold) {
        diagnosis.findings.push_back(
            {.kind = Mechanism,
             .text = formatted("The {} has {}.", structure.noun(), structure.describeMechanisms())});
    } else if (structure.isUnderbraced()) {
        diagnosis.findings.push_back({.kind = Mechanism, .text = explainQualitative(structure)});
    } else if (structure.nullSpace) {
        diagnosis.findings.push_back(
            {.kind = Mechanism,
             .text = formatted("The {} has {}.{}", structure.noun(), structure.describeMechanisms(),
                               explainLooseJoint(system.truss(), structure.mechanismNodes)),
             .nodes = structure.mechanismNodes});
        diagnosis.mechanisms =
            system.dofs.toNodes(separated(structure.nullSpace->vectors(structure.mechanismCount())));
    }
    const Scene& scene = analysis.scene();
    if (system.truss().barCount() > 0) {
        checkNodes(scene, diagnosis);
        checkBars(system.truss(), diagnosis);
        checkOverlaps(scene, diagnosis);
        checkSupportsAndMass(system, diagnosis);
    }
    if (!scene.bodies.empty()) {  // they have mass
        std::erase_if(diagnosis.findings, [](const Finding& finding) { return finding.kind == NoMass; });
    }
    if (system.assembly->groundedNodes.empty() && scene.joints.empty() && system.truss().nodeCount() > 0) {
        const Index springs = (system.springs.array() > 0).count();
        // Maxwell's rule, as Calladine completed it: bars − unknowns = self-stresses − mechanisms.
        diagnosis.indeterminacy = memberForceCount(system.assembly->elements) + springs -
                                  diagnosis.lengthlessBars - system.size() +
                                  analysis.drawnStructure()->mechanismCount();
    }
    try {
        if (!scene.bodies.empty() || !scene.joints.empty()) {
            const auto model = analysis.fullModel();
            const Index count = structure.mechanismCount() + 6 * std::ssize(scene.bodies) + 1;
            diagnosis.firstPeriod =
                vibrationAbout(*model, meanStaticStateOf(*model), count, analysis.progress()).firstPeriod();
        } else if (const std::optional<double> frequency = analysis.firstFrequency()) {
            diagnosis.firstPeriod = 1 / *frequency;
        }
    } catch (const SolveError&) {
        diagnosis.firstPeriod.reset();  // a mechanism without mass, or bodies with no equilibrium
    }
    return diagnosis;
}

Warnings explainOverlaps(Analysis& analysis) {
    Diagnosis diagnosis;
    if (analysis.scene().truss().barCount() > 0 && !analysis.drawnStructure()->isUnderbraced()) {
        checkOverlaps(analysis.scene(), diagnosis);
    }
    return diagnosis.findings.empty() ? Warnings{} : Warnings{diagnosis.findings.front().text};
}

std::string nameOf(Finding::Kind kind) {
    return std::array{"mechanism",   "pieces",      "unused",  "coincident", "doubled",
                      "zero_length", "no_supports", "no_mass", "overlap"}
        .at(static_cast<std::size_t>(kind));
}

std::string describeIndeterminacy(Index degree, Index mechanisms) {
    if (mechanisms > 0) {
        return "unstable, with " + (degree == 0 ? "no redundant bar" : counted(degree, "redundant bar"));
    }
    return degree == 0 ? "statically determinate" : counted(degree, "time") + " statically indeterminate";
}

NodeList nodesMovedBy(const Vector& nodal, const DofLayout& layout) {
    const double still =
        1e-5 * std::max(layout.largest(nodal).size, layout.arm() * layout.largestRotation(nodal));
    NodeList nodes = allIndices(layout.nodeCount());
    std::erase_if(nodes, [&](int node) {
        return norm(layout.at(nodal, node)) + layout.arm() * norm(layout.rotationAt(nodal, node)) <= still;
    });
    return nodes;
}

const char* titleOf(Finding::Kind kind) {
    return std::array{"Mechanisms",       "Loose pieces", "Unused nodes", "Coincident nodes", "Doubled bars",
                      "Zero-length bars", "No supports",  "Missing mass", "Overlapping bars"}
        .at(static_cast<std::size_t>(kind));
}

}  // namespace sway
