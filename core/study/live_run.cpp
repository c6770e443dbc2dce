#include "core/study/live_run.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <utility>

namespace sway {
namespace {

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

}  // namespace

LiveRun::LiveRun(std::shared_ptr<const Setup> setup)
    : setup_(std::move(setup)), simulation_(setup_->dynamics) {
    if (setup_->reference) {
        reference_.emplace(*setup_->reference);
    }
    simulation_.setObserver([this](double time, const State& state) { observe(time, state); });
    beginStretch();
}

void LiveRun::beginStretch() {
    history_.begin(simulation_, setup_->period / 50);
    estimate_ = {};
    estimatedAt_ = comparedAt_ = time();
    readings_.errors.reset();
    readings_.largestError = readings_.secondsPerStep = 0;
    if (setup_->isQualitative()) {
        readings_.estimate.reset();
    } else if (setup_->scene.basis.type == BasisType::Full) {
        readings_.estimate = 0;
    }
}

void LiveRun::adopt(std::shared_ptr<const Setup> setup) {
    history_.addStep(simulation_, time(),
                     simulation_.state());  // the part of a step since the last whole one
    simulation_.adopt(setup->dynamics);
    if (!setup->reference) {
        reference_.reset();
    } else if (reference_) {
        reference_->adopt(*setup->reference);
        simulation_.follow(*reference_);
    } else {
        reference_.emplace(*setup->reference).follow(simulation_);
    }
    setup_ = std::move(setup);
    estimator_.reset();
    beginStretch();
}

void LiveRun::setEstimator(std::shared_ptr<const ErrorEstimator> estimator) {
    estimator_ = std::move(estimator);
    if (estimator_ && estimate_.reference == 0) {
        // The state may have come from another basis, or be rest, so the first reading is of the static
        // response.
        const ReducedModel& model = simulation_.model();
        const Vector mean = model.excitation.meanAmplitudes();
        Vector now;
        simulation_.excitation().amplitudes(time(), now);
        const Vector& amplitudes = now.squaredNorm() > 0 ? now : mean;
        const State still{model.solveStatic(model.loads * amplitudes), Vector::Zero(model.size())};
        readings_.estimate = estimator_->evaluate(model, still, amplitudes).relative();
    }
}

double LiveRun::memorySince(double& lastTime, double time) const {
    return std::exp(-(time - std::exchange(lastTime, time)) / (2 * setup_->period));
}

void LiveRun::observe(double time, const State& state) {
    if (history_.addStep(simulation_, time, state) && estimator_) {
        Vector amplitudes;
        simulation_.excitation().amplitudes(time, amplitudes);
        estimate_.add(estimator_->evaluate(simulation_.model(), state, amplitudes),
                      memorySince(estimatedAt_, time));
        readings_.estimate = estimate_.relative();
    }
}

void LiveRun::advanceTo(double time) {
    std::future<void> beside;
    if (reference_) {
        beside = std::async(std::launch::async, advanceTimed, std::ref(*reference_), time,
                            std::ref(readings_.referenceSecondsPerStep));
    }
    advanceTimed(simulation_, time, readings_.secondsPerStep);
    if (beside.valid()) {
        beside.get();
    }
}

double LiveRun::reach(double seconds) const {
    const double slowest =
        std::max(readings_.secondsPerStep, reference_ ? readings_.referenceSecondsPerStep : 0);
    const double steps = readings_.secondsPerStep > 0 ? std::max(1.0, seconds / slowest) : 1;
    return time() + steps * simulation_.dynamics().step;
}

void LiveRun::addGust(double duration) {
    simulation_.addGust(duration);
    if (reference_) {
        reference_->addGust(duration);
    }
}

void LiveRun::release(const Vector& nodal) {
    history_.addStep(simulation_, time(), simulation_.state());
    simulation_.setState(simulation_.model().project(nodal, Vector::Zero(nodal.size())));
    if (reference_) {
        reference_->follow(simulation_);
    }
    beginStretch();
}

Picture LiveRun::picture() {
    const ReducedModel& model = simulation_.model();
    const Assembly& assembly = *model.system->assembly;
    const Vector shown = model.toNodes(simulation_.state().position);
    Picture result{.frame = makeFrame(assembly, shown)};
    result.frame.time = time();
    result.frame.windFactor = simulation_.excitation().windFactor(time());

    const Shared<OwnResult>& own = setup_->scene.compare.result;
    std::optional<Vector> ghost;
    if (reference_) {
        ghost = reference_->model().toNodes(reference_->state().position);
    } else if (own && !own->isStatic()) {
        ghost = ownResultAt(*own, time(), simulation_.dynamics().step);
    }
    if (ghost && (!readings_.errors || time() > comparedAt_)) {
        Errors errors = readings_.errors.value_or(Errors{});
        errors.add(reference_ ? Yardstick(assembly, *ghost).measure(shown)
                              : Yardstick(assembly, shown).measure(*ghost),
                   memorySince(comparedAt_, time()));
        readings_.errors = errors;
    }
    result.readings = readings_;
    if (ghost) {
        attachGhost(result, shown, *ghost, assembly.truss().dimension());
        readings_.largestError = result.readings.largestError;
    }
    return result;
}

void attachGhost(Picture& picture, const Vector& shown, const Vector& ghost, int dimension) {
    picture.frame.ghost.assign(ghost.begin(), ghost.end());
    picture.readings.largestError =
        std::max(picture.readings.largestError, largestNodalNorm(ghost - shown, dimension));
}

}  // namespace sway
