#include "ui/live/session.h"

#include <algorithm>
#include <utility>

#include "core/model/defaults.h"
#include "core/model/node_sets.h"

namespace sway {
namespace {

bool sameButForView(Scene a, const Scene& b) {
    a.view = b.view;
    return a == b;
}

/// Whether work in progress on `before` is of no use for `after`.
bool makesObsolete(const Scene& before, const Scene& after) {
    return !before.model || !sameAssembly(before, after) || before.supports != after.supports ||
           before.basis.type != after.basis.type ||
           before.basis.size > std::max(after.basis.size, instantBasisSize);
}

/// Whether the motion of `before` has nothing to say about `after`.
bool startsAfresh(const Scene& before, const Scene& after) {
    return before.model != after.model || presetOf(before) != presetOf(after) ||
           unitsOf(before) != unitsOf(after) || before.material.stiffness != after.material.stiffness;
}

}  // namespace

struct Session::Result {
    std::uint64_t request = 0;
    std::shared_ptr<const Structure> structure;
    std::shared_ptr<const Setup> setup;
    std::optional<Fit> fit;
    std::optional<Problem> problem;
};

Session::Session() : analysis_(instantBasisSize), runner_([this] { post([this] { deliverFrame(); }); }) {
    connect(&document_, &Document::changed, this, &Session::onSceneChanged);
}

void Session::post(std::function<void()> work) {
    QMetaObject::invokeMethod(this, std::move(work), Qt::QueuedConnection);
}

Supports Session::supports() const {
    return !scene().supports && setup_ && !setup_->scene.supports ? setup_->structure->system->supports
                                                                  : supportsOf(scene());
}

void Session::start(Scene scene, std::filesystem::path path) {
    document_.replace(std::move(scene), std::move(path));
}

void Session::open(const Input& input) {
    opening_ = true;
    emit busyChanged();
    emit progressed("Reading", -1);
    reader_.submit([this, input, request = ++openRequest_](const std::stop_token&) {
        std::function<void()> finish;
        try {
            finish = [this, scene = openScene(input), path = input.scenePath()] { start(scene, path); };
        } catch (const std::exception& error) {
            finish = [this, message = QString::fromUtf8(error.what())] { emit openFailed(message); };
        }
        post([this, request, finish] {
            if (request == openRequest_) {
                opening_ = false;
                finish();
                emit busyChanged();
            }
        });
    });
}

void Session::onSceneChanged() {
    if (!requested_.model || startsAfresh(requested_, scene())) {
        needsRestart_ = needsFit_ = true;
    }
    if (requested_.model != scene().model) {
        structure_.reset();
        setup_.reset();
        problem_.reset();
        selection_.clear();
        playing_ = true;
        emit modelChanged();
        emit playingChanged();
    }
    if (!sameButForView(requested_, scene())) {
        rebuild();
    }
    updateRate();
}

void Session::rebuild() {
    ++submitted_;
    if (makesObsolete(requested_, scene())) {
        builder_.cancel();
        oldestWanted_ = submitted_;
    }
    requested_ = scene();
    emit busyChanged();
    builder_.submit([this, scene = requested_, request = submitted_,
                     fit = needsFit_](const std::stop_token& stop) {
        const auto listener = [this](const std::string& activity, double fraction) {
            post([this, activity, fraction] { emit progressed(QString::fromStdString(activity), fraction); });
        };
        Result result{.request = request};
        try {
            analysis_.setScene(scene, {.stop = stop, .listener = listener});
            result.structure = analysis_.structure();
            result.setup = std::make_shared<Setup>(analysis_.setup());
            if (fit) {
                result.fit = fitTo(*result.setup);
            }
        } catch (const Cancelled&) {
            return;
        } catch (const MechanismError& error) {
            result.problem = {Problem::Kind::Mechanism, error.what()};
        } catch (const std::exception& error) {
            result.problem = {Problem::Kind::Other, error.what()};
        }
        post([this, result = std::move(result)] { accept(result); });
    });
}

void Session::accept(const Result& result) {
    if (result.request < oldestWanted_) {
        return;
    }
    built_ = result.request;
    structure_ = result.structure ? result.structure : structure_;
    problem_ = result.problem;
    if (!problem_) {
        setup_ = result.setup;
        if (built_ == submitted_) {
            // A wind that was sized for this structure keeps its size when the structure changes.
            requested_.loads = setup_->scene.loads;
            document_.amend([this](Scene& scene) { scene.loads = requested_.loads; });
        }
        if (result.fit) {
            fit_ = *result.fit;
            needsFit_ = fit_.peaks.displacement == 0;  // nothing moves yet, so fit when something does
        }
        const bool restart = std::exchange(needsRestart_, false);
        runner_.adopt(setup_, restart);
        if (restart) {
            emit restarted();
        }
    }
    updateRate();
    emit resultsChanged();
    emit busyChanged();
}

void Session::cancel() {
    ++openRequest_;
    opening_ = false;
    if (built_ != submitted_) {
        builder_.cancel();
        built_ = submitted_;
        oldestWanted_ = submitted_ + 1;
        if (setup_ && !sameButForView(setup_->scene, scene())) {
            document_.edit("cancel", [this](Scene& scene) {
                const ViewSettings view = scene.view;
                scene = setup_->scene;
                scene.view = view;
            });
        } else if (!setup_) {
            problem_ = {Problem::Kind::Cancelled, "The analysis was cancelled, so nothing moves."};
            emit resultsChanged();
        }
    }
    emit busyChanged();
}

void Session::refit() {
    needsFit_ = true;
    document_.edit("fit", [](Scene& scene) {
        scene.view.scale.reset();
        scene.view.colourLimit.reset();
        scene.view.speed.reset();
    });
    rebuild();
}

void Session::deliverFrame() {
    const std::optional<Runner::Output> output = runner_.take();
    if (!output || !setup_ || !output->setup || output->setup->scene.model != scene().model) {
        return;
    }
    if (!output->error.empty()) {
        problem_ = {Problem::Kind::Other, output->error};
        emit resultsChanged();
        return;
    }
    emit frameReady(*output);
}

void Session::updateRate() {
    runner_.setRate(playing_ && setup_ && !problem_ ? display().speed : 0);
}

void Session::setPlaying(bool playing) {
    playing_ = playing;
    updateRate();
    emit playingChanged();
}

void Session::step() {
    setPlaying(false);
    if (!problem_) {
        runner_.step();
    }
}

void Session::reset() {
    runner_.reset();
    emit restarted();
}

void Session::gust() {
    if (setup_) {
        runner_.addGust(setup_->period);  // about the length that sways a structure most
        setPlaying(true);
    }
}

void Session::select(NodeList nodes) {
    selection_ = sortedUnique(std::move(nodes));
    emit selectionChanged();
}

}  // namespace sway
