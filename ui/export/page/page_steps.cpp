#include "ui/export/page/page_steps.h"

#include "core/io/scene_file.h"
#include "ui/export/clip_pictures.h"
#include "ui/export/page/page_model.h"
#include "ui/export/page/page_motion.h"
#include "ui/painting/picture_painter.h"

namespace sway {
namespace {

using Action = Lesson::Action;

/// Writes the steps in their order, since a step keeps the scales of the one before, as it does in the
/// window.
class StepWriter {
public:
    StepWriter(const ExportTask& task, PageArrays& arrays)
        : task_(task), arrays_(arrays), start_(task.timeline.setup().scene), fit_(task.timeline.fit()) {
        const Lesson lesson = start_.lesson ? *start_.lesson : Lesson{};
        steps_ = {{.label = "Start", .text = lesson.text, .plot = lesson.plot, .actions = {Action::Reset}}};
        scenes_ = {start_};
        const bool isPlainRun =
            task.options.shownResult.kind == ShownResult::Kind::Run && task.options.events.empty();
        for (std::size_t step = 0; isPlainRun && step < lesson.steps.size(); ++step) {
            steps_.push_back(lesson.steps[step]);
            steps_.back().plot = steps_.back().plot.value_or(lesson.plot);
            Scene& scene = scenes_.emplace_back(sceneOfStep(start_, step));
            if (steps_.back().does(Action::Fit)) {
                scene.view.scale = scene.view.colourLimit = scene.view.speed = std::nullopt;
            }
        }
    }

    Json all() {
        return transformed(allIndices(static_cast<int>(steps_.size())),
                           [this](int index) { return stepAt(index); });
    }

private:
    Json stepAt(int index) {
        const Lesson::Step& step = steps_[index];
        const Scene& scene = scenes_[index];
        const Camera camera = scene.view.camera.value_or(defaultCamera(scene));
        const bool lacksPlot = step.plot != "none" && step.plot != "probes";
        Json data{{"label", step.label},
                  {"text", step.text},
                  {"remark", lacksPlot ? "The plot for this step is only in the program." : ""},
                  {"camera",
                   {{"azimuth", camera.azimuth},
                    {"elevation", camera.elevation},
                    {"zoom", camera.zoom},
                    {"shift", camera.shift.coordinates},
                    {"flat", camera.flat}}},
                  {"actions", Json::array()},
                  {"mode", nullptr},
                  {"motion", nullptr},
                  {"figure", ""},
                  {"reference", nullptr}};
        for (const auto& [action, name] : {std::pair{Action::Keep, "keep"},
                                           {Action::Forget, "forget"},
                                           {Action::Reset, "reset"},
                                           {Action::Gust, "gust"},
                                           {Action::Release, "release"}}) {
            if (step.does(action)) {
                data["actions"].push_back(name);
            }
        }
        try {
            addMotion(data, index);
        } catch (const SolveError& error) {
            if (index == 0) {
                throw;
            }
            // A lesson may make a mechanism on purpose.
            PictureBuilder builder;
            builder.setSize(figureSize);
            builder.setStyle(
                {task_.options.theme.value_or(Theme::Dark), PictureStyle::Background::Transparent});
            builder.setModel(scene);
            builder.setCamera(camera);
            builder.setDisplay({.labels = scene.view.labels});
            data["figure"] = vectorFileOf(builder.build(), ".svg");
            data["remark"] = formatted("Nothing moves here: {}", error.what());
        }
        return data;
    }

