#include <QButtonGroup>
#include <QKeyEvent>
#include <QMenu>
#include <QPushButton>

#include "core/base/installation.h"
#include "core/io/record_file.h"
#include "core/model/defaults.h"
#include "core/model/drawing.h"
#include "core/model/unit_labels.h"
#include "ui/panels/panels.h"
#include "ui/panels/traffic_editor.h"
#include "ui/panels/typed_place.h"

namespace sway {
namespace {

/// The lessons' record along x. Its samples are written into the scene, which then opens on any computer.
Load syntheticEarthquake(const Units& units) {
    Record record =
        readRecord(installationFolder() / "share" / "swaylab" / "lessons" / "synthetic-earthquake.csv", {});
    return {.kind = GroundLoad{{usual<GravityLoad>(units).acceleration, 0, 0}},
            .signal = {.type = Signal::Type::Record,
                       .record = share(
                           Record{.times = std::move(record.times), .values = std::move(record.values)})}};
}

/// Shows the options of the tool in use, and takes the numbers that are typed in the view.
class DrawingBar : public Panel {
public:
    DrawingBar(Session& session, QWidget& view) : Panel(session), view_(&view) {
        place_->setFixedWidth(150);
        place_->setToolTip(
            "Type a length (5), a place (4, 3), an offset (@4, 3) or a length and an angle (5<30)");
        for (NumberField* field : {force_, mass_, level_, spacing_}) {
            field->setFixedWidth(56);
            connect(field, &QLineEdit::returnPressed, view_, qOverload<>(&QWidget::setFocus));
        }
        layOut(this, Qt::Horizontal, {8, 0, 6, 0}, 8,
               {element_, support_, forceRow_, massRow_, place_, planeRow_, Stretched{}, gridRow_, units_});
        for (QWidget* row : {element_, support_, forceRow_, massRow_, planeRow_, gridRow_}) {
            row->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
        }
        setFixedHeight(place_->sizeHint().height() + 8);  // The view must not jump with the tool.
        connect(place_, &QLineEdit::returnPressed, this, &DrawingBar::takePlace);
        connect(&drawing(), &DrawingMode::changed, this, &DrawingBar::refresh);
        for (QWidget* watched : std::initializer_list<QWidget*>{view_, place_, force_, mass_}) {
            watched->installEventFilter(this);
        }
    }

protected:
    /// A key that begins a number goes to the tool's field, and not to the window's shortcuts.
    bool eventFilter(QObject* watched, QEvent* event) override {
        auto* key = dynamic_cast<QKeyEvent*>(event);
        QLineEdit* field = key != nullptr && event->type() != QEvent::KeyRelease ? fieldOfTool() : nullptr;
        if (field == nullptr || key->modifiers().testFlag(Qt::ControlModifier)) {
            return false;
        }
        const bool escapes = watched == field && key->key() == Qt::Key_Escape;
        const bool begins =
            watched == view_ && key->text().size() == 1 && QString("0123456789-.@").contains(key->text());
        if (begins && event->type() == QEvent::KeyPress) {
            field->clear();
            field->insert(key->text());
            field->setFocus();
        } else if (escapes && event->type() == QEvent::KeyPress) {
            field->setText({});
            view_->setFocus();
            refresh();
        }
        event->setAccepted(escapes || begins || event->isAccepted());
        return escapes || begins;
    }

private:
    [[nodiscard]] DrawingMode& drawing() const { return session().drawing(); }

    [[nodiscard]] QLineEdit* fieldOfTool() const {
        for (QLineEdit* field : std::initializer_list<QLineEdit*>{place_, force_, mass_}) {
            if (field->isVisible()) {
                return field;
            }
        }
        return nullptr;
    }

    [[nodiscard]] ShownUnit forceUnit() const { return unitOfForceTool(scene(), drawing().options()); }

    [[nodiscard]] double DrawingOptions::* forceOption() const {
        return drawing().options().spreadsForce ? &DrawingOptions::forcePerLength : &DrawingOptions::force;
    }

    void takePlace() {
        try {
            const Vec3 place = typedPlace(place_->text(), drawing(), scene().truss().dimension());
            place_->clear();
            view_->setFocus();
            emit drawing().placeTyped(place);
        } catch (const InputError& error) {
            showRefusal(place_, error.what());
        }
    }

