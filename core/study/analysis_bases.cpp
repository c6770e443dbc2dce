#include <algorithm>
#include <utility>

#include "core/assembly/load_patterns.h"
#include "core/constraints/coupling.h"
#include "core/model/defaults.h"
#include "core/model/memory.h"
#include "core/model/node_sets.h"
#include "core/model/text.h"
#include "core/study/analysis.h"

// The half of Analysis that makes bases and projects onto them.

namespace sway {
namespace {

/// The parts of a scene that a basis depends on, beside the structure and its own size.
Scene basisKey(const Scene& scene, const BasisSettings& settings, const Loads& loads) {
    Scene key{.loads = loadsThatShape(settings.type, loads),
              .basis = {.type = settings.type, .file = settings.file}};
    if (methodOf(settings.type).loadUse == BasisMethod::LoadUse::WholeRun) {
        key.damping = scene.damping;
        key.time = scene.time;
        key.initial = scene.initial;
    }
    if (methodOf(settings.type).usesJoints) {
        key.bodies = scene.bodies;
        key.joints = scene.joints;
    }
    return key;
}

Matrix patternsInUnknowns(const System& system, const Loads& loads) {
    Matrix patterns = loadPatterns(*system.assembly, loads);
    if (!system.motions.empty()) {
        patterns = sideBySide(patterns, system.motionPatterns());
    }
    return system.dofs.toUnknowns(patterns);
}

double bytesOf(Index vectors, const System& system) {
    return static_cast<double>(vectors * system.size()) * sizeof(double);
}

}  // namespace

/// The linkage's equations are dense.
void Analysis::requireFewEnough(std::size_t attached) const {
    constexpr std::size_t most = 1500;
    if (const std::size_t count = attached + 6 * scene_.bodies.size(); count > most) {
        throw InputError(formatted(
            "the bodies and the joints' nodes have up to {} unknowns, and the limit is {}.", count, most));
    }
}

Matrix Analysis::snapshots(Index count) {
    const Timing times = timing();
    const System& system = *structure()->system;
    const Index kept = std::min<Index>(count, times.stepCount());
    requireMemory(3 * bytesOf(kept, system), "the snapshots for a POD", "Choose another basis.type.");
    Matrix columns(system.size(), kept);
    Index column = 0;
    sampleRun(reference(times.step), times.stepCount(), count, progress_,
              [&](const Simulation& full) { columns.col(column++) = full.state().position; });
    return columns;
}

void Analysis::updateBasis(Slot& slot, const Structure& checked, const BasisSettings& settings,
                           const Loads& loads) {
    Scene key = basisKey(scene_, settings, loads);
    const bool grows = slot.own && slot.madeFor == key;
    if (grows && (slot.own->exhausted || slot.own->size() >= settings.size)) {
        return;
    }
    // A large model moves first, and gets its reserve afterward; but POD would have to repeat its run for
    // that.
    const bool reserves = grows || !isLarge() || settings.type == BasisType::Pod;
    const Index size =
        std::min(std::max<Index>(settings.size, reserves ? affordableReserve() : 0), checked.system->size());
    if (size > BasisSettings::largestSize && settings.type != BasisType::Full) {
        throw InputError(formatted(
            "basis.size is {}, and the limit is {}. For no reduction at all, choose the basis type \"full\".",
            settings.size, BasisSettings::largestSize));
    }
    if (settings.type != BasisType::Full) {
        constexpr double copies = 5;  // with the error estimate's
        requireMemory(copies * bytesOf(size, *checked.system),
                      formatted("a basis of {}", counted(size, "vector")), "Make basis.size smaller.");
    }
    const BasisRequest request{
        .system = checked.system.get(),
        .stiffness = checked.factor ? &*checked.factor : nullptr,
        .loads = key.loads.value_or(Loads{}),
        .attached = checked.system->dofs.unknownsOf(jointedNodes(scene_.joints)),
        .size = size,
        .file = settings.file,
        .lowestModes =
            [&](const EigenOptions& options) {
                LowestEigenpairs modes = lowestModes(checked, options, progress_);
                if (!derived_.firstFrequency && &checked == derived_.bare.get() && modes.values.size() > 0 &&
                    modes.values[0] > 0) {
                    derived_.firstFrequency = std::sqrt(modes.values[0]) / (2 * pi);
                }
                return modes;
            },
        .smoothSpace = [this]() -> const SmoothSpace& { return smoothSpace(); },
        .snapshots = [&] { return snapshots(std::max<Index>(200, 2 * size)); },
        .progress = progress_,
    };
    slot = {.own = std::make_shared<Basis>(makeBasis(settings.type, request)), .madeFor = std::move(key)};
}

Index Analysis::affordableReserve() {
    constexpr double mostBytes = 256e6;
    return bytesOf(reserve_, *structure()->system) <= mostBytes ? reserve_ : 0;
}

void Analysis::fillReserve() {
    const Scene& madeFor = derived_.chosen.madeFor;
    if (derived_.chosen.own && madeFor.basis.type != BasisType::Full &&
        reducedModel()->basis == derived_.chosen.basis) {
        BasisSettings larger = scene_.basis;
        larger.type = madeFor.basis.type;
        larger.size = std::max(larger.size, static_cast<int>(affordableReserve()));
        modelIn(derived_.chosen, larger);
    }
}

std::optional<Scene> Analysis::provisionalScene() {
    constexpr int size = 8;
    if (!methodOf(scene_.basis.type).isSlow || !isLarge() || !structure()->factor || derived_.chosen.own ||
        scene_.basis.size <= size || !scene_.joints.empty() || scene_.compare != Comparison{}) {
        return std::nullopt;
    }
    Scene quick = scene_;
    quick.basis.type = BasisType::Ritz;
    quick.basis.size = size;
    return quick;
}

void Analysis::enrich(Slot& slot, const Structure& checked, const BasisSettings& settings) {
    using enum BasisType;
    const System& system = *checked.system;
    NodeList nodes = settings.type == File ? NodeList{} : settings.staticNodes;
    if (!methodOf(settings.type).staysPure) {
        std::ranges::copy(jointedNodes(scene_.joints), std::back_inserter(nodes));
    }
    const std::vector<Index> unknowns = system.dofs.unknownsOf(sortedUnique(nodes));
    if (slot.basis && slot.enrichedFor == unknowns) {
        return;
    }
    std::shared_ptr<const Basis> basis = slot.own;
    const Index moving = std::ssize(system.motions);
    if (settings.type != Full && (moving > 0 || (checked.factor && !unknowns.empty()))) {
        progress_.report("Adding static shapes");
        const Matrix forces = sideBySide(system.dofs.toUnknowns(system.motionPatterns().leftCols(moving)),
                                         unitForces(system, unknowns));
        basis = std::make_shared<Basis>(enriched(
            *slot.own, system,
            checked.stiffnessFactor("A moving support needs a stable truss, or the full basis."), forces));
    }
    if (std::exchange(slot.basis, basis) != basis) {
        slot.projectedFor.reset();
    }
    slot.enrichedFor = unknowns;
}

std::shared_ptr<const ReducedModel> Analysis::project(Slot& slot,
                                                      const std::shared_ptr<const Structure>& checked,
                                                      const BasisSettings& settings, const Loads& loads) {
    const System& system = *checked->system;
    NodeList nodes = connectedNodes(scene_, system);
    std::ranges::copy(scene_.basis.staticNodes, std::back_inserter(nodes));
    const std::vector<Index> attached = system.dofs.unknownsOf(sortedUnique(nodes));
    requireFewEnough(attached.size());
    enrich(slot, *checked, settings);
    const UnitLoads unit = unitLoadsOf(loads);
    if (slot.projectedFor != unit.loads) {
        const Matrix patterns = patternsInUnknowns(system, unit.loads);
        slot.projectedLoads = slot.basis->project(patterns);
        slot.patternSizes = patterns.colwise().norm();
        slot.projectedFor = unit.loads;
    }
    Vector scales = Vector::Ones(slot.patternSizes.size());
    scales.head(unit.scales.size()) = unit.scales;
    const Matrix projectedLoads = slot.projectedLoads * scales.asDiagonal();
    if (!std::isfinite(projectedLoads.squaredNorm())) {
        throw SolveError("a load is too large to compute with; check the units.");
    }
    const Index size = settings.type == BasisType::Full ? slot.basis->size() : settings.size;
    auto model =
        std::make_shared<ReducedModel>(reduce(checked->system, slot.basis, size, projectedLoads, attached));
    model->patternSizes = slot.patternSizes.cwiseProduct(scales.cwiseAbs());
    model->patternScales = scales;
    model->rayleigh = rayleigh();
    model->excitation = excitationFor(loads);
    if (checked->factor && !model->hasModes()) {
        model->fullStiffness = {checked, &*checked->factor};
    }
    if (!nodes.empty() || !scene_.bodies.empty()) {
        model->coupling = std::make_shared<Coupling>(scene_, loads, *model);
    }
    return model;
}

std::shared_ptr<const ReducedModel> Analysis::modelIn(Slot& slot, const BasisSettings& settings) {
    const std::shared_ptr<const Structure> checked =
        &slot == &derived_.linked.full ? withSupportsAsRows() : structure();
    const Loads loads = sizedLoads();
    updateBasis(slot, *checked, settings, loads);
    excitation_ = excitationFor(loads);
    return project(slot, checked, settings, loads);
}

std::shared_ptr<const ErrorEstimator> Analysis::errorEstimator() {
    const Structure& checked = *structure();
    if (!checked.factor || scene_.basis.type == BasisType::Full || checked.system->size() == 0) {
        return nullptr;
    }
    const auto model = reducedModel();
    std::tuple key(model->basis, unitLoadsOf(sizedLoads()).loads, model->attached);
    if (derived_.estimatorFor != key) {
        const Matrix patterns = patternsInUnknowns(*checked.system, std::get<Loads>(key));
        derived_.estimator = std::make_shared<ErrorEstimator>(*model, patterns, *checked.factor,
                                                              derived_.estimator.get(), progress_);
        derived_.estimatorFor = std::move(key);
    }
    return derived_.estimator;
}

}  // namespace sway