    void addMotion(Json& data, int index) {
        const Lesson::Step& step = steps_[index];
        const Progress& progress = task_.timeline.progress();
        if (step.does(Action::Static)) {
            // Only the program's own picture has the values and the free-body diagram.
            const ExportOptions still{.size = figureSize,
                                      .shownResult = {.kind = ShownResult::Kind::Static},
                                      .theme = task_.options.theme,
                                      .transparent = true};
            ExportTimeline timeline(scenes_[index], still, task_.format, progress);
            data["figure"] = vectorFileOf(ClipPictures(timeline, still).at(0), ".svg");
            return;
        }
        analysis_.setScene(scenes_[index], progress);
        const Setup setup = analysis_.setup();
        fit_ = step.does(Action::Fit) ? fitTo(setup, progress) : fit_;
        const bool isRecoloured = setup.scene.view.colour != start_.view.colour;
        fit_.ofColours = isRecoloured ? std::optional(estimatePeaks(setup, progress)) : std::nullopt;
        MotionWriter writer{arrays_, spaceToFrame(start_), displayFor(setup.scene.view, fit_, &setup),
                            task_.options.theme.value_or(Theme::Dark), fit_.peaks.node};
        writer.display.speed = task_.options.speed.value_or(writer.display.speed);

        const ExportOptions& given = task_.options;
        const std::string obstacle =
            given.events.empty() ? whatNeedsPlayback(setup) : "the changes of a take";
        if (obstacle.empty() && !step.buckling && given.shownResult.kind == ShownResult::Kind::Run) {
            data["motion"] = writer.live(setup, analysis_);
            if (index == 0 && given.from != 0) {
                task_.summary.warnings.emplace_back(
                    "--from has no effect: the page integrates the run from its start.");
            }
            data["mode"] = step.mode ? Json(*step.mode - 1) : Json();
            data["reference"] = setup.reference ? referenceOf(setup, writer) : Json();
            return;
        }
        auto [scene, options] = takeUpTo(index);
        options.speed = writer.display.speed;
        const std::string reason =
            options.shownResult.kind != ShownResult::Kind::Run
                ? ""
                : formatted("This run is played back, since the page cannot integrate {}.", obstacle);
        std::optional<ExportTimeline> own;
        ExportTimeline& timeline =
            index == 0 ? task_.timeline : own.emplace(scene, options, task_.format, progress);
        data["motion"] = writer.recorded(timeline, options.events, reason, task_.summary.warnings);
        if (index == 0 && !reason.empty()) {
            task_.summary.warnings.push_back(reason);
        }
    }

    /// The automatic basis stands in for the full model, which the page cannot integrate.
    Json referenceOf(const Setup& setup, MotionWriter writer) {
        Scene scene = setup.scene;
        scene.basis = {};
        scene.compare = {};
        analysis_.setScene(scene, task_.timeline.progress());
        const Setup converged = analysis_.setup();
        writer.display.colouring = ResultField::Displacement;
        return whatNeedsPlayback(converged).empty() ? writer.live(converged, analysis_) : Json();
    }

    /// A step goes on from the one before, unless it resets the run. A dome that has snapped stays down, for
    /// one. So its frames are those of a take of all the steps since the last reset.
    [[nodiscard]] std::pair<Scene, ExportOptions> takeUpTo(int index) const {
        const Lesson::Step& step = steps_[index];
        if (index == 0) {
            return {start_, task_.options};
        }
        ExportOptions options{.framesPerSecond = task_.options.framesPerSecond,
                              .duration = task_.options.duration};
        if (step.buckling || step.mode) {
            options.shownResult = {
                .kind = step.buckling ? ShownResult::Kind::Buckling : ShownResult::Kind::Mode,
                .index = step.buckling.value_or(step.mode.value_or(1)) - 1};
            return {scenes_[index], options};
        }
        int first = index;
        while (!steps_[first].does(Action::Reset)) {
            --first;
        }
        const double period = task_.timeline.setup().period;
        const auto add = [&](Event event) {
            event.time = options.from;
            options.events.push_back(std::make_shared<Event>(std::move(event)));
        };
        for (int taken = first; taken <= index; ++taken) {
            options.from = 12 * period * (taken - first);
            if (steps_[taken].does(Action::Keep) || steps_[taken].does(Action::Forget)) {
                add({.kind = steps_[taken].does(Action::Keep) ? Event::Kind::Keep : Event::Kind::Forget});
            }
            add({.scene = scenes_[taken]});
            if (taken == first) {
                add({.kind = Event::Kind::Restart});
            }
            if (steps_[taken].does(Action::Gust)) {
                add({.kind = Event::Kind::Gust, .duration = period});
            }
            for (const std::int64_t bar : steps_[taken].breaks) {
                add({.kind = Event::Kind::Break, .bar = bar});
            }
        }
        return {scenes_[steps_[first].does(Action::Keep) ? first - 1 : first], options};
    }

    static constexpr PictureSize figureSize{900, 640};

    const ExportTask& task_;
    PageArrays& arrays_;
    Scene start_;
    Fit fit_;
    Analysis analysis_{instantBasisSize};
    std::vector<Lesson::Step> steps_;  ///< The first stands for the lesson's start.
    std::vector<Scene> scenes_;
};

}  // namespace

Json pageStepsOf(const ExportTask& task, PageArrays& arrays) {
    return StepWriter(task, arrays).all();
}

}  // namespace sway
