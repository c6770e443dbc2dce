#include "core/study/analysis.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "core/assembly/load_patterns.h"
#include "core/dynamics/frame.h"
#include "core/model/defaults.h"
#include "core/model/text.h"

namespace sway {
namespace {

constexpr double classroomSway = 0.05;  // of the height
constexpr double samplesPerPeriod = 40;
constexpr double defaultPeriods = 10;

std::int64_t stepsToCover(double duration, double step) {
    return std::max<std::int64_t>(1, std::llround(std::ceil(std::min(duration / step, 1e18) * (1 - 1e-12))));
}

void chooseTimes(Setup& setup, Warnings& warnings) {
    const TimeSettings& time = setup.scene.time;
    const double loadPeriod = setup.dynamics.model->excitation.shortestPeriod();
    setup.duration = time.duration.value_or(defaultPeriods * setup.period);
    const double longestStep = std::min(setup.period, loadPeriod) / samplesPerPeriod;
    setup.dynamics.step =
        time.step.value_or(setup.duration / static_cast<double>(stepsToCover(setup.duration, longestStep)));
    if (setup.dynamics.step > loadPeriod / 8) {
        warnings.push_back(
            std::format("The step of {} is too long to follow a load that changes within {}; use {} or less.",
                        withUnit(setup.scene, setup.dynamics.step, Quantity::Time),
                        withUnit(setup.scene, loadPeriod, Quantity::Time),
                        withUnit(setup.scene, loadPeriod / samplesPerPeriod, Quantity::Time)));
    }
}

}  // namespace

std::int64_t Setup::stepCount() const {
    return stepsToCover(duration, dynamics.step);
}

std::string explainQualitative(const Structure& structure) {
    if (structure.isDrawing()) {
        return std::format(
            "This model is a drawing: its bars leave {}, so it is moved in a smooth polynomial basis. The "
            "result "
            "is qualitative, and bar forces and stresses have no meaning.",
            counted(structure.mechanismCount(), "mechanism"));
    }
    return std::format("The result is qualitative, since the truss has {}.", structure.describeMechanisms());
}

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

Loads Analysis::sizedLoads(Warnings& warnings) {
    const Structure& checked = *structure();
    const System& system = *checked.system;
    Loads loads = loadsOf(scene_, &warnings);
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

const std::shared_ptr<const Basis>& Analysis::basisFor(const Loads& loads) {
    const Structure& checked = *structure();
    const BasisType type = worksInSmoothSpace() ? BasisType::Polynomial : scene_.basis.type;
    const Loads shaping = loadsThatShape(type, loads);
    const std::shared_ptr<const Basis>& known = derived_.basis;
    if (known && known->type == type && derived_.basisLoads == shaping &&
        (known->exhausted || known->size() >= scene_.basis.size)) {
        return known;
    }
    const BasisRequest request{
        .system = checked.system.get(),
        .stiffness = checked.factor ? &*checked.factor : nullptr,
        .loads = shaping,
        .size = std::max<Index>(scene_.basis.size, reserve_),
        .lowestModes = [&](const EigenOptions& options) { return lowestModes(checked, options, progress_); },
        .smoothSpace = [this]() -> const SmoothSpace& { return smoothSpace(); },
        .progress = progress_,
    };
    derived_.basis = std::make_shared<Basis>(makeBasis(type, request));
    derived_.basisLoads = shaping;
    derived_.projectedFor.reset();
    return derived_.basis;
}

const Matrix& Analysis::projectedLoads(const Loads& loads) {
    if (derived_.projectedFor != loads) {
        const Matrix patterns = structure()->system->dofs.toUnknowns(loadPatterns(*assembly_, loads));
        derived_.projectedLoads = derived_.basis->vectors.transpose() * patterns;
        derived_.projectedFor = loads;
    }
    return derived_.projectedLoads;
}

Setup Analysis::setup() {
    Setup result{.scene = scene_, .structure = structure(), .warnings = structure()->warnings};
    Warnings& warnings = result.warnings;
    if (methodOf(scene_.basis.type).needsStableTruss && !worksInSmoothSpace()) {
        (void)result.structure->stiffnessFactor(
            "Add supports or bars, or choose the polynomial basis (basis.type) for a qualitative animation.");
    }
    const Loads loads = sizedLoads(warnings);
    result.scene.loads = loads;

    const std::shared_ptr<const Basis> basis = basisFor(loads);
    ReducedModel model = reduce(result.structure->system, basis, scene_.basis.size, projectedLoads(loads));
    if (!model.loads.allFinite()) {
        throw SolveError("a load is too large to compute with; check the units.");
    }
    model.rayleigh = rayleigh();
    model.excitation = excitation_ = Excitation(*assembly_, loads, excitation_);

    if (result.isQualitative()) {
        warnings.push_back(explainQualitative(*result.structure));
    }
    const std::optional<double> frequency = firstFrequency();
    if (assembly_->totalMass == 0) {
        warnings.emplace_back("The truss has no mass, so it follows its loads without vibrating.");
    }
    if (model.size() == 0) {
        warnings.emplace_back("Every node is fixed, so nothing moves.");
    }
    result.period = frequency ? 1 / *frequency : 1;
    result.dynamics = {.model = std::make_shared<ReducedModel>(std::move(model)),
                       .initial = initialStateOf(scene_)};
    chooseTimes(result, warnings);
    return result;
}

}  // namespace sway
