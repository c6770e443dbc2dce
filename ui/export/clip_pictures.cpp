#include "ui/export/clip_pictures.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/statics.h"
#include "core/base/text.h"
#include "core/io/pending_file.h"
#include "core/model/edits.h"
#include "core/model/unit_labels.h"

namespace sway {

namespace {

Vec3 largestDisplacementIn(const Snapshot& snapshot) {
    const auto motionOf = [&](int node) { return snapshot.displacementOf(node); };
    return std::ranges::max(transformed(allIndices(snapshot.layout.nodeCount()), motionOf), {},
                            [](const Vec3& moved) { return norm(moved); });
}

}  // namespace

/// The history of the first probe, on axes that only ever grow.
class ClipPictures::ProbeHistory {
public:
    explicit ProbeHistory(const ExportTimeline& timeline) {
        const Scene& scene = timeline.setup().scene;
        const Truss& truss = scene.truss();
        const NodeList nodes = timeline.probedNodes();
        const bool ofBar = nodes.empty() && !scene.view.probedBars.empty();
        ShownUnit unit = shownUnit(scene, scene.view.units, ofBar ? Quantity::Force : Quantity::Length);
        if (!unit.isChosen && unit.symbol == "m" && timeline.fit().peaks.displacement < 1) {
            unit = {"mm", 1e3};
        }
        factor_ = unit.factor;
        // A probe reads zero while a replayed edit has taken it away.
        if (ofBar) {
            const std::int64_t number = truss.barNumbers()[scene.view.probedBars.front()];
            plot_.title = formatted("Force in bar {}", number);
            read_ = [number](const Snapshot& snapshot, const Scene& now) {
                const std::optional<int> bar = now.truss().barNumbers().find(number, now.truss().barCount());
                return bar ? snapshot.field(ResultField::Force)[*bar] : 0;
            };
        } else if (nodes.empty()) {
            const int first = scene.view.probedBodies.empty() ? 0 : scene.view.probedBodies.front();
            plot_.title = scene.bodies[first].name + ", distance moved";
            read_ = [name = scene.bodies[first].name](const Snapshot& snapshot, const Scene& now) {
                const std::vector<BodyState>& states = snapshot.linkage.bodies;
                const auto body = std::ranges::find(now.bodies, name, &Body::name) - now.bodies.begin();
                return body < std::ssize(states) ? norm(states[body].displacement) : 0;
            };
        } else {
            const int node = nodes.front();
            const Vec3 moved = swayOf(*timeline.setup().dynamics.model, node);
            const int axis = mainAxis(moved);
            plot_.title = formatted("Node {} along {}", truss.numberOf(node), "xyz"[axis]);
            read_ = [axis, number = truss.numberOf(node)](const Snapshot& snapshot, const Scene& now) {
                const std::optional<int> same =
                    now.truss().nodeNumbers().find(number, now.truss().nodeCount());
                return same ? snapshot.displacementOf(*same)[axis] : 0;
            };
            makeRoomFor(factor_ * moved[axis]);
        }
        plot_.title += unit.symbol.empty() ? "" : " (" + unit.symbol + ")";
        plot_.times = {timeline.timeOf(0), timeline.timeOf(timeline.frameCount())};
    }

    /// Adds an instant, and returns the plot so far.
    Inset add(const Snapshot& snapshot, const Scene& scene) {
        const double value = factor_ * read_(snapshot, scene);
        plot_.points.push_back({snapshot.time, value});
        makeRoomFor(value);
        Inset shown = plot_;
        shown.range[1] = plot_.range[0] == plot_.range[1] ? 1 : plot_.range[1];
        return shown;
    }

    [[nodiscard]] std::int64_t size() const { return std::ssize(plot_.points); }

private:
    void makeRoomFor(double value) {
        if (value < plot_.range[0] || value > plot_.range[1]) {
            plot_.range.at(value < 0 ? 0 : 1) = std::copysign(roundUpNicely(1.3 * std::abs(value)), value);
        }
    }

    Inset plot_;
    std::function<double(const Snapshot&, const Scene&)> read_;
    double factor_ = 1;
};

ClipPictures::ClipPictures(ExportTimeline& timeline, const ExportOptions& options,
                           PictureStyle::Background background)
    : timeline_(&timeline),
      turntable_(options.turntable),
      history_(options.inset ? std::make_unique<ProbeHistory>(timeline) : nullptr) {
    builder_.setSize(options.size);
    builder_.setStyle({options.theme.value_or(Theme::Dark),
                       options.transparent ? PictureStyle::Background::Transparent : background,
                       !options.plain, options.title});
    builder_.setModel(timeline.setup().scene);
    if (turntable_ != 0 && timeline.setup().scene.truss().nodeCount() > 0) {
        const int node = timeline.fit().peaks.node;
        sway_ = options.shownResult.kind == ShownResult::Kind::Run
                    ? swayOf(*timeline.setup().dynamics.model, node)
                    : largestDisplacementIn(timeline.snapshotAt(0).first);
        sway_ = builder_.space().direction(sway_);
    }
}

ClipPictures::~ClipPictures() = default;

Picture ClipPictures::at(std::int64_t frame) {
    // The inset also plots the frames that were passed over.
    while (history_ && history_->size() < frame) {
        const auto [snapshot, setup] = timeline_->snapshotAt(history_->size());
        history_->add(snapshot, setup->scene);
    }
    const Scene& scene = timeline_->setup().scene;
    auto [snapshot, setup] = timeline_->snapshotAt(frame);
    Display display = displayFor(scene.view, timeline_->fit(), setup.get());
    display.speed = timeline_->speed();
    const Camera camera =
        turned(scene.view.camera.value_or(defaultCamera(scene)), turntable_,
               static_cast<double>(frame) / static_cast<double>(timeline_->frameCount()), sway_);
    if (display.trail && snapshot.title.empty() && setup->scene.hasNodesOf(scene)) {
        builder_.setTrails(
            trailsOf(*setup, timeline_->runAt(frame).history().samples(), timeline_->probedNodes()));
    }

    if (history_) {
        builder_.setInset(history_->add(snapshot, setup->scene));
    }
    builder_.setBars(setup->scene.model);
    builder_.setProbes(withViewOf(setup->scene, scene));
    builder_.setStructure(*setup->structure);
    builder_.setSetup(setup);
    builder_.setDisplay(display);
    builder_.setCamera(camera);
    builder_.setSnapshot(std::move(snapshot));
    return builder_.build();
}

void writeImages(const ExportTask& task,
                 const std::function<void(const Picture&, const std::filesystem::path&)>& save) {
    ExportSummary& summary = task.summary;
    ClipPictures pictures(
        task.timeline, task.options,
        task.format.isForPrint ? PictureStyle::Background::Flat : PictureStyle::Background::Graded);
    if (!task.format.isSequence(task.options)) {
        save(pictures.at(task.options.frame.value_or(0)), task.file);
        summary.frames = 1;
        return;
    }
    FileTransaction transaction;
    for (std::int64_t frame = 0; frame < summary.frames; ++frame) {
        summary.files.push_back(numbered(task.options.file, frame));
        PendingFile file(summary.files.back());
        save(pictures.at(frame), file.path());
        file.commit();
    }
    task.timeline.progress().report("Writing", 1);
    transaction.commit();
    if (const auto next = numbered(task.options.file, summary.frames); std::filesystem::exists(next)) {
        summary.warnings.push_back(
            formatted("{} and any after it are from an earlier, longer sequence.", next.filename().string()));
    }
}

}  // namespace sway
