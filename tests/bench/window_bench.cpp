#include <QVTKOpenGLNativeWidget.h>
#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkRendererCollection.h>

#include <QAction>
#include <QEventLoop>
#include <QSettings>
#include <QTemporaryDir>
#include <QTimer>

#include "core/base/text.h"
#include "core/io/scene_file.h"
#include "core/model/defaults.h"
#include "core/model/drawing.h"
#include "core/model/edits.h"
#include "core/model/node_sets.h"
#include "tests/bench/measure.h"
#include "ui/window/export_job.h"
#include "ui/window/graphics.h"
#include "ui/window/main_window.h"
#include "ui/window/viewport.h"

namespace sway::bench {

namespace {

/// Runs the event loop, as the program would, until `done`.
void runUntil(const std::function<bool()>& done) {
    const double deadline = now() + 120;
    QEventLoop loop;
    while (!done()) {
        loop.processEvents(QEventLoop::WaitForMoreEvents);
        if (now() > deadline) {
            throw std::runtime_error("the window did not get there in two minutes.");
        }
    }
}

void runFor(double seconds) {
    const double end = now() + seconds;
    runUntil([&] { return now() >= end; });
}

/// The real window at 1280 × 720 with the plots open, and a log of what reaches the screen.
class Rig {
public:
    explicit Rig(const Scene& scene) {
        QObject::connect(&session().playback(), &Playback::frameDrawn, &window, [this] {
            drawn_.push_back(now());
            if (onScreen && (arrivals_.empty() || arrivals_.back().second != onScreen)) {
                arrivals_.emplace_back(drawn_.back(), onScreen);
            }
        });
        rendered_ =
            window.viewport().renderWindow()->AddObserver(vtkCommand::EndEvent, this, &Rig::noteRender);
        QObject::connect(&pulse_, &QTimer::timeout, &window, [this] {
            longestStall = std::max(longestStall, now() - std::exchange(lastPulse_, now()));
        });
        pulse_.start(5);
        window.show();
        window.findChild<QAction*>("showPlots")->setChecked(true);
        const double start = now();
        session().document().replace(scene, {});
        runUntil([&] { return onScreen != nullptr; });
        secondsToMove = now() - start;
        settle(5);
    }

    ~Rig() { window.viewport().renderWindow()->RemoveObserver(rendered_); }
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;

    Session& session() { return window.session(); }

    /// The error estimate and the reserve of vectors follow a rebuild, in the background.
    void settle(double seconds) {
        runUntil([&] {
            return !session().isBusy() && session().analyses().setup() &&
                   onScreen == session().analyses().setup();
        });
        runFor(seconds);
    }

    double frameTime(double seconds = 3) {
        drawn_.clear();
        runUntil([&] { return drawn_.size() > 10 && drawn_.back() > drawn_.front() + seconds; });
        return (drawn_.back() - drawn_.front()) / static_cast<double>(drawn_.size() - 1);
    }

    /// The speed is the simulated time that passes in a second.
    std::pair<double, double> frameTimeAndSpeed(double seconds) {
        const double start = now();
        const double from = session().playback().frame().snapshot.time;
        const double frame = frameTime(seconds);
        return {frame, (session().playback().frame().snapshot.time - from) / (now() - start)};
    }

    /// As if a control were moved `delay` seconds after a frame, busy or not. Returns when that was.
    double edit(const std::function<void(Scene&)>& change, double delay = 0) {
        const bool moves = !session().playback().shows(ShownResult::Kind::Static);
        moves ? nextFrame() : runFor(0.1);
        const double start = moves ? drawn_.back() + delay : now();
        runUntil([&] { return now() >= start; });
        arrivals_.clear();
        session().edit("edit", change, true);
        return start;
    }

    /// When the first frame whose set-up passes `test` was on the screen.
    double whenShown(const std::function<bool(const Setup&)>& test) {
        const auto first = [&] {
            return std::ranges::find_if(arrivals_,
                                        [&](const auto& arrival) { return test(*arrival.second); });
        };
        runUntil([&] { return first() != arrivals_.end(); });
        return first()->first;
    }

