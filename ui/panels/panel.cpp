#include "ui/panels/panel.h"

#include <QElapsedTimer>
#include <QFileDialog>
#include <utility>

#include "core/analysis/suggested_loads.h"
#include "core/model/defaults.h"

namespace sway {

Panel::Panel(Session& session) : session_(&session) {
    // Any repaint redraws the whole window, so while a node is dragged the view goes first.
    const auto isOutdated = std::make_shared<bool>(false);
    const auto follow = [this, isOutdated] {
        if (*isOutdated = analyses().isDragging(); !*isOutdated) {
            refresh();
        }
    };
    connect(&session.document(), &Document::changed, this, follow);
    connect(&analyses(), &AnalysisQueue::resultsChanged, this, follow);
    connect(&playback(), &Playback::frameDrawn, this, [this, isOutdated] {
        if (std::exchange(*isOutdated, false)) {
            refresh();
        }
    });
    connect(&playback(), &Playback::failureChanged, this, &Panel::refresh);
}

void Panel::onFrames(int milliseconds, const std::function<void()>& show) {
    auto throttled = [=, this, since = QElapsedTimer(),
                      last = std::weak_ptr<const Setup>()](const PlaybackFrame& frame) mutable {
        const bool isNew = std::exchange(last, frame.setup).lock() != frame.setup;
        if (isNew || !playback().isPlaying() || playback().showsEquilibrium() ||
            since.elapsed() > milliseconds) {
            since.start();
            show();
        }
    };
    connect(&playback(), &Playback::frameReady, this, throttled);
}

Loads Panel::loadsInForce() const {
    return loadsOf(analyses().sceneInForce());
}

bool Panel::canTurn(int node) const {
    const auto assembly = analyses().assembly();
    return assembly && assembly->elements.turns(node);
}

QFormLayout& Panel::form() {
    return layout() != nullptr ? dynamic_cast<QFormLayout&>(*layout()) : *makeForm(this);
}

void Panel::addCaptioned(const Caption& caption, QWidget* control) {
    form().addRow(caption.label, control);
    control->setToolTip(caption.tip.isEmpty() ? control->toolTip() : caption.tip);
    if (const std::optional<Quantity> quantity = caption.quantity) {
        connect(&session_->document(), &Document::changed, control, [=, this, unit = *quantity] {
            setRowLabel(form(), control, labelled(scene(), caption.label, unit));
        });
    }
}

void Panel::editLoads(const QString& label, const std::function<void(Loads&)>& change, bool gradual) {
    edit(label, [&](Scene& edited) { change(edited.loads.emplace(loadsOf(edited))); }, gradual);
}

void Panel::askForFiles(const QString& title, bool several,
                        const std::function<void(const Files&)>& onChosen) {
    QFileDialog* dialog = makeFileDialog(
        window(), title, QString::fromStdString(session_->document().path().parent_path().string()),
        "Numbers (*.mat *.csv *.tsv *.txt *.dat *.at2 *.AT2 *.dt2 *.DT2);;All files (*)");
    dialog->setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::filesSelected, this, [onChosen](const QStringList& files) {
        const std::vector<std::string> names = toStdStrings(files);
        onChosen({names.begin(), names.end()});
    });
    dialog->open();
}

void Panel::editFromFiles(const QString& label, const QString& title, bool several,
                          const std::function<Document::Change(const Files&, const Truss&)>& read) {
    askForFiles(title, several, [=, this](const Files& files) {
        session_->loader().read([=, this, model = scene().model] {
            return [=, this, change = read(files, model->truss)] {
                if (model == scene().model) {
                    edit(label, change);
                }
            };
        });
    });
}

void Panel::askForRecord(bool isAcceleration, const std::function<void(Scene&, const ChosenRecord&)>& put) {
    const auto choose = [this, isAcceleration, put](RecordFile file) {
        chooseRecord(window(), std::move(file), isAcceleration,
                     [this, put, model = scene().model](const ChosenRecord& chosen) {
                         if (model == scene().model) {
                             edit("signal", [&](Scene& scene) { put(scene, chosen); });
                         }
                     });
    };
    askForFiles("A record: a PEER .at2 file, or columns of times and values", false,
                [=, this](const Files& files) {
                    session_->loader().read(
                        [=] { return [choose, file = readRecordFile(files.front())] { choose(file); }; });
                });
}

void Panel::askForRecord(std::size_t index) {
    const Loads present = loadsOf(scene());
    const bool isGround = index < present.size() && std::holds_alternative<GroundLoad>(present[index].kind);
    askForRecord(isGround, [index](Scene& scene, const ChosenRecord& chosen) {
        if (Loads& loads = scene.loads.emplace(loadsOf(scene)); index < loads.size()) {
            setRecord(loads[index], chosen.signal, chosen.unit, unitsOf(scene));
        }
    });
}

bool Panel::tryEdit(const QString& label, const std::function<Scene(const Scene&)>& changed) {
    try {
        const auto pointForces = [this] {
            return std::ranges::count_if(loadsOf(scene()), &Load::isNodalForce);
        };
        const auto before = pointForces();
        edit(label, [&](Scene& edited) { edited = changed(edited); });
        if (pointForces() < before) {
            emit session_->remarked(
                "A point force went too, since nothing reaches its node now. Undo brings it back.");
        }
        return true;
    } catch (const InputError& error) {
        emit session_->remarked(QString("Not changed: ") + error.what());
        refresh();
        return false;
    }
}

}  // namespace sway
