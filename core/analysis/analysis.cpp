#include "core/analysis/analysis.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/data_doubts.h"
#include "core/analysis/running_estimate.h"
#include "core/assembly/load_patterns.h"
#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/model/defaults.h"
#include "core/reduction/modal_derivatives.h"

namespace sway {
namespace {

double bytesOf(Index vectors, const Structure& structure) {
    return static_cast<double>(vectors * structure.system->size()) * sizeof(double);
}

// A basis that chooses its own size stays within these.
constexpr int largestOwnSize = 480;
constexpr double mostOwnBytes = 160e6;

void requireAffordable(Index size, int asked, const Structure& structure) {
    if (size > BasisSettings::largestSize) {
        throw InputError(formatted(
            "basis.size is {}, and the limit is {}. For no reduction at all, choose the basis type \"full\".",
            asked, BasisSettings::largestSize));
    }
    constexpr double copies = 5;  // They include the error estimate's.
    requireMemory(copies * bytesOf(size, structure), formatted("a basis of {}", counted(size, "vector")),
                  "Make basis.size smaller.");
}

/// Fills in the constraint report and the coupled modes. Throws SolveError if the joints contradict each
/// other.
void describeLinkage(Setup& setup) {
    const CoupledModel& model = *setup.dynamics.model;
    setup.constraintReport = {.unknowns = model.size()};
    if (!model.isCoupled()) {
        return;
    }
    const Vector signals = model.excitation.motions(0);
    setup.constraintReport =
        reportConstraints(model, assembled(model.linkage(), model.linkage().start(signals)));
    append(setup.warnings, explainMisfits(setup.scene, model.linkage(), signals));
    try {
        if (model.hasModes()) {
            setup.vibration = std::make_shared<Vibration>(
                vibrationAbout(model, meanStaticStateOf(model), BasisSettings::largestSize));
        }
    } catch (const SolveError&) {
        setup.vibration.reset();  // There is no equilibrium, and it can run all the same.
    }
}

ErrorEstimator makeEstimator(const SharedStructure& structure, const SharedBasis& basis,
                             const Loads& unitLoads, const std::vector<Index>& attached,
                             const std::vector<ErrorEstimator::Sine>& sines, const ErrorEstimator* reusable,
                             const Progress& progress) {
    const System& system = *structure->system;
    Matrix forces = sideBySide(patternsInUnknowns(system, unitLoads), unitForces(system, attached));
    return {system, *factorOf(structure), basis, std::move(forces), sines, reusable, progress};
}

}  // namespace

Analysis::Stages& Analysis::stages() {
    if (stages_.structure != structure()) {
        stages_ = {.structure = structure()};
    }
    return stages_;
}

BasisInputs Analysis::basisInputs(const SharedStructure& checked, BasisType type) {
    const BasisMethod& method = methodOf(type);
    const System& system = *checked->system;
    const Loads loads = combinedLoads(*system.assembly, sizedLoads());
    BasisInputs inputs{type, checked->system, factorOf(checked),
                       loadsThatShape(type, loads, [this](double frequency) { return isFast(frequency); }),
                       type == BasisType::File ? scene().basis.file : Shared<Table>{}};
    const auto drives = [](const Signal& signal) { return !drivingFrequencies(signal).empty(); };
    if (method.loadUse == BasisMethod::LoadUse::AnyWindDirection &&
        (std::ranges::any_of(inputs.loads, drives, &Load::signal) ||
         std::ranges::any_of(system.motions, drives))) {
        inputs.damping = rayleigh();
    }
    if (method.usesJoints) {
        inputs.attached = system.dofs.unknownsOf(jointedNodes(scene().joints));
    }
    if (method.loadUse == BasisMethod::LoadUse::WholeRun) {
        inputs.run = {.bodies = scene().bodies,
                      .joints = scene().joints,
                      .constraints = scene().constraints,
                      .damping = scene().damping,
                      .time = scene().time,
                      .initial = scene().initial};
    }
    return inputs;
}

Matrix Analysis::sampleReference(Index count) {
    const Timing times = timing();
    const Index kept = std::min<Index>(count, times.stepCount());
    requireMemory(3 * bytesOf(kept, *structure()), "the snapshots for a POD", "Choose another basis.type.");
    Matrix columns(structure()->system->size(), kept);
    Index column = 0;
    sampleRun(reference(times.step), times.stepCount(), count, progress(),
              [&](const Simulation& full) { columns.col(column++) = full.state().position; });
    return columns;
}

std::shared_ptr<const CoupledModel> Analysis::modelIn(Reduction& reduction, const SharedStructure& checked,
                                                      BasisType type, int size) {
    const BasisInputs inputs = basisInputs(checked, type);
    SharedBasis basis = reduction.basis.find(inputs);
    if (!basis && type == BasisType::Auto && inputs.stiffness && dragForces_.cols() >= size &&
        dragForces_.rows() == checked->system->size()) {
        Basis followed = enriched({}, *checked->system, *inputs.stiffness, dragForces_.leftCols(size));
        followed.added = 0;
        assumeFirstFrequency(firstPositive(diagonalise(followed.stiffness, followed.mass).frequencies()));
        basis = reduction.basis.put(inputs, std::move(followed));
    }
    if (!basis || (!basis->exhausted && basis->size() < size)) {
        // A large model moves first, and gets its reserve afterward, but a POD would have to repeat its run
        // for that.
        const bool reserves = !isDragged() && (basis || !isLarge() || type == BasisType::Pod);
        const Index count =
            std::min(std::max<Index>(size, reserves ? affordableReserve() : 0), checked->system->size());
        if (type != BasisType::Full) {
            requireAffordable(count, size, *checked);
        }
        const BasisRequest request{inputs,
                                   count,
                                   [this](const EigenOptions& options) { return modes(options); },
                                   [this] { return slowestTwoModes(); },
                                   [this]() -> const SmoothSpace& { return smoothSpace(); },
                                   [&] { return sampleReference(std::max<Index>(200, 2 * count)); },
                                   progress()};
        basis = reduction.basis.put(inputs, makeBasis(request));
    }
    return reduction.projection.model(
        {checked, basis, size, sizedLoads(), excitation(), rayleigh(), largeDeflectionForces(type)}, scene(),
        progress());
}

std::shared_ptr<const Matrix> Analysis::largeDeflectionForces(BasisType type) {
    if (!structure()->isNonlinear() || type == BasisType::Full ||
        scene().basis.enrichment == Enrichment::None) {
        return nullptr;
    }
    return stages().largeDeflection.get(
        basisInputs(structure(), BasisType::Auto).loads, [this](const Loads& loads) {
            return forcesOfLargeDeflection(*structure()->system, *factorOf(structure()), loads,
                                           slowestTwoModes().vectors);
        });
}

bool Analysis::runsInFull() {
    const System& system = *structure()->system;
    return scene().basis.type == BasisType::Full ||
           (structure()->isNonlinear() &&
            (system.layout().hasRotations() || !structure()->factor || system.size() == 0 ||
             (scene().basis.choosesItsSize() && (!isLarge() || system.assembly->elements.canBreak()))));
}

std::shared_ptr<const CoupledModel> Analysis::reducedModel(int size) {
    if (runsInFull()) {
        return fullModel();
    }
    const BasisType type = worksInSmoothSpace() ? BasisType::Polynomial : scene().basis.type;
    if (methodOf(type).needsStableTruss) {
        (void)structure()->stiffnessFactor(
            "Add supports or bars, or choose the polynomial basis (basis.type) for a qualitative animation.");
    }
    return modelIn(stages().chosen, structure(), type, size);
}

std::shared_ptr<const CoupledModel> Analysis::fullModel() {
    const SharedStructure asRows = withSupportsAsRows();
    return modelIn(asRows ? stages().withSupportRows : stages().reference, asRows ? asRows : structure(),
                   worksInSmoothSpace() ? BasisType::Polynomial : BasisType::Full,
                   BasisSettings::largestSize);
}

Dynamics Analysis::reference(double step) {
    const auto model = modelIn(stages().reference, structure(),
                               structure()->isUnderbraced() ? BasisType::Polynomial : BasisType::Full,
                               BasisSettings::largestSize);
    return {.model = model,
            .step = step,
            .initial = initialStateOf(scene()),
            .integrator = scene().time.integrator == Integrator::Newmark ? Integrator::Newmark
                                                                         : model->defaultIntegrator()};
}

std::shared_ptr<const ErrorEstimator> Analysis::errorEstimator() {
    const bool applies = structure()->factor && !runsInFull() && !structure()->isNonlinear() &&
                         structure()->system->size() > 0;
    return applies ? estimatorOf(*reducedModel()) : nullptr;
}

std::shared_ptr<const ErrorEstimator> Analysis::estimatorOf(const CoupledModel& model) {
    constexpr std::size_t mostSines = 16;
    std::vector<ErrorEstimator::Sine> sines;
    for (const auto& [pattern, frequency] : model.excitation.sines()) {
        if (isFast(frequency) && sines.size() < mostSines) {
            sines.emplace_back(pattern, Harmonic{frequency, 2 / timing().duration, model.rayleigh});
        }
    }
    auto& cache = stages().estimator;
    return cache.get(structure(), model.basis, UnitLoads(*model.system->assembly, sizedLoads()).loads,
                     model.attached, sines, makeEstimator, cache.last().get(), progress());
}

int Analysis::leastOwnSize() {
    const auto shapes = std::ssize(rowsUnderTraffic(*structure()->system->assembly, sizedLoads()));
    const double room = std::min<double>(2 * largestOwnSize, mostOwnBytes / bytesOf(1, *structure()));
    return std::max(BasisSettings::usualSize,
                    static_cast<int>(std::min(room, static_cast<double>(BasisSettings::usualSize + shapes))));
}

int Analysis::basisSize() {
    if (!scene().basis.choosesItsSize() || !structure()->factor) {
        return scene().basis.size.value_or(BasisSettings::usualSize);
    }
    const auto& settled = stages().settledSize.last();
    return std::max(leastOwnSize(), settled ? *settled : 0);
}

/// The trial has the default step, whatever the scene's, and is cut short where it would take long.
double Analysis::trialError(int size) {
    constexpr std::int64_t mostSteps = 200'000;
    const auto model = reducedModel(size);
    if (model->isComplete()) {
        return 0;
    }
    const TimeDemands demands = timeDemands();
    TimeSettings times;
    if (const std::optional<double> duration = scene().time.duration) {
        times.duration = std::min(*duration, 4 * defaultDuration(demands.period, demands.loads));
    }
    const Timing trial = chooseTiming(times, demands);
    const Dynamics dynamics{model, trial.step, initialStateOf(scene()), model->defaultIntegrator()};
    return estimateBasisError(dynamics, std::min(trial.stepCount(), mostSteps), estimatorOf(*model),
                              progress())
        .value_or(0);
}

bool Analysis::settleBasisSize() {
    if (!scene().basis.choosesItsSize() || structure()->isNonlinear() || !structure()->factor) {
        return false;
    }
    const int before = basisSize();
    Scene withoutView = scene();
    withoutView.view = {};
    return before != *stages().settledSize.get(withoutView, [this](const Scene&) {
        const int least = leastOwnSize();
        int size = least;
        try {
            while (size < largestOwnSize && bytesOf(2 * size, *structure()) <= mostOwnBytes &&
                   trialError(size) > ErrorEstimate::goodEnough) {
                size *= 2;
                (void)reducedModel(size);
            }
        } catch (const SolveError&) {
            if (size == least) {
                throw;
            }
            size /=
                2;  // The larger one does not fit in the memory, and the estimate will show what that costs.
        }
        return size;
    });
}

Setup Analysis::setup() {
    settleBasisSize();
    return quickSetup();
}

Setup Analysis::quickSetup() {
    Setup result{.scene = scene(), .structure = structure(), .warnings = structure()->warnings};
    const auto model = reducedModel();
    result.scene.loads = sizedLoads(&result.warnings);
    Timing times = timing();
    if (model->isNonlinear() && !model->basis->isIdentity()) {
        // Its steps are cheap, and lose phase where the exact integrator's do not.
        times = timing(times.step / 3);
    }
    // Both runs of a comparison have one integrator, and a coupled model has no choice.
    Integrator integrator = model->defaultIntegrator();
    if (scene().compare.full) {
        result.reference = reference(times.step);
        integrator = result.reference->integrator =
            integrator == Integrator::Exact ? result.reference->integrator : integrator;
    } else if (!model->isCoupled()) {
        integrator = scene().time.integrator.value_or(integrator);
    }
    if (model->isNonlinear()) {
        integrator = Integrator::Newmark;  // It has a method of its own, which is as stable.
    }
    if (model->basis->isIdentity()) {
        withSupportsAsRows(&result.warnings);
    }
    result.dynamics = {.model = model, .initial = initialStateOf(scene()), .integrator = integrator};
    describeLinkage(result);
    result.dynamics.stability = Stability(integrator, *model);
    if (const double limit = result.dynamics.stability.limit(); limit > 0 && std::isfinite(limit)) {
        times = timing(0.9 * limit);
    }
    result.dynamics.step = times.step;
    result.period = times.period;
    result.duration = times.duration;
    result.isDragged = isDragged();
    append(result.warnings, doubtsAboutData(scene()));
    append(result.warnings, warningsAbout(result));
    result.drawnStructure = drawnStructure();
    if (scene().compare.linear && geometryOf(scene()) != Geometry::Linear) {
        addLinearTwin(result);
    }
    return result;
}

void Analysis::addLinearTwin(Setup& setup) {
    Scene linear = setup.scene;
    linear.geometry = Geometry::Linear;
    linear.compare = {};
    linearTwin_ = linearTwin_ ? linearTwin_ : std::make_shared<Analysis>();
    linearTwin_->setScene(linear, progress());
    try {
        setup.linearTwin = std::make_shared<Setup>(linearTwin_->quickSetup());
    } catch (const MechanismError&) {
        setup.warnings.emplace_back(
            "Linear theory has no answer for a structure with mechanisms, so there is no ghost.");
    }
}

void Analysis::followDrag(bool on) {
    constexpr Index leastSize = 200;  // A smaller model's own basis is as quick.
    if (isDragged() && !on) {
        dragForces_ = Matrix();
        stages_ = {};
    }
    setDragged(on);
    if (const SharedBasis& basis = stages_.chosen.basis.last();
        on && basis && basis->type == BasisType::Auto && basis->vectors.rows() >= leastSize &&
        basis->vectors.rows() != dragForces_.rows()) {
        dragForces_ = symmetricTimes(stages_.structure->system->stiffness, basis->vectors);
    }
}

Index Analysis::affordableReserve() {
    constexpr double mostBytes = 256e6;
    return bytesOf(reserve_, *structure()) <= mostBytes ? reserve_ : 0;
}

void Analysis::fillReserve() {
    (void)reducedModel(std::max(basisSize(), static_cast<int>(affordableReserve())));
}

std::optional<Scene> Analysis::provisionalScene() {
    constexpr int size = 8;
    if (!methodOf(scene().basis.type).isSlow || structure()->isNonlinear() || !isLarge() ||
        !structure()->factor || stages().chosen.basis.last() || basisSize() <= size ||
        !scene().joints.empty() || scene().compare != Comparison{}) {
        return std::nullopt;
    }
    Scene quick = scene();
    quick.basis.type = BasisType::Ritz;
    quick.basis.size = size;
    return quick;
}

}  // namespace sway