    /// A row of buttons, of which the one that `option` has is checked.
    template <class Value>
    QWidget* makeOptionButtons(Value DrawingOptions::* option, const QStringList& names,
                               const QStringList& tips) {
        QWidget* row = makeRow({});
        row->layout()->setSpacing(2);
        auto* group = new QButtonGroup(row);
        for (int index = 0; index < names.size(); ++index) {
            QAbstractButton* button =
                makeButton("draw" + QString(names[index]).remove(' '), names[index], tips[index],
                           [=, this] { drawing().set(option, static_cast<Value>(index)); });
            button->setCheckable(true);
            group->addButton(button, index);
            row->layout()->addWidget(button);
        }
        connect(&drawing(), &DrawingMode::changed, group, [=, this] {
            group->button(static_cast<int>(drawing().options().*option))->setChecked(true);
        });
        return row;
    }

    /// It adds the load that `make` gives, or removes those that `matches`.
    QCheckBox* makeLoadSwitch(const QString& name, const QString& tip, bool (*matches)(const Load&),
                              Load (*make)(const Units&)) {
        QCheckBox* box = makeCheckBox("draw" + QString(name).remove(' '), name, tip, [=, this](bool on) {
            session().draw(name.toLower(), [&](Scene& edited) {
                Loads& loads = edited.loads.emplace(loadsOf(edited));
                std::erase_if(loads, matches);
                if (on) {
                    loads.push_back(make(unitsOf(edited)));
                }
            });
        });
        box->setFocusPolicy(Qt::TabFocus);
        loadSwitches_.emplace_back(box, matches);
        return box;
    }

    QWidget* makeTrafficButton() {
        auto* button = named("drawTraffic", new QPushButton("Traffic"));
        button->setToolTip("Send a truck, a train or a walker over the deck. All loads has its controls.");
        button->setFocusPolicy(Qt::TabFocus);
        button->setMenu(new QMenu(button));
        addTrafficActions(*button->menu(), session(), [] {});
        return button;
    }

    void setUnits(int index) {
        edit("units", [&](Scene& edited) {
            const Scene fresh = newScene(edited.truss().dimension(), usualUnitsWith(lengthUnits().at(index)));
            edited.units = fresh.units;
            edited.view.grid = fresh.view.grid;
            edited.loads = fresh.loads;  // Their numbers were in the other units.
        });
        view_->setFocus();
    }

    void refresh() override {
        using enum DrawingTool;
        const DrawingOptions& options = drawing().options();
        if (!options.isOpen) {
            return;
        }
        const bool places = options.tool == Member || options.tool == Move;
        element_->setVisible(options.tool == Member);
        support_->setVisible(options.tool == Support);
        forceRow_->setVisible(options.tool == Force);
        massRow_->setVisible(options.tool == Mass);
        place_->setVisible(places);
        place_->setPlaceholderText(scene().truss().dimension() == 2 ? "length, or x, y"
                                                                    : "length, or x, y, z");
        planeRow_->setVisible(places && scene().truss().dimension() == 3);
        gridRow_->setVisible(options.tool != Force);
        units_->setVisible(scene().truss().nodeCount() == 0 && scene().bodies.empty() &&
                           options.tool != Force);

        const Loads loads = loadsInForce();
        for (const auto& [box, matches] : loadSwitches_) {
            box->setChecked(
                std::ranges::any_of(loads, [&](const Load& load) { return load.enabled && matches(load); }));
        }
        force_->setValue(forceUnit().factor * (options.*forceOption()));
        forceUnit_->setText(QString::fromStdString(forceUnit().symbol));
        mass_->setValue(options.mass);
        massUnit_->setText(QString::fromStdString(unitLabel(scene(), Quantity::Mass)));
        plane_->setCurrentIndex(options.plane.axis);
        level_->setValue(options.plane.level);
        snaps_->setChecked(options.snapsToGrid);
        spacing_->setValue(gridOf(scene()).spacing);
        lengthUnit_->setText(QString::fromStdString(unitLabel(scene(), Quantity::Length)));
        units_->setCurrentIndex(static_cast<int>(std::ranges::find(lengthUnits(), unitsOf(scene()).length) -
                                                 lengthUnits().begin()));
    }

