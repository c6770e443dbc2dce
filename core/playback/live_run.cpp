#include "core/playback/live_run.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <utility>

#include "core/analysis/analysis.h"
#include "core/assembly/remeshing.h"
#include "core/assembly/span_loads.h"
#include "core/base/text.h"
#include "core/constraints/coupling.h"
#include "core/nonlinear/deformation.h"
#include "core/playback/shown_results.h"

namespace sway {
namespace {

/// Empty once the sums have overflowed.
std::optional<double> readingOf(const SquaredError& sums) {
    return std::isfinite(sums.error + sums.reference) ? std::optional(sums.relative()) : std::nullopt;
}

/// Advances, and blends the time that each step took into `secondsPerStep`.
void advanceTimed(Simulation& simulation, double time, double& secondsPerStep) {
    const std::int64_t before = simulation.stepsComputed();
    const auto start = std::chrono::steady_clock::now();
    simulation.advanceTo(time);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (const std::int64_t steps = simulation.stepsComputed() - before; steps > 0) {
        secondsPerStep = std::lerp(secondsPerStep, elapsed.count() / static_cast<double>(steps),
                                   secondsPerStep > 0 ? 0.1 : 1);
    }
}

/// Writes in the size that the basis chose, so that a replay shows what was seen.
Scene sceneAsRun(const Setup& setup) {
    Scene scene = setup.scene;
    if (scene.basis.choosesItsSize() && !setup.structure->isNonlinear()) {
        scene.basis.size = static_cast<int>(setup.dynamics.model->requestedSize);
    }
    return scene;
}

void noteLoads(Snapshot& snapshot, const std::shared_ptr<const Setup>& setup, const Excitation& excitation) {
    const Vector amplitudes = excitation.amplitudes(snapshot.time);
    snapshot.axles = excitation.axlesAt(snapshot.time);
    if (snapshot.hasBeams()) {
        snapshot.spanLoads = [setup, amplitudes, axles = snapshot.axles] {
            const CoupledModel& model = *setup->dynamics.model;
            return spanLoadsAt(*model.system->assembly, loadsOf(setup->scene),
                               model.excitation.patternsOfLoads(), amplitudes, axles);
        };
    }
    for (const Index pattern : excitation.patternsOfLoads()) {
        snapshot.loadFactors.push_back(pattern >= 0 ? amplitudes[pattern] : 0);
    }
    snapshot.windFactor = excitation.windFactor(snapshot.time);
    snapshot.air = excitation.airAt(snapshot.time);
    snapshot.drivingFrequency = excitation.drivingFrequency(snapshot.time);
    snapshot.groundTime = excitation.groundTime(snapshot.time);
}

}  // namespace

LiveRun::LiveRun(std::shared_ptr<const Setup> setup, std::shared_ptr<const Setup> kept)
    : main_(std::move(setup)) {
    if (kept) {
        record({.scene = sceneAsRun(*kept)});
        record({.kind = Event::Kind::Keep});
        kept_ = std::make_unique<RecordedRun>(std::move(kept));
    }
    record({.scene = sceneAsRun(*main_.setup())});
    record({.kind = Event::Kind::Restart});
    initialEvents_ = events_ ? events_->size() : 0;
    if (const auto& reference = main_.setup()->reference) {
        reference_.emplace(*reference);
    }
    followLinearTwin();
    main_.onSample = [this](const History::Sample& sample) { observe(sample); };
    restartReadings();
}

/// The twin takes the place of any run that was kept. Unlike that, it goes along with the edits.
void LiveRun::followLinearTwin() {
    const std::shared_ptr<const Setup>& twin = main_.setup()->linearTwin;
    if (twin && keepsTwin_ && kept_) {
        kept_->edit(twin, [&](Simulation& linear) { linear.adopt(twin->dynamics); });
    } else if (twin) {
        kept_ = std::make_unique<RecordedRun>(twin);
        if (latestTime() > 0) {
            kept_->edit(twin, [&](Simulation& linear) { linear.follow(simulation()); });
        }
        keptAt_ = latestTime() > 0 ? latestTime() : -1;
    } else if (keepsTwin_) {
        kept_.reset();
    }
    keepsTwin_ = twin != nullptr;
}

void LiveRun::record(Event event) {
    logBytes_ += 8 * sizeof(Event);  // This covers its loads, its supports and copies of the list.
    for (const auto property : perBarProperties) {
        const std::optional<PerBar>& values = event.scene.material.*property;
        logBytes_ += values ? sizeof(double) * values->size() : 0;
    }
    if (event.scene.model && event.scene.model != main_.setup()->scene.model) {
        logBytes_ += 64 * static_cast<std::size_t>(event.scene.truss().barCount());
    }
    if (!events_ || logBytes_ > mostLogBytes) {
        events_.reset();
        return;
    }
    event.time = latestTime();
    auto longer = std::make_shared<EventLog>(*events_);
    longer->push_back(std::make_shared<Event>(std::move(event)));
    events_ = std::move(longer);
}

void LiveRun::lookBack(double time) {
    const bool isPast = time < history().samples().back()->time;
    past_ = isPast ? std::optional(main_.checkpointAt(time)) : std::nullopt;
}

void LiveRun::resume() {
    const std::optional<RecordedRun::Checkpoint> checkpoint = std::exchange(past_, std::nullopt);
    if (!checkpoint) {
        return;
    }
    const double then = checkpoint->sample->time;
    const std::shared_ptr<const Setup> present = main_.setup();
    const std::shared_ptr<const ErrorEstimator> estimator = estimator_;
    main_.rewindTo(*checkpoint);
    if (events_) {
        const auto end = std::find_if(events_->begin() + static_cast<std::ptrdiff_t>(initialEvents_),
                                      events_->end(), [&](const auto& event) { return event->time >= then; });
        events_ = std::make_shared<EventLog>(events_->begin(), end);
    }
    if (kept_ && keptAt_ < then && kept_->checkpointAt(then).sample->time <= then) {
        kept_->rewindTo(kept_->checkpointAt(then));
        kept_->simulation().advanceTo(then);
    } else {
        keepsTwin_ = false;
        forget();
    }
    record({.kind = Event::Kind::LetGo});
    reference_.reset();
    peaks_.resize(0);
    adopt(present);
    setEstimator(estimator);
}

void LiveRun::restartReadings() {
    estimate_.reset();
    estimatedAt_ = comparedAt_ = time();
    readings_.errors.reset();
    readings_.largestError = readings_.secondsPerStep = 0;
    if (main_.setup()->isQualitative()) {
        readings_.estimate.reset();
    } else if (RunningEstimate::applies(simulation().model(), estimator_.get())) {
        estimate_.emplace(simulation(), estimator_);
    }
}

void LiveRun::adopt(std::shared_ptr<const Setup> setup) {
    resume();
    if (!setup->scene.truss().hasRowsOf(main_.setup()->scene.truss())) {
        pull(std::nullopt);
        if (kept_) {
            keepsTwin_ = false;
            forget();
        }
    }
    record({.scene = sceneAsRun(*setup)});
    if (setup->scene.model != main_.setup()->scene.model) {
        peaks_.resize(0);
    }
    if (setup->scene.bodies != main_.setup()->scene.bodies ||
        setup->scene.joints != main_.setup()->scene.joints) {
        swings_.clear();
    }
    const Setup& next = *setup;
    if (next.structure->system->size() >= Analysis::largeSize &&
        next.scene.basis != main_.setup()->scene.basis) {
        readings_.estimate.reset();  // The next one takes long enough for this one to mislead.
    }
    main_.edit(std::move(setup), [&](Simulation& simulation) {
        simulation.adopt(next.dynamics);
        if (!next.reference) {
            reference_.reset();
        } else if (reference_) {
            reference_->adopt(*next.reference);
            simulation.follow(*reference_);
        } else {
            reference_.emplace(*next.reference).follow(simulation);
        }
    });
    followLinearTwin();
    estimator_.reset();
    restartReadings();
}

void LiveRun::setEstimator(std::shared_ptr<const ErrorEstimator> estimator) {
    estimator_ = std::move(estimator);
    if (estimator_ && !estimate_) {
        estimate_.emplace(simulation(), estimator_);
        // The state may have come from another basis, or be rest, so the first reading is of the static
        // response.
        const CoupledModel& model = main_.simulation().model();
        const Vector mean = model.excitation.meanAmplitudes();
        const Vector now = simulation().excitation().amplitudes(latestTime());
        const Vector& amplitudes = now.squaredNorm() > 0 ? now : mean;
        try {
            const Vector signals = now.squaredNorm() > 0 ? simulation().excitation().motions(latestTime())
                                                         : Vector::Ones(model.excitation.motionCount());
            const StaticState rest = staticStateOf(model, amplitudes, signals);
            readings_.estimate = readingOf(estimator_->evaluate(model, rest.state, rest.amplitudes));
        } catch (const SolveError&) {
            readings_.estimate.reset();  // The bodies have no equilibrium, so it waits for the run.
        }
    }
}

double LiveRun::memorySince(double& lastTime, double time) const {
    return std::exp(-(time - std::exchange(lastTime, time)) / (2 * main_.setup()->period));
}

void LiveRun::observe(const History::Sample& sample) {
    const double time = sample.time;
    const State& state = sample.state;
    if (tracksPeaks_) {
        raisePeaks(state);
    }
    if (estimate_) {
        estimate_->addInstant(simulation(), state, memorySince(estimatedAt_, time));
        readings_.estimate = estimate_->recent().total();
    }
}

void LiveRun::advanceTo(double time) {
    resume();
    if (kept_) {
        try {
            advanceTimed(kept_->simulation(), time, keptSecondsPerStep_);
        } catch (const BlowUp& error) {
            throw BlowUp(formatted("in the ghost, {}", error.what()));
        }
    }
    std::future<void> referenceRun;
    if (reference_) {
        referenceRun = std::async(std::launch::async,
                                  [&, &reference = *reference_, progress = ProgressScope::current()] {
                                      const ProgressScope scope(progress);
                                      advanceTimed(reference, time, readings_.referenceSecondsPerStep);
                                  });
    }
    advanceTimed(main_.simulation(), time, readings_.secondsPerStep);
    if (referenceRun.valid()) {
        referenceRun.get();
    }
}

double LiveRun::reach(double seconds) const {
    const auto spanOf = [&](const Simulation& simulation, double secondsPerStep) {
        return simulation.dynamics().step *
               (secondsPerStep > 0 ? std::max(1.0, seconds / secondsPerStep) : 1);
    };
    double span = spanOf(simulation(), readings_.secondsPerStep);
    if (reference_) {
        span = std::min(span, spanOf(*reference_, readings_.referenceSecondsPerStep));
    }
    if (kept_) {
        span = std::min(span, spanOf(kept_->simulation(), keptSecondsPerStep_));
    }
    return time() + span;
}

double LiveRun::shortestStep() const {
    return std::min(simulation().dynamics().step, kept_ ? kept_->simulation().dynamics().step : HUGE_VAL);
}

void LiveRun::addGust(double duration) {
    resume();
    record({.kind = Event::Kind::Gust, .duration = duration});
    main_.addGust(duration);
    if (estimate_) {
        estimate_->restartSecondRun();
    }
    if (kept_) {
        kept_->addGust(duration);
    }
    if (reference_) {
        reference_->addGust(duration);
    }
}

bool LiveRun::release(const ShownResult& shape) {
    resume();
    const std::optional<Shape> shown = shapeOf(*main_.setup(), shape);
    if (!shown || shape.kind == ShownResult::Kind::OnPath) {
        return false;
    }
    record({.kind = Event::Kind::Release, .shape = shape});
    main_.edit(main_.setup(), [&](Simulation& simulation) {
        const CoupledModel& model = simulation.model();
        const System& system = *model.system;
        const Vector signals = simulation.state().supportMotion;
        const bool isStatic = shape.kind == ShownResult::Kind::Static;
        const Vector nodal = remeshed(shown->nodal, *shown->assembly, *system.assembly) -
                             system.supportDisplacement(isStatic ? signals : Vector::Zero(signals.size()));
        State start;
        if (model.isNonlinear()) {  // A mode is a small motion about the rest state.
            const Vector unknowns = system.dofs.toUnknowns(isStatic ? nodal : Vector(system.rest + nodal));
            start = model.stateWith(isStatic || !model.canSolveInFull() || system.rest.norm() > nodal.norm()
                                        ? unknowns
                                        : withLinearStrains(system, unknowns, signals),
                                    Vector::Zero(unknowns.size()));
        } else {
            start = model.project(nodal, Vector::Zero(nodal.size()));
        }
        start.linkage = shown->linkageAt(1);
        simulation.setState(start);
    });
    if (reference_) {
        reference_->follow(simulation());
    }
    restartReadings();
    return true;
}

void LiveRun::pull(const std::optional<Pull>& pull) {
    resume();
    const std::optional<Pull>& before = simulation().excitation().pull;
    if (pull == before) {
        return;
    }
    record({.kind = pull ? Event::Kind::Pull : Event::Kind::LetGo, .pull = pull.value_or(Pull{})});
    if (pull && before) {
        main_.simulation().setPull(pull);
    } else {
        main_.edit(main_.setup(), [&](Simulation& simulation) { simulation.setPull(pull); });
    }
    if (reference_) {
        reference_->setPull(pull);
    }
}

bool LiveRun::breakMember(std::int64_t number) {
    resume();
    const Truss& truss = main_.setup()->scene.truss();
    const std::optional<int> member = truss.barNumbers().find(number, truss.barCount());
    if (!member || !simulation().model().isNonlinear()) {
        return false;
    }
    record({.kind = Event::Kind::Break, .bar = number});
    main_.edit(main_.setup(), [&](Simulation& simulation) { simulation.breakMember(*member); });
    if (reference_) {
        reference_->breakMember(*member);
    }
    restartReadings();
    return true;
}

void LiveRun::keep() {
    resume();
    if (keepsTwin_) {
        return;
    }
    record({.kind = Event::Kind::Keep});
    kept_ = std::make_unique<RecordedRun>(main_.setup(), &simulation());
    keptAt_ = latestTime();
    keptSecondsPerStep_ = 0;
}

void LiveRun::forget() {
    record({.kind = Event::Kind::Forget});
    if (!keepsTwin_) {
        kept_.reset();
    }
}

void LiveRun::trackPeaks(bool on) {
    if (std::exchange(tracksPeaks_, on) != on) {
        peaks_.resize(0);
    }
}

void LiveRun::raisePeaks(const State& state) {
    const Vector forces = simulation().model().axialForces(state);
    if (peaks_.size() == 0) {
        peaks_ = forces;
        peaksSince_ = latestTime();
    }
    peaks_ = (forces.array().abs() > peaks_.array().abs()).select(forces, peaks_);
}

Snapshot LiveRun::withRunData(Snapshot snapshot, const std::shared_ptr<const Setup>& setup,
                              const State& state, const Excitation& excitation) {
    const CoupledModel& model = *setup->dynamics.model;

    snapshot.time = time();
    noteLoads(snapshot, setup, excitation);
    snapshot.state = state;
    snapshot.linkage = state.linkage;
    snapshot.swings = swings_ = swingsOf(model, snapshot, swings_);
    snapshot.pull = past_ ? std::nullopt : excitation.pull;
    if (tracksReactions_ && !setup->structure->isUnderbraced()) {
        snapshot.balance = reactionMeter_.read(setup, state, excitation, snapshot.time);
    }
    return snapshot;
}

Snapshot LiveRun::snapshotOfThePast(const RecordedRun::Checkpoint& checkpoint) {
    const History::Sample& sample = *checkpoint.sample;
    const Vector shown = sample.model->displacements(sample.state);
    Snapshot result = withRunData(makeSnapshot(*sample.model, sample.state, shown), checkpoint.setup,
                                  sample.state, *checkpoint.excitation);
    if (kept_ && keptAt_ < time()) {
        const History::Sample& ghost = *kept_->checkpointAt(time()).sample;
        attachGhost(result, shown,
                    remeshed(ghost.model->displacements(ghost.state), *ghost.model->system->assembly,
                             *result.assembly));
        result.ghostIsKept = true;
    }
    return result;
}

Snapshot LiveRun::snapshot() {
    if (past_) {
        return snapshotOfThePast(*past_);
    }
    const CoupledModel& model = main_.simulation().model();
    const Assembly& assembly = *model.system->assembly;
    const State state = simulation().state();
    const Shared<OwnResult>& own = main_.setup()->scene.compare.result;
    if (quickSnapshots_ && !reference_ && !own && !kept_ && !tracksPeaks_) {
        if (std::optional<Snapshot> snapshot = quickSnapshots_->make(model, state)) {
            Snapshot result = withRunData(std::move(*snapshot), setup(), state, simulation().excitation());
            result.readings = readings_;
            return result;
        }
    }
    const Vector shown = model.displacements(state);
    Snapshot result =
        withRunData(makeSnapshot(model, state, shown), setup(), state, simulation().excitation());

    std::optional<Vector> ghost;
    if (reference_) {
        ghost = reference_->model().displacements(reference_->state());
    } else if (own && !own->isStatic()) {
        ghost = ownResultAt(*own, time(), main_.simulation().dynamics().step);
    }
    if (tracksPeaks_) {
        raisePeaks(state);
        result.peakForces.assign(peaks_.begin(), peaks_.end());
        result.peaksSince = peaksSince_;
    }
    if (ghost && (!readings_.errors || time() > comparedAt_)) {
        Errors errors = readings_.errors.value_or(Errors{});
        const State other = reference_ ? reference_->state() : State{};
        const Vector& strained = result.strainedDisplacements ? *result.strainedDisplacements : shown;
        errors.add(
            reference_
                ? ReferenceSolution(
                      *model.system,
                      other.nonlinear ? reference_->model().displacements(other.strained()) : *ghost,
                      other.breaks())
                      .measure(strained, state.breaks())
                : ReferenceSolution(*model.system, shown, state.breaks()).measure(*ghost, state.breaks()),
            memorySince(comparedAt_, time()));
        readings_.errors = errors;
    }
    if (!ghost && kept_) {
        const CoupledModel& other = kept_->simulation().model();
        ghost = remeshed(other.displacements(kept_->simulation().state()), *other.system->assembly, assembly);
        result.ghostIsKept = true;
    }
    result.readings = readings_;
    if (ghost) {
        attachGhost(result, shown, *ghost);
        readings_.largestError = result.readings.largestError;
    }
    return result;
}

std::vector<double> swingsOf(const CoupledModel& model, const Snapshot& snapshot,
                             std::vector<double> before) {
    const Linkage& linkage = model.linkage();
    before.resize(linkage.groups.size());
    for (std::size_t index = 0; index < before.size(); ++index) {
        const BodyGroup& group = linkage.groups[index];
        before[index] = std::max(before[index], swingOf(group, snapshot, model.system->truss()));
    }
    return before;
}

void attachGhost(Snapshot& snapshot, const Vector& shown, const Vector& given) {
    const Vector ghost = withOtherRowsOf(given, shown);
    snapshot.ghost.assign(ghost.begin(), ghost.end());
    snapshot.readings.largestError =
        std::max(snapshot.readings.largestError, snapshot.layout.largestDisplacement(Vector(ghost - shown)));
}

}  // namespace sway
