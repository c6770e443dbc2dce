#include "ui/panels/traffic_editor.h"

#include <QMenu>
#include <QRegularExpression>

#include "core/model/defaults.h"
#include "core/model/paths.h"
#include "core/model/unit_labels.h"

namespace sway {
namespace {

/// The path through the selected nodes, or else the deck. If there is none, it tells the user why.
std::optional<NodeList> chosenPath(Session& session) {
    const Truss& truss = session.scene().truss();
    const NodeList& nodes = session.selection().nodes();
    NodeList path = nodes.size() > 1 ? pathThrough(truss, nodes) : deckOf(truss);
    if (!faultOfPath(truss, path)) {
        return path;
    }
    emit session.remarked(
        nodes.size() > 1 ? "No chain of members joins the selected nodes."
                         : "There is no level deck. Select the two ends of a path first, with Ctrl + click.");
    return std::nullopt;
}

}  // namespace

void addTrafficActions(QMenu& menu, Session& session, const std::function<void()>& onAdded) {
    for (const auto& [kind, name] :
         {std::pair{Traffic::Truck, "Truck"}, {Traffic::Train, "Train"}, {Traffic::Walker, "Walker"}}) {
        menu.addAction(name, &session, [&session, onAdded, kind] {
            const std::optional<NodeList> path = chosenPath(session);
            if (!path) {
                return;
            }
            session.edit("add traffic", [&](Scene& scene) {
                scene.loads.emplace(loadsOf(scene)).push_back({suggestedTraffic(kind, scene, *path)});
            });
            session.refit();
            session.playback().show(ShownResult::Kind::Run);
            session.playback().setPlaying(true);
            onAdded();
        });
    }
}

TrafficEditor::TrafficEditor(Session& session) : Panel(session) {
    form().setContentsMargins({});
    addRow({"Path"}, path_);
    fromSelection_ =
        makeButton("trafficOnSelection", "Through selected",
                   "Take the shortest way through the selected nodes", [this] { takeSelectedPath(); });
    addRow(makeRow({fromSelection_, makeButton("trafficReverse", "Reverse", "Cross the other way", [this] {
                        change([](MovingLoad& load) { std::ranges::reverse(load.path); });
                    })}));
    weight_ = addNumber("trafficWeight", {"Weight", {}, "The force of each axle"}, positiveRange,
                        [this](MovingLoad& load, double weight) {
                            load.force = weight / loadUnit(scene(), Quantity::Force).factor *
                                         (load.force == Vec3{} ? -1 * unitAxis(scene().truss().upAxis())
                                                               : normalised(load.force));
                        });
    speed_ = addNumber("trafficSpeed", {"Speed", Quantity::Speed}, positiveRange,
                       [](MovingLoad& load, double speed) { load.speed = speed; });
    addRow({"Axles", Quantity::Length, "The distance of each axle behind the first, with spaces between"},
           axles_);
    connect(axles_, &QLineEdit::editingFinished, this, &TrafficEditor::takeAxles);
    footfall_ = addNumber("trafficFootfall",
                          {"Footfall", Quantity::Frequency, "Steps in a second; people walk at about 2"},
                          positiveRange, [](MovingLoad& load, double footfall) { load.footfall = footfall; });
    tune_ =
        addRow(makeButton("trafficTune", "", "Step at the frequency of the mode that the walker bends most",
                          [this] { tune(); }));
    bounce_ = addNumber("trafficBounce", {"Bounce", {}, "The part of the weight that swings with each step"},
                        nonNegativeRange, [](MovingLoad& load, double bounce) { load.bounce = bounce; });
    start_ = addNumber("trafficStart", {"Start", Quantity::Time, "When it comes onto the path"}, {},
                       [](MovingLoad& load, double start) { load.start = start; });
    repeats_ = makeCheckBox("trafficRepeats", "", "Cross again and again", [this](bool on) {
        change([&](MovingLoad& load) { load.repeat = on ? std::optional(0.0) : std::nullopt; });
    });
    interval_ = makeOptionalField("trafficInterval", positiveRange, "when gone",
                                  [this](std::optional<double> interval) {
                                      change([&](MovingLoad& load) { load.repeat = interval.value_or(0); });
                                  });
    interval_->setToolTip("The time from one start to the next");
    addRow({"Repeat", Quantity::Time}, makeRow({repeats_, Stretched{interval_}}));
    connect(&selection(), &Selection::changed, this, &TrafficEditor::refresh);
}

NumberField* TrafficEditor::addNumber(const QString& name, const Caption& caption, const Range& range,
                                      const std::function<void(MovingLoad&, double)>& set) {
    return addRow(caption, new NumberField(name, range, [this, set](double value) {
                      change([&](MovingLoad& load) { set(load, value); });
                  }));
}

void TrafficEditor::setLoad(int index) {
    index_ = index;
    refresh();
}

void TrafficEditor::change(const std::function<void(MovingLoad&)>& changeOf) {
    editLoads("edit a moving load", [&](Loads& loads) {
        if (index_ >= 0 && index_ < std::ssize(loads) && loads[index_].moving() != nullptr) {
            changeOf(std::get<MovingLoad>(loads[index_].kind));
        }
    });
}

void TrafficEditor::takeSelectedPath() {
    if (const std::optional<NodeList> path = chosenPath(session())) {
        change([&](MovingLoad& load) { load.path = *path; });
    }
}

void TrafficEditor::takeAxles() {
    if (!axles_->isModified()) {
        return;
    }
    axles_->setModified(false);
    std::vector<double> axles;
    // A comma with a digit after it is a decimal one, as in every other field.
    for (const QString& word :
         axles_->text().split(QRegularExpression(R"([\s;]+|,(?!\d))"), Qt::SkipEmptyParts)) {
        axles.push_back(parseNumber(word).value_or(-1));
        if (axles.back() < 0 || axles.back() > Range::largest) {
            showRefusal(axles_, "Not taken: type distances from 0 up, with spaces between, such as 0 4 5.5.");
            refresh();
            return;
        }
    }
    change([&](MovingLoad& load) { load.axles = axles; });
}

std::optional<double> TrafficEditor::frequencyOfBridge() const {
    const auto& setup = analyses().setup();
    return setup && loadsOf(setup->scene) == loadsInForce() ? frequencyUnder(*setup, index_) : std::nullopt;
}

void TrafficEditor::tune() {
    if (const std::optional<double> frequency = frequencyOfBridge()) {
        change([&](MovingLoad& load) { load = withFootfall(load, *frequency, unitsOf(scene())); });
        session().refit();
        if (*frequency < slowestFootfall || *frequency > fastestFootfall) {
            emit session().remarked(
                qFormatted("Nobody steps at that rate: people walk and run at {} to {} Hz.", slowestFootfall,
                           fastestFootfall));
        }
    }
}

void TrafficEditor::refresh() {
    const Loads loads = loadsInForce();
    const MovingLoad* load = index_ >= 0 && index_ < std::ssize(loads) ? loads[index_].moving() : nullptr;
    if (load == nullptr) {
        return;
    }
    const Truss& truss = scene().truss();
    path_->setText(qFormatted("Node {} to node {}, {}", truss.numberOf(load->path.front()),
                              truss.numberOf(load->path.back()),
                              withUnit(scene(), lengthOf(truss, load->path), Quantity::Length)));
    fromSelection_->setEnabled(selection().nodes().size() > 1);
    const ShownUnit unit = loadUnit(scene(), Quantity::Force);
    setRowLabel(form(), weight_, labelled("Weight", unit));
    weight_->setValue(unit.factor * norm(load->force));
    speed_->setValue(load->speed);
    if (!axles_->isModified() || !axles_->hasFocus()) {
        axles_->setText(QString::fromStdString(joined(
            transformed(load->distancesBehind(), [](double distance) { return formatNumber(distance, 6); }),
            "  ")));
        axles_->setCursorPosition(0);
    }
    const bool walks = load->footfall.has_value();
    for (QWidget* row : std::initializer_list<QWidget*>{footfall_, tune_, bounce_}) {
        form().setRowVisible(row, walks);
    }
    form().setRowVisible(axles_, !walks || !load->axles.empty());
    footfall_->setValue(load->footfall);
    bounce_->setValue(load->bounce);
    const std::optional<double> frequency = walks ? frequencyOfBridge() : std::nullopt;
    tune_->setEnabled(frequency.has_value());
    tune_->setText(qFormatted("Step with the bridge{}",
                              frequency ? ", at " + withUnit(scene(), *frequency, Quantity::Frequency) : ""));
    start_->setValue(load->start);
    repeats_->setChecked(load->repeat.has_value());
    interval_->setEnabled(load->repeat.has_value());
    interval_->setValue(load->repeat > 0 ? load->repeat : std::nullopt);
}

}  // namespace sway