    static QStringList unitChoices() {
        QStringList names;
        for (const Unit& length : lengthUnits()) {
            names << qFormatted("{} and {}", length.name, usualUnitsWith(length).force.name);
        }
        return names;
    }

    QWidget* view_;
    std::vector<std::pair<QCheckBox*, bool (*)(const Load&)>> loadSwitches_;
    QWidget* element_ = makeOptionButtons(
        &DrawingOptions::element, {"Bar", "Beam", "Cable"},
        {"Pinned at both ends, as in a truss: it only stretches", "Joined rigidly, as in a frame: it bends",
         "It only pulls, and goes slack when pushed"});
    QWidget* support_ = makeOptionButtons(
        &DrawingOptions::support, QStringList(supportChoiceNames.begin(), supportChoiceNames.end()),
        {"Holds the node in place, and lets it turn", "Holds it only up and down", "Holds it only along x",
         "Holds it in place, and keeps a beam's end from turning"});
    NumberField* force_ = new NumberField(
        "drawForce", {}, [this](double size) { drawing().set(forceOption(), size / forceUnit().factor); });
    QLabel* forceUnit_ = new QLabel;
    QWidget* forceRow_ = makeRow(
        {makeOptionButtons(&DrawingOptions::spreadsForce, {"On a node", "Along a member"},
                           {"A point force", "A force per length"}),
         force_, forceUnit_, 16,
         makeLoadSwitch(
             "Own weight", "Gravity acts on the members and the masses",
             [](const Load& load) { return std::holds_alternative<GravityLoad>(load.kind); },
             [](const Units& units) { return Load{usual<GravityLoad>(units)}; }),
         makeLoadSwitch(
             "Wind", "It blows along x; the Wind panel changes it",
             [](const Load& load) { return load.isWind(); },
             [](const Units& units) { return Load{usual<WindLoad>(units)}; }),
         makeLoadSwitch(
             "Earthquake", "The ground shakes along x for 20 s, with a peak of 0.3 g. Reset plays it again.",
             [](const Load& load) { return std::holds_alternative<GroundLoad>(load.kind); },
             syntheticEarthquake),
         makeTrafficButton()});
    NumberField* mass_ = new NumberField("drawMass", positiveRange,
                                         [this](double mass) { drawing().set(&DrawingOptions::mass, mass); });
    QLabel* massUnit_ = new QLabel;
    QWidget* massRow_ = makeRow({new QLabel("Mass"), mass_, massUnit_});
    QLineEdit* place_ = named("drawPlace", new QLineEdit);
    QComboBox* plane_ = makeChoice(
        "drawPlane", {"Side (x)", "Front (y)", "Level (z)"},
        [this](int axis) {
            drawing().set(&DrawingOptions::plane, {axis, drawing().anchor().value_or(Vec3{})[axis]});
            view_->setFocus();
        },
        "The work plane, on which the mouse draws. The keys X, Y and Z choose it too.");
    NumberField* level_ = new NumberField("drawLevel", {}, [this](double level) {
        drawing().set(&DrawingOptions::plane, {drawing().options().plane.axis, level});
    });
    QWidget* planeRow_ = makeRow({new QLabel("Plane"), plane_, new QLabel("at"), level_});
    QCheckBox* snaps_ =
        makeCheckBox("drawSnap", "Snap to grid", "Nodes and members always attract", [this](bool on) {
            drawing().set(&DrawingOptions::snapsToGrid, on);
            view_->setFocus();
        });
    NumberField* spacing_ =
        new NumberField("drawSpacing", {.least = 1 / Range::largest}, [this](double spacing) {
            edit("grid", [&](Scene& edited) { edited.view.grid = {spacing, gridOf(edited).extent}; });
        });
    QLabel* lengthUnit_ = new QLabel;
    QWidget* gridRow_ = makeRow({snaps_, spacing_, lengthUnit_});
    QComboBox* units_ = makeChoice(
        "drawUnits", unitChoices(), [this](int index) { setUnits(index); },
        "The units of length and force. Choose them before you draw.");
};

}  // namespace

QWidget* makeDrawingBar(Session& session, QWidget& view) {
    return new DrawingBar(session, view);
}

}  // namespace sway
