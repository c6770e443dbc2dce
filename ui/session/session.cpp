#include "ui/session/session.h"

#include <utility>

#include "core/model/drawing.h"
#include "core/model/edits.h"
#include "core/model/geometry.h"
#include "core/model/paths.h"

namespace sway {

Session::Session() {
    connect(&document_, &Document::changed, this, &Session::passOnEdit);
    const auto clearMarkedFinding = [this] { selection_.setMarkedFinding(nullptr); };
    connect(&analyses_, &AnalysisQueue::diagnosisChanged, this, clearMarkedFinding);
    connect(&playback_, &Playback::shownResultChanged, this, clearMarkedFinding);
    connect(&playback_, &Playback::frameReady, this, [this](const PlaybackFrame& frame) {
        if (frame.setup == analyses_.setup() && playback_.showsLastCommand()) {
            analyses_.keepInPicture(frame.snapshot, *frame.setup);
        }
    });

    for (const BackgroundTask* task :
         std::initializer_list<BackgroundTask*>{&loader_, &studies_, &welder_.trial()}) {
        connect(task, &BackgroundTask::busyChanged, this, &Session::busyChanged);
        connect(task, &BackgroundTask::progressed, this, &Session::progressed);
    }
    connect(&analyses_, &AnalysisQueue::busyChanged, this, &Session::busyChanged);
    connect(&analyses_, &AnalysisQueue::progressed, this, &Session::progressed);
    connect(&analyses_, &AnalysisQueue::remarked, this, &Session::remarked);
    connect(&welder_, &Welder::refused, this, &Session::remarked);
    connect(&loader_, &FileLoader::opened, this, [this](const std::vector<std::string>& names) {
        if (!names.empty() && document_.path().empty()) {  // A scene file means what it says.
            welder_.weldIfNeeded();
        }
    });
    connect(&studies_, &BackgroundTask::failed, this,
            [this](const QString& message) { emit remarked("That could not be done: " + message); });
}

/// The selection comes last, since those who show it also read the results and the frame.
void Session::passOnEdit() {
    const Scene before = std::exchange(previous_, scene());
    analyses_.followEdit(before, scene(), playback_.shows(ShownResult::Kind::Static));
    playback_.followEdit(before, scene());
    selection_.followEdit(before, scene());
    if (!before.hasNodesOf(scene())) {
        studies_.cancel();
        dueToBreak_.clear();
        emit modelChanged();
    }
    if (!before.isEditOf(scene())) {
        drawing_.startWith(scene());
        emit modelOpened();
    } else if (before.units != scene().units) {
        drawing_.takeValuesFor(scene());
    }
}

void Session::edit(const QString& label, const Document::Change& change, bool gradual) {
    const Scene inForce = analyses_.sceneInForce();
    Scene edited = inForce;
    change(edited);
    if (sameButForView(inForce, edited)) {
        edited.loads = scene().loads;
    }
    const std::optional<std::string> cut = explainCutPaths(inForce, edited);
    document_.edit(label, [&](Scene& scene) { scene = std::move(edited); }, gradual);
    if (cut) {
        emit remarked(QString::fromStdString(*cut) + " Undo brings it back.");
    }
}

bool Session::draw(const QString& label, const Document::Change& change, bool fit) {
    const Scene before = scene();
    try {
        edit(label, [&](Scene& edited) {
            const Scene unchanged = edited;
            change(edited);
            if (edited != unchanged && !edited.view.grid) {
                edited.view.grid = gridOf(unchanged);
            }
        });
    } catch (const InputError& error) {
        emit drawing_.refused(QString("Not changed: ") + error.what());
        return false;
    }
    if (fit && !sameButForView(before, scene())) {
        analyses_.submit(/*fit=*/true);
    }
    return true;
}

void Session::setDragging(bool dragging) {
    if (dragging != analyses_.isDragging()) {
        dragging ? document_.beginGesture() : document_.endGesture();
        analyses_.setDragging(dragging);
    }
}

void Session::setGeometry(Geometry geometry) {
    if (geometry != geometryOf(scene())) {
        edit("geometry", [&](Scene& scene) {
            scene.geometry = geometry;
            if (geometry == Geometry::Nonlinear) {
                scene.view.scale.reset();  // A large deflection is drawn as it is.
            }
        });
    }
}

void Session::breakMember(int bar) {
    if (!analyses_.isBusy()) {
        dueToBreak_.clear();
    }
    dueToBreak_.push_back(scene().truss().barNumbers()[bar]);
    setGeometry(Geometry::Nonlinear);
    analyses_.whenAnswered([this] {
        for (const std::int64_t number : std::exchange(dueToBreak_, {})) {
            playback_.breakMember(number);
        }
    });
}

void Session::refitFor(const PresentMotion& motion) {
    edit("fit",
         [](Scene& scene) { scene.view.scale = scene.view.colourLimit = scene.view.speed = std::nullopt; });
    analyses_.refit(motion);
    emit refitted();
}

void Session::cancel() {
    studies_.cancel();
    loader_.cancel();
    welder_.trial().cancel();
    if (analyses_.isBusy()) {
        analyses_.cancel();
        if (analyses_.setup()) {
            document_.edit("cancel",
                           [this](Scene& scene) { scene = withViewOf(analyses_.sceneOfSetup(), scene); });
        }
    }
}

}  // namespace sway
