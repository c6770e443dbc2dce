#pragma once

#include "core/playback/replay.h"
#include "core/playback/shown_results.h"
#include "ui/export/formats.h"
#include "ui/picture/display.h"

namespace sway {

/// The instants of an export, and what is to be seen at each. Frame k is at the exact time from + k ·
/// interval.
class ExportTimeline {
public:
    /// Throws InputError if the options do not fit the scene.
    ExportTimeline(const Scene& scene, const ExportOptions& options, const ExportFormat& format,
                   const Progress& progress);

    [[nodiscard]] std::int64_t frameCount() const { return count_; }
    [[nodiscard]] double framesPerSecond() const { return rate_; }
    [[nodiscard]] double timeOf(std::int64_t frame) const {
        return from_ + static_cast<double>(frame) * interval_;
    }
    /// That of the scene itself, before any replayed change.
    [[nodiscard]] const Setup& setup() const { return *replay_.setup(); }
    [[nodiscard]] const Fit& fit() const { return fit_; }
    [[nodiscard]] double speed() const { return speed_; }
    /// The forces of an underbraced model mean nothing, so they are left out of data.
    [[nodiscard]] bool hasForces() const { return !setup().structure->isUnderbraced(); }
    /// The scene's probes, or else the node that moves most.
    [[nodiscard]] NodeList probedNodes() const;

    // Frames must be asked for in order. These report progress.
    LiveRun& runAt(std::int64_t frame);
    std::pair<Snapshot, std::shared_ptr<const Setup>> snapshotAt(std::int64_t frame);

    [[nodiscard]] const Progress& progress() const { return progress_; }
    /// They are about the scene, and about the pictures so far.
    [[nodiscard]] Warnings warnings() const;

private:
    void schedule(const ExportOptions& options, const ExportFormat& format);
    void report(std::int64_t frame) const;

    Progress progress_;
    Replay replay_;
    Fit fit_;
    ShownResult shownResult_;
    std::optional<Shape> shape_;
    std::optional<std::string> buckling_;  ///< The warning, if the loads are past that.
    double from_;
    bool hasGivenEnd_;
    bool widens_;  ///< The automatic scale gives way to a motion that would leave the picture.
    double speed_ = 1;
    double rate_ = 30;
    double interval_ = 0;
    std::int64_t count_ = 1;
    double largest_ = 0;
};

}  // namespace sway
