#include "core/assembly/assembly.h"

#include <numeric>

#include "core/assembly/stored_stiffness.h"
#include "core/assembly/wind.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/elements/divisions.h"
#include "core/model/defaults.h"
#include "core/model/node_sets.h"

namespace sway {
namespace {

void addPointMass(Assembly& assembly, MassAssembler& matrix, const PointMass& point) {
    const std::int64_t number = assembly.truss().numberOf(point.node);
    if (!assembly.truss().isUsed(point.node)) {
        assembly.warnings.push_back(
            formatted("The point mass on node {} is left out: no bar or joint reaches that node.", number));
        return;
    }
    matrix.add(point.node, point.node, point.mass, point.directions);
    if (point.hasRotaryInertia() && assembly.elements.turns(point.node)) {
        matrix.addRotaryInertia(point);
    } else if (point.hasRotaryInertia()) {
        assembly.warnings.push_back(formatted(
            "The rotary inertia and the offset of the mass on node {} are left out: no beam turns that node.",
            number));
    }
}

void assembleMass(Assembly& assembly, const MaterialInUse& material) {
    assembly.lumpsBeams = assembly.layout().hasRotations() && material.massMatrix == MassMatrix::Lumped;
    BlockPairs ofBeams{assembly.layout()};
    for (const BeamElement& beam : assembly.elements.beams()) {
        if (!assembly.lumpsBeams && beam.mass > 0) {
            beam.addCouplings(ofBeams);
        }
    }
    MassAssembler matrix(ofBeams);
    assembly.elements.forEach([&](const auto& element) { element.addMass(matrix, material.massMatrix); });
    for (const PointMass& point : material.pointMasses) {
        addPointMass(assembly, matrix, point);
    }
    assembly.totalMass = matrix.total();
    assembly.mass = std::move(matrix).finish();
}

/// The nodes at which a support or a joint interrupts a chain of members. They are all that the division of
/// the beams takes from the supports, so most changes of those need no new assembly.
NodeList heldInsideChains(const Scene& scene) {
    NodeList held = jointedNodes(scene.joints);
    for (const Support& support : supportsOf(scene)) {
        std::ranges::copy(nodesOf(scene.truss(), support), std::back_inserter(held));
    }
    return insideChains(scene.truss(), sortedUnique(held));
}

std::vector<int> divisionsOf(const Scene& scene, const std::vector<Beam>& beams) {
    if (const std::optional<int> given = givenMaterial(scene).divisions) {
        return std::vector(beams.size(), *given);
    }
    const NodeList held = heldInsideChains(scene);
    std::vector<int> divisions = chooseDivisions(scene.truss(), beams, held, scene.material.modesToResolve);
    if (const int modes = scene.material.bucklingModesToResolve;
        modes > 0 || geometryOf(scene) != Geometry::Linear) {
        // A run pays for its inner nodes in every step, and a search for buckling only once.
        const std::vector<int> fewest = divisionsForBuckling(
            scene.truss(), beams, held, std::clamp(3 * (modes + 1), 16, 120), modes > 0 ? 12'000 : 1500);
        std::ranges::transform(divisions, fewest, divisions.begin(), std::ranges::max);
    }
    return divisions;
}

Elements elementsOf(const Scene& scene, const MaterialInUse& material, Warnings& warnings) {
    const Truss& truss = scene.truss();
    const std::vector<Beam> beams = beamsOf(scene);
    std::vector<int> divisions;
    if (!beams.empty()) {
        divisions = divisionsOf(scene, beams);
        constexpr double bytesPerSegment = 6000;  // This covers K and M before and after the supports.
        requireMemory(bytesPerSegment * std::accumulate(divisions.begin(), divisions.end(), 0.0),
                      "assembling the beams", "Use a coarser model, or fewer model.divisions.");
    }
    return {truss.layout(), makeMembers(truss, material, warnings), beams, divisions, traitsOf(scene)};
}

/// A beam that the user has divided buckles as a whole, so it has the length of its chain.
std::vector<double> eulerLoadsOf(const Scene& scene, const Elements& elements) {
    const Truss& truss = scene.truss();
    std::vector<double> loads;
    const auto set = [&](const Member& member, const SectionConstants& section, double length) {
        const double inertia = truss.dimension() == 2 ? section.iz : std::min(section.iy, section.iz);
        if (inertia > 0 && length > 0 && !elements.traitsOf(member.index).isCable) {
            const double modulus = member.stiffness * member.length / member.area;
            loads.resize(truss.barCount(), HUGE_VAL);
            loads[member.index] = pi * pi * modulus * inertia / (length * length);
        }
    };
    const Material given = givenMaterial(scene);
    const auto setBars = [&](const BarSet& bars, const Section& section) {
        const SectionConstants constants = constantsOf(section);
        for (const int bar : bars.in(truss)) {
            if (!loads.empty()) {
                loads[bar] = HUGE_VAL;
            }
            set(elements.member(bar), constants, elements.member(bar).length);
        }
    };
    if (given.section) {
        setBars({}, *given.section);
    }
    for (const auto& [bars, settings] : given.members) {
        if (settings.section) {
            setBars(bars, *settings.section);
        }
    }
    if (const std::vector<Beam> beams = transformed(elements.beams(), &BeamElement::beam); !beams.empty()) {
        const std::vector<double> lengths = chainLengths(truss, beams, heldInsideChains(scene));
        for (std::size_t beam = 0; beam < beams.size(); ++beam) {
            set(elements.beams()[beam], beams[beam].constants, lengths[beam]);
        }
    }
    return loads;
}

/// Throws InputError, which names the member, for what the corotational beam cannot do.
void requireFitForLargeDeflection(const Assembly& assembly) {
    for (const BeamElement& beam : assembly.elements.beams()) {
        if (const Motions released = beam.beam.releases[0] | beam.beam.releases[1];
            released[1] || released[2]) {
            throw InputError(
                formatted("member {} has an end that slides across it, which nonlinear geometry does not "
                          "have. Take y and z out of its releases, or choose stiffened geometry.",
                          assembly.truss().barNumbers()[beam.index]));
        }
    }
}

/// Adopts the matrix that is stored with the model, if there is one and the scene allows it.
void considerStoredStiffness(Assembly& assembly, const Scene& scene, bool forced) {
    const bool stored = !scene.model->storedStiffness.empty();
    if (forced && !stored) {
        throw InputError("model.stiffness is \"file\", but no stiffness matrix is stored with this model.");
    }
    if (!stored || (!forced && scene.material.stiffness)) {
        return;
    }
    if (assembly.isNonlinear) {
        if (forced) {
            throw InputError(
                R"(model.stiffness is "file", but a stored matrix cannot follow nonlinear geometry.)");
        }
        assembly.warnings.emplace_back(
            "The stored stiffness matrix cannot follow nonlinear geometry, so it is set aside, with any "
            "supports that it holds.");
        return;
    }
    if (assembly.layout().hasRotations()) {
        if (forced) {
            throw InputError(
                "model.stiffness is \"file\", but that matrix is a truss's, and this model has beams.");
        }
        assembly.warnings.emplace_back(
            "The stored stiffness matrix is a truss's, so it is set aside for the beams, with any supports "
            "that it holds.");
        return;
    }
    adoptStoredStiffness(assembly, forced);
    if (assembly.usesStoredStiffness && !forced &&
        (presetOf(scene) == Preset::Physical || scene.material.youngsModulus)) {
        assembly.warnings.emplace_back(
            "K is the matrix stored with the model, so the modulus and the area do not affect it. "
            "\"stiffness\": \"physical\" takes EA/L instead.");
    }
}

}  // namespace

Vector nodeTraces(const SparseMatrix& stiffness, const DofLayout& layout) {
    const Vector diagonal = stiffness.diagonal().cwiseAbs();
    Vector scale(layout.size());
    const auto fill = [&](Index first, Index perNode) {
        const Index rows = perNode * layout.meshNodeCount();
        const Vector traces =
            diagonal.segment(first, rows).reshaped(perNode, layout.meshNodeCount()).colwise().sum();
        const double ofLooseNode = traces.sum() > 0 ? traces.mean() : 1;
        for (Index row = first; row < first + rows; ++row) {
            scale[row] = traces[layout.nodeOf(row)] > 0 ? traces[layout.nodeOf(row)] : ofLooseNode;
        }
    };
    fill(0, layout.dimension());
    fill(layout.translationRows(), layout.rotationCount());
    return scale;
}

std::vector<Vec3> meshNodesOf(const Assembly& assembly) {
    std::vector<Vec3> places = assembly.truss().nodes();
    places.resize(assembly.layout().meshNodeCount());
    for (const BeamElement& beam : assembly.elements.beams()) {
        for (int place = 1; place < beam.divisions; ++place) {
            places[beam.nodeAt(place)] = places[beam.ends[0]] + beam.beam.offsets[0] +
                                         (beam.length * place / beam.divisions) * beam.direction;
        }
    }
    return places;
}

Assembly assemble(const Scene& scene, const Progress& progress) {
    progress.report("Assembling");
    constexpr double bytesPerBar =
        800;  // This covers K before and after the supports, and the load patterns.
    requireMemory(bytesPerBar * scene.truss().barCount(), "assembling the model", "Use a coarser one.");
    const MaterialInUse material = materialOf(scene);
    Warnings warnings = scene.model->warnings;
    Assembly assembly{.model = scene.model,
                      .units = unitsOf(scene),
                      .elements = elementsOf(scene, material, warnings),
                      .isNonlinear = isNonlinear(scene),
                      .warnings = warnings};
    append(assembly.warnings, explainIgnoredTraits(scene));
    assembly.eulerLoads = eulerLoadsOf(scene, assembly.elements);
    if (assembly.isNonlinear) {
        requireFitForLargeDeflection(assembly);
    }
    assembly.exposure = windExposure(assembly);

    considerStoredStiffness(assembly, scene, material.stiffness == StiffnessSource::File);
    parallelInvoke(
        2000.0 * static_cast<double>(assembly.elements.beams().size()),
        [&] { assembleMass(assembly, material); },
        [&] {
            if (!assembly.usesStoredStiffness) {
                assembly.stiffness = assembly.elements.stiffness();
            }
        });
    return assembly;
}

bool isDividedFor(const Assembly& assembly, const Scene& scene) {
    const std::vector<BeamElement>& beams = assembly.elements.beams();
    return beams.empty() ||
           std::ranges::equal(beams, divisionsOf(scene, transformed(beams, &BeamElement::beam)),
                              std::greater_equal(), &BeamElement::divisions);
}

Scene assemblyInputsOf(const Scene& scene) {
    Scene inputs{.model = scene.model,
                 .preset = presetOf(scene),
                 .units = unitsOf(scene),
                 .material = scene.material,
                 .geometry = geometryOf(scene)};
    if (hasBeams(scene)) {
        inputs.supports = {
            {.nodes = heldInsideChains(scene), .fixed = allDirections(scene.truss().dimension())}};
    }
    return inputs;
}

std::vector<MatrixEntry> entriesOf(const SparseMatrix& matrix) {
    std::vector<MatrixEntry> entries;
    for (int column = 0; column < matrix.outerSize(); ++column) {
        for (SparseMatrix::InnerIterator entry(matrix, column); entry; ++entry) {
            if (entry.value() != 0) {
                entries.push_back({static_cast<int>(entry.row()), column, entry.value()});
            }
        }
    }
    return entries;
}

}  // namespace sway
