#pragma once

#include <deque>

#include "core/analysis/setup.h"
#include "core/dynamics/history.h"

namespace sway {

/// A simulation with its history, from any sample of which it can go on.
class RecordedRun {
public:
    struct Checkpoint {
        std::shared_ptr<const History::Sample> sample;
        std::shared_ptr<const Setup> setup;
        std::shared_ptr<const Excitation> excitation;
    };

    /// Starts from time 0, or from where `source` is now.
    explicit RecordedRun(std::shared_ptr<const Setup> setup, const Simulation* source = nullptr);
    RecordedRun(const RecordedRun&) = delete;
    RecordedRun& operator=(const RecordedRun&) = delete;

    /// Runs `change`, which replaces the simulation's model or state, and books the energy of that to the
    /// edits. All samples have the same nodes, so the history starts anew if they change.
    void edit(std::shared_ptr<const Setup> setup, const std::function<void(Simulation&)>& change);
    void addGust(double duration);
    /// Forgets all that came after one of its checkpoints.
    void rewindTo(const Checkpoint& checkpoint);
    /// Gives the last checkpoint at or before `time`, or else the first.
    [[nodiscard]] const Checkpoint& checkpointAt(double time) const;

    [[nodiscard]] Simulation& simulation() { return simulation_; }
    [[nodiscard]] const Simulation& simulation() const { return simulation_; }
    [[nodiscard]] const std::shared_ptr<const Setup>& setup() const { return setup_; }
    [[nodiscard]] const History& history() const { return history_; }

    /// Called for each whole step that the history keeps.
    std::function<void(const History::Sample&)> onSample;

private:
    void begin();
    void noteSample();

    std::shared_ptr<const Setup> setup_;
    Simulation simulation_;
    History history_;
    std::shared_ptr<const Excitation> excitation_;
    std::deque<Checkpoint> checkpoints_;  ///< There is one for each sample.
};

}  // namespace sway
