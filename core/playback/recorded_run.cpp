#include "core/playback/recorded_run.h"

#include <algorithm>

namespace sway {

RecordedRun::RecordedRun(std::shared_ptr<const Setup> setup, const Simulation* source)
    : setup_(std::move(setup)), simulation_(setup_->dynamics) {
    if (source != nullptr) {
        simulation_.restore(source->time(), source->stateToGoOn(), source->excitation());
    }
    begin();
    checkpoints_.push_back({history_.samples().back(), setup_, excitation_});
}

void RecordedRun::begin() {
    simulation_.setObserver([this] {
        if (history_.addStep(simulation_)) {
            noteSample();
            if (onSample) {
                onSample(*history_.samples().back());
            }
        }
    });
    // A sample keeps its model alive. Those of one long drag would push all else out of the history.
    constexpr Index mostEntriesInDrag = 20'000;
    const bool isSampled =
        !setup_->isDragged || setup_->structure->system->stiffness.nonZeros() <= mostEntriesInDrag;
    history_.begin(simulation_, isSampled ? setup_->period / 50 : HUGE_VAL);
    excitation_ = std::make_shared<Excitation>(simulation_.excitation());
}

void RecordedRun::noteSample() {
    checkpoints_.push_back({history_.samples().back(), setup_, excitation_});
    while (checkpoints_.size() > history_.samples().size()) {
        checkpoints_.pop_front();
    }
}

void RecordedRun::edit(std::shared_ptr<const Setup> setup, const std::function<void(Simulation&)>& change) {
    if (history_.addPart(simulation_)) {
        noteSample();
    }
    change(simulation_);
    const bool keepsNodes = setup->scene.truss().hasRowsOf(setup_->scene.truss());
    setup_ = std::move(setup);
    begin();
    if (!keepsNodes) {
        history_.forgetThePast();
        noteSample();
    }
}

void RecordedRun::addGust(double duration) {
    simulation_.addGust(duration);
    excitation_ = std::make_shared<Excitation>(simulation_.excitation());
}

const RecordedRun::Checkpoint& RecordedRun::checkpointAt(double time) const {
    const auto after = std::ranges::upper_bound(
        checkpoints_, time, {}, [](const Checkpoint& checkpoint) { return checkpoint.sample->time; });
    return after == checkpoints_.begin() ? *after : *(after - 1);
}

void RecordedRun::rewindTo(const Checkpoint& checkpoint) {
    setup_ = checkpoint.setup;
    simulation_ = Simulation(setup_->dynamics);
    simulation_.restore(checkpoint.sample->time, checkpoint.sample->state, *checkpoint.excitation);
    history_.rewindTo(*checkpoint.sample);
    checkpoints_.resize(history_.samples().size());
    begin();
}

}  // namespace sway
