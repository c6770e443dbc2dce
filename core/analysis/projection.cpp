#include "core/analysis/projection.h"

#include <algorithm>
#include <iterator>

#include "core/assembly/load_patterns.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/model/node_sets.h"

namespace sway {
namespace {

std::vector<Index> unknownsOfBoth(const System& system, NodeList nodes, const NodeList& more) {
    std::ranges::copy(more, std::back_inserter(nodes));
    return system.dofs.unknownsOf(sortedUnique(std::move(nodes)));
}

Basis withStaticShapes(const SharedStructure& structure, const SharedBasis& basis,
                       const std::vector<Index>& unknowns, const std::shared_ptr<const Matrix>& moreForces,
                       const Progress& progress) {
    progress.report("Adding static shapes");
    const System& system = *structure->system;
    const Matrix forces =
        sideBySide(system.dofs.toUnknowns(system.motionPatterns().leftCols(std::ssize(system.motions))),
                   unitForces(system, unknowns));
    return enriched(*basis, system,
                    structure->stiffnessFactor("A moving support needs a stable truss, or the full basis."),
                    moreForces ? sideBySide(forces, *moreForces) : forces);
}

GalerkinProjection::ProjectedLoads projectLoads(const SharedStructure& structure, const SharedBasis& basis,
                                                const Loads& unitLoads) {
    const auto patterns = std::make_shared<const Matrix>(patternsInUnknowns(*structure->system, unitLoads));
    Vector norms(patterns->cols());
    parallelFor(norms.size(), static_cast<double>(patterns->size()), [&](Chunk columns) {
        norms.segment(columns.first, columns.size) =
            patterns->middleCols(columns.first, columns.size).colwise().norm();
    });
    return {basis->project(*patterns), norms,
            structure->isNonlinear() && !basis->isIdentity() ? patterns : nullptr};
}

}  // namespace

Matrix patternsInUnknowns(const System& system, const Loads& unitLoads) {
    Matrix patterns = patternsOfGroups(*system.assembly, unitLoads);
    if (!system.motions.empty()) {
        patterns = sideBySide(patterns, system.motionPatterns());
    }
    return system.dofs.toUnknowns(patterns);
}

void requireSmallLinkage(std::size_t attachedUnknowns, const Bodies& bodies) {
    constexpr std::size_t most = 1500;
    if (const std::size_t count = attachedUnknowns + 6 * bodies.size(); count > most) {
        throw InputError(formatted(
            "the bodies and the joints' nodes have up to {} unknowns, and the limit is {}.", count, most));
    }
}

std::shared_ptr<const CoupledModel> GalerkinProjection::model(const Request& request, const Scene& scene,
                                                              const Progress& progress) {
    const SharedStructure& structure = request.structure;
    const System& system = *structure->system;
    const std::vector<Index> attached =
        unknownsOfBoth(system, connectedNodes(scene, system), scene.basis.staticNodes);
    requireSmallLinkage(attached.size(), scene.bodies);

    SharedBasis basis = request.basis;
    const std::vector<Index> loaded =
        unknownsOfBoth(system, basis->type == BasisType::File ? NodeList{} : scene.basis.staticNodes,
                       methodOf(basis->type).staysPure ? NodeList{} : jointedNodes(scene.joints));
    if (!basis->isIdentity() &&
        (request.moreForces || !system.motions.empty() || (structure->factor && !loaded.empty()))) {
        basis = enriched_.get(structure, basis, loaded, request.moreForces, withStaticShapes, progress);
    }

    const UnitLoads unit(*system.assembly, request.loads);
    const ProjectedLoads& projected = *loads_.get(structure, basis, unit.loads, projectLoads);
    Vector scales = Vector::Ones(projected.norms.size());
    scales.head(unit.scales.size()) = unit.scales;
    const Matrix loads = projected.patterns * scales.asDiagonal();
    if (!std::isfinite(loads.squaredNorm())) {
        throw SolveError("a load is too large to compute with; check the units.");
    }
    const Index size = basis->isIdentity() ? basis->size() : request.size;
    const Index wind = request.excitation.windPattern();
    return std::make_shared<CoupledModel>(
        ReducedModel::Parts{.system = structure->system,
                            .stiffnessFactor = factorOf(structure),
                            .basis = basis,
                            .requestedSize = size,
                            .internalForce = linearForceIn(structure->system, *basis, size),
                            .rayleigh = request.rayleigh,
                            .loads = loads,
                            .patternScales = scales,
                            .windForce = wind >= 0 ? projected.norms[wind] * std::abs(scales[wind]) : 0,
                            .excitation = request.excitation,
                            .attached = attached,
                            .patterns = projected.whole,
                            .enrichment = scene.basis.enrichment},
        scene, request.loads);
}

}  // namespace sway