    MainWindow window{requireWindowGraphics(), SWAYLAB_PROGRAM};
    std::shared_ptr<const Setup> onScreen;
    double longestStall = 0;
    double secondsToMove = 0;  ///< from opening the scene until its first frame was rendered

private:
    void noteRender() { onScreen = session().playback().frame().setup; }

    void nextFrame() {
        runUntil([this, count = drawn_.size()] { return drawn_.size() > count; });
    }

    std::vector<double> drawn_;
    /// When each set-up since the last edit reached the screen. One pass of the event loop may draw two
    /// frames.
    std::vector<std::pair<double, std::shared_ptr<const Setup>>> arrivals_;
    unsigned long rendered_ = 0;
    QTimer pulse_;
    double lastPulse_ = now();
};

/// All the bars, as the viewport shows them, alone in a widget that redraws them as fast as it can.
double timeOfBareVtk(Viewport& viewport, const Truss& truss) {
    vtkRenderer& source = *viewport.renderWindow()->GetRenderers()->GetFirstRenderer();
    const vtkNew<vtkPolyData> lines;
    const vtkNew<vtkActor> actor;
    vtkActorCollection& actors = *source.GetActors();
    actors.InitTraversal();
    while (vtkActor* other = actors.GetNextActor()) {
        auto* data = vtkPolyData::SafeDownCast(other->GetMapper()->GetInput());
        if (other->GetVisibility() != 0 && data->GetNumberOfLines() > lines->GetNumberOfLines()) {
            lines->DeepCopy(data);
            actor->GetProperty()->DeepCopy(other->GetProperty());
        }
    }
    // The viewport has left out those that are hidden.
    const vtkNew<vtkCellArray> bars;
    for (const Bar& bar : truss.bars()) {
        bars->InsertNextCell({bar[0], bar[1]});
    }
    lines->SetLines(bars);
    const vtkNew<vtkPolyDataMapper> mapper;
    mapper->SetInputData(lines);
    actor->SetMapper(mapper);
    actor->ForceOpaqueOn();
    const vtkNew<vtkRenderer> renderer;
    renderer->AddActor(actor);
    renderer->GetActiveCamera()->DeepCopy(source.GetActiveCamera());

    QVTKOpenGLNativeWidget bare;
    bare.resize(viewport.size());
    bare.renderWindow()->SetMultiSamples(viewport.renderWindow()->GetMultiSamples());
    bare.renderWindow()->AddRenderer(renderer);
    bare.move(viewport.window()->geometry().bottomLeft());
    bare.show();
    int shown = 0;
    QObject::connect(&bare, &QOpenGLWidget::frameSwapped, [&] { ++shown; });
    runUntil([&] { return shown > 0; });
    return timeOf(
        [&] {
            bare.renderWindow()->Render();
            runUntil([&, before = shown] { return shown > before; });
        },
        41);
}

WindLoad& windOf(Scene& scene) {
    scene.loads = loadsOf(scene);
    return std::get<WindLoad>(scene.loads->front().kind);
}

std::string inFrames(double frames) {
    return formatted("{:.1f} frames", frames);
}

}  // namespace

void benchDrawing() {
    Rig rig(tower());
    double share = 1;
    const auto playing = [&] {
        rig.session().playback().setPlaying(true);
        runFor(0.3);
        share = std::min(share, rig.window.viewport().detail().share);
        return rig.frameTime(1.5);
    };
    const auto alone = [&] {
        const QSignalBlocker keepsItsDetail(rig.session().playback());
        rig.session().playback().setPlaying(false);
        return timeOfBareVtk(rig.window.viewport(), rig.session().scene().truss());
    };
    const auto [ours, bare] = inTurn(playing, alone, 7);
    print({"A frame in the window", formatted("{}, {:.0f}% of the bars", inUnits(ours), 100 * share),
           "VTK alone: " + inUnits(bare), formatted("{:.2f}×", ours / bare), "1.25×", ours <= 1.25 * bare});
}

void benchControls() {
    Rig rig(tower());
    const double frame = rig.frameTime();
    const std::vector<std::pair<std::string, std::function<void(Scene&)>>> controls{
        {"Wind speed", [](Scene& scene) { windOf(scene).speed += 1; }},
        {"Turbulence", [](Scene& scene) { windOf(scene).turbulence += 0.01; }},
        {"Wind direction", [](Scene& scene) { windOf(scene).direction += 7; }},
        {"Basis size",
         [](Scene& scene) { scene.basis.size = scene.basis.size.value_or(BasisSettings::usualSize) + 3; }}};
    for (const auto& [name, change] : controls) {
        std::vector<double> delays(9);
        for (int move = 0; move < 9; ++move) {
            const double start = rig.edit(change, frame * (move + 0.5) / 9);
            delays[move] = rig.whenShown([&](const Setup& setup) {
                return setup.scene == rig.session().scene();
            }) - start;
        }
        rig.settle(1);
        print({name + " to the screen", inUnits(median(delays)), "a frame: " + inUnits(frame),
               inFrames(median(delays) / frame), "2 frames", median(delays) <= 2 * frame});
    }
}

void benchDrag() {
    for (const auto& [element, isStatic] :
         {std::pair("bar", true), {"bar", false}, {"beam", true}, {"beam", false}}) {
        Scene scene =
            detached(openScene({{"dome"}, {"model.detail=2.4", formatted("model.element={}", element)}}));
        scene.view.grid = gridOf(scene);
        Rig rig(scene);
        rig.window.findChild<QAction*>("showPlots")->setChecked(false);
        const double frame = rig.frameTime();
        const int node = scene.truss().nodeCount() / 2;
        if (isStatic) {
            rig.session().playback().show(ShownResult::Kind::Static);
        }
        rig.session().setDragging(true);
        std::vector<double> delays(45);
        for (int move = 0; double& delay : delays) {
            const Vec3 place = rig.session().scene().truss().nodes()[node] + Vec3{0.02, 0, 0};
            const double start = rig.edit([&](Scene& edited) { edited = withNodeAt(edited, node, place); },
                                          frame * (move++ % 15 + 0.5) / 15);
            delay = rig.whenShown([&](const Setup& setup) {
                return setup.scene.truss().nodes()[node] == place;
            }) - start;
        }
        rig.session().setDragging(false);
        print({formatted("A dragged node to the screen, {}, {}", counted(scene.truss().barCount(), element),
                         isStatic ? "static" : "moving"),
               inUnits(median(delays)), "a frame: " + inUnits(frame), inFrames(median(delays) / frame),
               "2 frames", median(delays) <= 2 * frame});
    }
}

void benchSupports() {
    const Scene scene = tower();
    const double cholmod = timeOfCholmod(scene);
    const std::vector<NodeList> feet = splitIntoFeet(scene.truss(), baseNodes(scene.truss()));
    Rig rig(scene);
    std::vector<double> moving;
    std::vector<double> finished;
    for (std::size_t freed = 0; freed < 3; ++freed) {
        Supports supports;
        for (std::size_t foot = 0; foot < feet.size(); ++foot) {
            if (foot != freed) {
                supports.push_back({.nodes = feet[foot], .fixed = allDirections(3)});
            }
        }
        const double start = rig.edit([&](Scene& edited) { edited.supports = supports; });
        moving.push_back(rig.whenShown([&](const Setup& setup) { return setup.scene.supports == supports; }) -
                         start);
        finished.push_back(
            rig.whenShown([&](const Setup& setup) { return setup.scene == rig.session().scene(); }) - start);
        rig.settle(5);
    }
    for (const auto& [name, seconds, goal] :
         {std::tuple{"provisional", median(moving), 3}, {"final", median(finished), 10}}) {
        print({formatted("A freed leg moves, {} basis", name), inUnits(seconds),
               "CHOLMOD: " + inUnits(cholmod), formatted("{:.1f}×", seconds / cholmod),
               formatted("{}×", goal), seconds <= goal * cholmod});
    }
}

void benchStalls() {
    Rig rig(tower());
    const double frame = rig.frameTime();
    const auto measure = [&](const std::string& name, const std::function<void()>& work) {
        rig.longestStall = 0;
        work();
        print({"Longest stall, " + name, inUnits(rig.longestStall), "a frame: " + inUnits(frame),
               inFrames(rig.longestStall / frame), "2 frames", rig.longestStall <= 2 * frame});
    };
    measure("loading", [&] {
        const Scene before = rig.session().scene();
        rig.session().loader().open({{"eiffel-large"}, {"model.detail=1.01"}});
        runUntil([&] { return rig.session().scene().model != before.model; });
        rig.settle(2);
    });
    measure("rebuilding", [&] {
        rig.edit([](Scene& scene) { scene.material.youngsModulus = PerBar{1e11}; });
        rig.settle(2);
    });
    measure("exporting", [&] {
        const QTemporaryDir folder;
        ExportJob job(SWAYLAB_PROGRAM);
        bool finished = false;
        QObject::connect(&job, &ExportJob::finished, [&](bool failed, const QString& message) {
            finished = true;
            if (failed) {
                qFatal("%s", qPrintable(message));
            }
        });
        job.start(rig.session().scene(), {.file = folder.filePath("clip.mp4").toStdString(), .duration = 1});
        runUntil([&] { return finished; });
    });
}

void benchWeldedWindow() {
    const auto frameTimeOf = [](Rig& rig) {
        rig.settle(20);  // The basis first finds its size.
        return std::pair(rig.frameTime(6), rig.window.viewport().detail().share);
    };
    std::vector<double> starts;
    double share = 1;
    peakMemory();
    const auto welded = [&] {
        Rig rig(openScene({{"eiffel"}, {"model.element=beam"}}));
        starts.push_back(rig.secondsToMove);
        const auto [seconds, shown] = frameTimeOf(rig);
        share = std::min(share, shown);
        return seconds;
    };
    const auto pinned = [&] {
        Rig rig(openScene({{"eiffel"}}));
        return frameTimeOf(rig).first;
    };
    const auto [ours, truss] = inTurn(welded, pinned, 3);
    const double bytes = peakMemory();
    print({"Welded `eiffel` starts to move", formatted("{}, {:.2f} GB", inUnits(median(starts)), bytes / 1e9),
           "", "", "3 s, 1 GB", median(starts) <= 3 && bytes < 1e9});
    print({"Its frame rate", formatted("{:.0f} frames/s, {:.0f}% of the members", 1 / ours, 100 * share),
           formatted("the truss: {:.0f} frames/s", 1 / truss), formatted("{:.0f}%", 100 * truss / ours),
           "80%", truss >= 0.8 * ours});
}

void benchNonlinearWindow() {
    std::vector<double> starts;
    std::vector<double> speeds;
    peakMemory();
    const auto nonlinear = [&] {
        Rig rig(openScene({{"eiffel"}, {"geometry=nonlinear"}}));
        starts.push_back(rig.secondsToMove);
        const auto [frame, speed] = rig.frameTimeAndSpeed(6);
        speeds.push_back(speed);
        return frame;
    };
    const auto [ours, linear] =
        inTurn(nonlinear, [] { return Rig(openScene({{"eiffel"}})).frameTime(6); }, 3);
    const double bytes = peakMemory();
    print({"Nonlinear `eiffel` starts to move",
           formatted("{}, {:.2f} GB", inUnits(median(starts)), bytes / 1e9), "", "", "3 s, 1 GB",
           median(starts) <= 3 && bytes < 1e9});
    print({"Its frame rate", formatted("{:.0f} frames/s, at {:.2f} × real time", 1 / ours, median(speeds)),
           formatted("linear: {:.0f} frames/s", 1 / linear), formatted("{:.0f}%", 100 * linear / ours),
           "80%, real time", linear >= 0.8 * ours && median(speeds) >= 0.98});

    Rig full(openScene({{"eiffel"}, {"geometry=nonlinear", "basis.type=full", "model.detail=0.4"}}));
    const auto [frame, speed] = full.frameTimeAndSpeed(6);
    print({"A full nonlinear model of " + counted(full.onScreen->structure->system->size(), "unknown"),
           formatted("{:.0f} frames/s, at {:.2f} × real time", 1 / frame, speed), "", "", "real time",
           speed >= 0.98});
}

void benchHugeWindow() {
    Rig rig(hugeTower(1));
    rig.settle(10);
    const double frame = rig.frameTime();
    print({"The window at a million unknowns",
           formatted("{:.0f} frames/s, {:.0f}% of the bars", 1 / frame,
                     100 * rig.window.viewport().detail().share),
           "", "", "10 frames/s", frame <= 0.1});
}

}  // namespace sway::bench
