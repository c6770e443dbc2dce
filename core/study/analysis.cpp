#include "core/study/analysis.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/assembly/load_patterns.h"
#include "core/dynamics/frame.h"
#include "core/model/defaults.h"
#include "core/model/text.h"

namespace sway {
namespace {

constexpr double classroomSway = 0.05;  // of the height

/// The parts of a scene that a basis depends on, beside the structure and its own size.
Scene basisKey(const Scene& scene, const BasisSettings& settings, const Loads& loads) {
    Scene key{.loads = loadsThatShape(settings.type, loads),
              .basis = {.type = settings.type, .file = settings.file}};
    if (methodOf(settings.type).loadUse == BasisMethod::LoadUse::WholeRun) {
        key.damping = scene.damping;
        key.time = scene.time;
        key.initial = scene.initial;
    }
    return key;
}

Warnings warningsAbout(const Setup& setup) {
    const Dynamics& dynamics = setup.dynamics;
    const ReducedModel& model = *dynamics.model;
    const auto seconds = [&](double time) { return withUnit(setup.scene, time, Quantity::Time); };
    Warnings warnings = model.basis->warnings;
    if (setup.isQualitative()) {
        warnings.push_back(explainQualitative(*setup.structure, model.basis->type));
    }
    if (setup.structure->isDrawing() && model.hasModes() && model.drifts()) {
        warnings.push_back(explainLooseDrawing((model.modes.stiffness.array() == 0).count()));
    }
    if (model.system->assembly->totalMass == 0) {
        warnings.emplace_back("The truss has no mass, so it follows its loads without vibrating.");
    }
    if (model.size() == 0) {
        warnings.emplace_back("Every node is fixed, so nothing moves.");
    }
    if (std::ranges::count(model.basis->splitsRepeat, model.size()) > 0) {
        warnings.push_back(explainSplit(model.size()));
    }
    if (const double loadPeriod = model.excitation.shortestPeriod(); dynamics.step > loadPeriod / 8) {
        warnings.push_back(formatted("The step of {} is too long to follow the loads; use {} or less.",
                                     seconds(dynamics.step), seconds(loadPeriod / 40)));
    }
    if (dynamics.step > dynamics.stability.limit()) {
        warnings.push_back(formatted("At a step of {}, {} is unstable: the motion will grow by itself. {}",
                                     seconds(dynamics.step), nameOf(dynamics.integrator),
                                     dynamics.stability.advice(setup.duration)));
    }
    if (setup.reference && setup.scene.time.integrator.value_or(dynamics.integrator) != dynamics.integrator) {
        warnings.push_back(
            formatted("Both models are compared under {}, so that they differ by their bases alone.",
                      nameOf(dynamics.integrator)));
    }
    if (const auto& own = setup.scene.compare.result; own && !own->isStatic() && own->times.empty()) {
        warnings.push_back(formatted(
            "Your result has no times, so its instants are taken to be one step ({}) apart, from 0.",
            seconds(dynamics.step)));
    }
    return warnings;
}

}  // namespace

void Analysis::setScene(Scene scene, Progress progress) {
    if (!scene_.model || !sameAssembly(scene_, scene)) {
        assembly_.reset();
    }
    if (!assembly_ || scene_.supports != scene.supports) {
        derived_ = {};
    }
    scene_ = std::move(scene);
    progress_ = std::move(progress);
}

const std::shared_ptr<const Structure>& Analysis::structure() {
    if (!assembly_) {
        progress_.report("Assembling");
        assembly_ = std::make_shared<Assembly>(assemble(scene_));
    }
    if (!derived_.structure) {
        Warnings guesses;
        const bool heldByMatrix = !scene_.supports && !assembly_->groundedNodes.empty();
        const auto system =
            std::make_shared<System>(assembly_, heldByMatrix ? Supports{} : supportsOf(scene_, &guesses));
        auto checked = std::make_shared<Structure>(checkStability(system, progress_));
        append(checked->warnings, guesses);
        derived_.structure = std::move(checked);
    }
    return derived_.structure;
}

const SmoothSpace& Analysis::smoothSpace() {
    if (!derived_.smoothSpace) {
        derived_.smoothSpace = std::make_shared<SmoothSpace>(*structure()->system, progress_);
    }
    return *derived_.smoothSpace;
}

bool Analysis::worksInSmoothSpace() {
    return structure()->isDrawing() &&
           (scene_.basis.type == BasisType::Auto || scene_.basis.type == BasisType::Polynomial);
}

Loads Analysis::sizedLoads(Warnings* warnings) {
    const Structure& checked = *structure();
    const System& system = *checked.system;
    Loads loads = loadsOf(scene_, warnings);
    for (Load& load : loads) {
        auto* wind = std::get_if<HeightLoad>(&load.kind);
        if (wind == nullptr || wind->gradient) {
            continue;
        }
        const Vector force = system.dofs.toUnknowns(meanPattern(*assembly_, load));
        const Vector sway =
            checked.factor ? Vector(checked.factor->solve(force)) : smoothSpace().solveStatic(force);
        const double largest = largestNodalNorm(system.dofs.toNodes(sway), scene_.truss().dimension());
        wind->gradient = largest > 0 ? classroomSway * scene_.truss().height() / largest : 1;
    }
    return loads;
}

std::optional<double> Analysis::firstFrequency() {
    if (!derived_.firstFrequency) {
        const Structure& checked = *structure();
        const Vector frequencies =
            checked.isDrawing()
                ? smoothSpace().modes().frequencies()
                : Vector(lowestModes(checked, {.count = checked.mechanismCount() + 1, .verify = false},
                                     progress_)
                             .values.cwiseSqrt() /
                         (2 * pi));
        const auto first = std::ranges::find_if(frequencies, [](double frequency) { return frequency > 0; });
        derived_.firstFrequency = first == frequencies.end() ? std::nullopt : std::optional(*first);
    }
    return *derived_.firstFrequency;
}

Rayleigh Analysis::rayleigh() {
    const Damping damping = dampingOf(scene_);
    if (!damping.ratio) {
        return {.alpha = damping.mass.value_or(0), .beta = damping.stiffness.value_or(0)};
    }
    const std::optional<double> frequency = firstFrequency();
    return frequency ? Rayleigh::fromRatio(*damping.ratio, *frequency) : Rayleigh{};
}

Timing Analysis::timing() {
    const Loads loads = sizedLoads();
    excitation_ = Excitation(*assembly_, loads, excitation_);
    return chooseTiming(scene_.time, 1 / firstFrequency().value_or(1), excitation_.shortestPeriod());
}

Matrix Analysis::snapshots(Index count) {
    const Timing times = timing();
    Matrix columns(structure()->system->size(), std::min<Index>(count, times.stepCount()));
    Index column = 0;
    sampleRun(reference(times.step), times.stepCount(), count, progress_,
              [&](const Simulation& full) { columns.col(column++) = full.state().position; });
    return columns;
}

void Analysis::updateBasis(Slot& slot, const BasisSettings& settings, const Loads& loads) {
    const Structure& checked = *structure();
    Scene key = basisKey(scene_, settings, loads);
    if (slot.basis && slot.madeFor == key && (slot.basis->exhausted || slot.basis->size() >= settings.size)) {
        return;
    }
    const Index size = std::min(std::max<Index>(settings.size, reserve_), checked.system->size());
    if (size > BasisSettings::largestSize && settings.type != BasisType::Full) {
        throw InputError(formatted(
            "basis.size is {}, and the limit is {}. For no reduction at all, choose the basis type \"full\".",
            settings.size, BasisSettings::largestSize));
    }
    const BasisRequest request{
        .system = checked.system.get(),
        .stiffness = checked.factor ? &*checked.factor : nullptr,
        .loads = key.loads.value_or(Loads{}),
        .size = size,
        .file = settings.file,
        .lowestModes = [&](const EigenOptions& options) { return lowestModes(checked, options, progress_); },
        .smoothSpace = [this]() -> const SmoothSpace& { return smoothSpace(); },
        .snapshots = [&] { return snapshots(std::max<Index>(200, 2 * size)); },
        .progress = progress_,
    };
    slot = {.basis = std::make_shared<Basis>(makeBasis(settings.type, request)), .madeFor = std::move(key)};
}

std::shared_ptr<const ReducedModel> Analysis::modelIn(Slot& slot, const BasisSettings& settings) {
    const std::shared_ptr<const Structure> checked = structure();
    const Loads loads = sizedLoads();
    updateBasis(slot, settings, loads);
    if (slot.projectedFor != loads) {
        const Matrix patterns = loadPatterns(*assembly_, loads);
        slot.projectedLoads = slot.basis->project(checked->system->dofs.toUnknowns(patterns));
        slot.patternSizes = patterns.colwise().norm();
        slot.projectedFor = loads;
    }
    if (!slot.projectedLoads.allFinite()) {
        throw SolveError("a load is too large to compute with; check the units.");
    }
    const Index size = settings.type == BasisType::Full ? slot.basis->size() : settings.size;
    auto model =
        std::make_shared<ReducedModel>(reduce(checked->system, slot.basis, size, slot.projectedLoads));
    model->patternSizes = slot.patternSizes;
    model->rayleigh = rayleigh();
    model->excitation = excitation_ = Excitation(*assembly_, loads, excitation_);
    if (checked->factor && !model->hasModes()) {
        model->fullStiffness = {checked, &*checked->factor};
    }
    return model;
}

std::shared_ptr<const ReducedModel> Analysis::reducedModel() {
    BasisSettings settings = scene_.basis;
    if (worksInSmoothSpace()) {
        settings.type = BasisType::Polynomial;
    }
    if (methodOf(settings.type).needsStableTruss) {
        (void)structure()->stiffnessFactor(
            "Add supports or bars, or choose the polynomial basis (basis.type) for a qualitative animation.");
    }
    return modelIn(derived_.chosen, settings);
}

Dynamics Analysis::reference(double step) {
    const BasisSettings largest = structure()->isDrawing()
                                      ? BasisSettings{BasisType::Polynomial, BasisSettings::largestSize}
                                      : BasisSettings{BasisType::Full};
    Dynamics dynamics{
        .model = modelIn(derived_.reference, largest), .step = step, .initial = initialStateOf(scene_)};
    if (!dynamics.model->hasModes() || scene_.time.integrator == Integrator::Newmark) {
        dynamics.integrator = Integrator::Newmark;
    }
    return dynamics;
}

Setup Analysis::setup() {
    Setup result{.scene = scene_, .structure = structure(), .warnings = structure()->warnings};
    Dynamics& dynamics = result.dynamics;
    dynamics = {.model = reducedModel(), .initial = initialStateOf(scene_)};
    result.scene.loads = sizedLoads(&result.warnings);
    Timing times = timing();
    if (scene_.compare.full) {
        result.reference = reference(times.step);
        dynamics.integrator = result.reference->integrator;
    } else {
        dynamics.integrator = scene_.time.integrator.value_or(
            dynamics.model->hasModes() ? Integrator::Exact : Integrator::Newmark);
    }
    dynamics.stability = Stability(dynamics.integrator, *dynamics.model);
    if (const double limit = dynamics.stability.limit(); limit > 0) {
        times = chooseTiming(scene_.time, times.period, excitation_.shortestPeriod(), 0.9 * limit);
    }
    dynamics.step = times.step;
    result.period = times.period;
    result.duration = times.duration;
    append(result.warnings, warningsAbout(result));
    return result;
}

std::shared_ptr<const ErrorEstimator> Analysis::errorEstimator() {
    const Structure& checked = *structure();
    if (!checked.factor || scene_.basis.type == BasisType::Full || checked.system->size() == 0) {
        return nullptr;
    }
    const auto model = reducedModel();
    std::pair key(model->basis, sizedLoads());
    if (derived_.estimatorFor != key) {
        const Matrix patterns = checked.system->dofs.toUnknowns(loadPatterns(*assembly_, key.second));
        derived_.estimator = std::make_shared<ErrorEstimator>(*model, patterns, *checked.factor,
                                                              derived_.estimator.get(), progress_);
        derived_.estimatorFor = std::move(key);
    }
    return derived_.estimator;
}

}  // namespace sway
