#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QToolTip>
#include <algorithm>

#include "core/assembly/load_patterns.h"
#include "core/io/data_files.h"
#include "core/model/defaults.h"
#include "core/model/text.h"
#include "ui/panels/panel.h"
#include "ui/panels/panels.h"
#include "ui/panels/signal_editor.h"

namespace sway {
namespace {

/// One number of one kind of load.
struct LoadNumber {
    QString text;
    std::optional<Quantity> quantity;
    Range range;
    /// Empty for a load of another kind.
    std::function<std::optional<double>(const Load&, const Truss&)> get;
    std::function<void(Load&, const Truss&, double)> set;
    NumberField* field = nullptr;
};

template <class Kind, class Value>
LoadNumber numberOf(const QString& text, std::optional<Quantity> quantity, const Range& range,
                    Value Kind::* member) {
    return {text, quantity, range,
            [member](const Load& load, const Truss&) -> std::optional<double> {
                const Kind* kind = std::get_if<Kind>(&load.kind);
                return kind != nullptr ? std::optional<double>(kind->*member) : std::nullopt;
            },
            [member](Load& load, const Truss&, double value) {
                std::get<Kind>(load.kind).*member = static_cast<Value>(value);
            }};
}

template <class Kind>
LoadNumber componentOf(const QString& text, Quantity quantity, Vec3 Kind::* member, int axis) {
    return {text + QChar('x' + axis),
            quantity,
            {-1e100, 1e100},
            [member, axis](const Load& load, const Truss& truss) {
                const Kind* kind = std::get_if<Kind>(&load.kind);
                return kind != nullptr && axis < truss.dimension() ? std::optional((kind->*member)[axis])
                                                                   : std::nullopt;
            },
            [member, axis](Load& load, const Truss&, double value) {
                (std::get<Kind>(load.kind).*member)[axis] = value;
            }};
}

std::vector<LoadNumber> loadNumbers() {
    std::vector<LoadNumber> numbers{
        {"Node",
         {},
         {.whole = true},
         [](const Load& load, const Truss& truss) -> std::optional<double> {
             const auto* point = std::get_if<PointLoad>(&load.kind);
             return point != nullptr ? std::optional<double>(truss.numberOf(point->node)) : std::nullopt;
         },
         [](Load& load, const Truss& truss, double number) {
             const int node = truss.indexOf(std::llround(std::clamp(number, -1e15, 1e15)));
             if (!truss.isUsed(node)) {
                 throw InputError("no bar reaches that node.");
             }
             std::get<PointLoad>(load.kind).node = node;
         }}};
    for (int axis = 0; axis < 3; ++axis) {
        numbers.push_back(componentOf("Force ", Quantity::Force, &PointLoad::force, axis));
        numbers.push_back(
            componentOf("Acceleration ", Quantity::Acceleration, &GroundLoad::acceleration, axis));
    }
    numbers.insert(numbers.end(),
                   {
                       numberOf("Gradient", Quantity::ForcePerLength, {}, &HeightLoad::gradient),
                       numberOf("Toward (°)", {}, {}, &HeightLoad::direction),
                       numberOf("Speed", Quantity::Speed, nonNegativeRange, &WindLoad::speed),
                       numberOf("Toward (°)", {}, {}, &WindLoad::direction),
                       numberOf("Profile exponent", {}, {0, 1}, &WindLoad::exponent),
                       numberOf("Turbulence", {}, {0, 1}, &WindLoad::turbulence),
                       numberOf("Seed", {}, {-1e15, 1e15, true}, &WindLoad::seed),
                       numberOf("Drag coefficient", {}, nonNegativeRange, &WindLoad::dragCoefficient),
                       numberOf("Air density", Quantity::Density, nonNegativeRange, &WindLoad::airDensity),
                       numberOf("Acceleration", Quantity::Acceleration, {}, &GravityLoad::acceleration),
                   });
    return numbers;
}

std::string describe(const Load& load, const Scene& scene) {
    return std::visit(
        Overloaded{
            [&](const PointLoad& point) {
                return formatted("Force of {} on node {}",
                                 withUnit(scene, norm(point.force), Quantity::Force),
                                 scene.truss().numberOf(point.node));
            },
            [](const HeightLoad& wind) { return formatted("Classroom wind toward {:.0f}°", wind.direction); },
            [&](const WindLoad& wind) {
                return formatted("Wind of {} toward {:.0f}°", withUnit(scene, wind.speed, Quantity::Speed),
                                 wind.direction);
            },
            [](const GravityLoad&) { return std::string("Gravity"); },
            [](const VectorLoad& vector) {
                const std::string file = vector.forces->file.filename().string();
                return file.empty() ? "Forces on many nodes" : "Forces from " + file;
            },
            [](const GroundLoad&) { return std::string("Ground acceleration"); },
        },
        load.kind);
}

class LoadsPanel : public Panel {
public:
    explicit LoadsPanel(Session& session) : Panel(session), form_(makeForm(this)) {
        list_->setObjectName("loadList");
        list_->setFixedHeight(4 * (fontMetrics().height() + 4) + 6);
        list_->setToolTip("Untick a load to switch it off");
        connect(list_, &QListWidget::currentRowChanged, this, &LoadsPanel::showChosen);
        connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
            const bool on = item->checkState() == Qt::Checked;
            editLoads(on ? "switch a load on" : "switch a load off",
                      [&](Loads& loads) { loads[list_->row(item)].enabled = on; });
        });
        remove_ = makeButton("removeLoad", "Remove", "Remove the chosen load", [this] {
            editLoads("remove a load",
                      [&](Loads& loads) { loads.erase(loads.begin() + list_->currentRow()); });
        });
        form_->addRow(list_);
        form_->addRow(makeRow({makeAddButton(), remove_}));
        for (LoadNumber& number : numbers_) {
            number.field = new NumberField("load " + number.text, number.range,
                                           [this, &number](double value) { setNumber(number, value); });
            form_->addRow(number.text, number.field);
        }
        signal_ = new SignalEditor(
            "loadSignal",
            [this](const Signal& signal) {
                editLoads("signal", [&](Loads& loads) { loads[list_->currentRow()].signal = signal; });
            },
            [this] { askForRecord(list_->currentRow()); });
        form_->addRow("Signal", signal_);
    }

private:
    QWidget* makeAddButton() {
        auto* button = new QPushButton("Add");
        auto* menu = new QMenu(button);
        QAction* point = menu->addAction("Point force", this, [this] { add({.kind = typicalPointLoad()}); });
        connect(menu, &QMenu::aboutToShow, point,
                [this, point] { point->setEnabled(scene().truss().nodeCount() > 0); });
        menu->addAction("Gravity", this, [this] { add({.kind = defaultGravity(unitsOf(scene()))}); });
        menu->addAction("Physical wind", this, [this] { add({.kind = defaultWind(unitsOf(scene()))}); });
        menu->addAction("Classroom wind", this, [this] { add({.kind = HeightLoad{}}); });
        menu->addAction("Ground acceleration", this, [this] {
            // A tenth of g, shaking, since a steady one would show nothing of an earthquake.
            add({.kind = GroundLoad{{0.1 * defaultGravity(unitsOf(scene())).acceleration, 0, 0}},
                 .signal = {.type = Signal::Type::Sine, .frequency = 0.8 / period()}});
        });
        menu->addAction("Load vector from a file…", this, [this] { askForVector(); });
        button->setObjectName("addLoad");
        button->setMenu(menu);
        return button;
    }

    /// On the selected node or else the highest, and a fifth as strong as the loads that are there.
    [[nodiscard]] PointLoad typicalPointLoad() const {
        const Truss& truss = scene().truss();
        const NodeList& selected = session().selection();
        const auto used = std::ranges::find_if(selected, [&](int node) { return truss.isUsed(node); });
        const int node = used != selected.end() ? *used : std::ranges::max(truss.usedNodes(), {}, [&](int n) {
            return truss.heightOf(n);
        });
        double total = 0;
        if (const auto& setup = session().setup()) {
            total = meanForce(*setup->structure->system->assembly, loadsOf(setup->scene)).lpNorm<1>();
        }
        return {.node = node, .force = {total > 0 ? roundDown125(total / 5) : 1, 0, 0}};
    }

    void askForVector() {
        askForData("A load vector: dN values, or a row for each node", false, [this](const auto& files) {
            session().readInto(
                "add a load", [file = files.front(), model = scene().model]() -> Session::Change {
                    return [forces = share(readLoadVector(file, model->truss))](Scene& scene) {
                        scene.loads.emplace(loadsOf(scene)).push_back({.kind = VectorLoad{forces}});
                    };
                });
        });
    }

    void add(const Load& load) {
        editLoads("add a load", [&](Loads& loads) { loads.push_back(load); });
        list_->setCurrentRow(list_->count() - 1);
    }

    void setNumber(const LoadNumber& number, double value) {
        try {
            editLoads("edit a load", [&](Loads& loads) {
                if (const int row = list_->currentRow(); row >= 0 && number.field->isVisible()) {
                    number.set(loads[row], scene().truss(), value);
                }
            });
        } catch (const InputError& error) {
            QToolTip::showText(number.field->mapToGlobal(number.field->rect().bottomLeft()),
                               QString("Not taken: ") + error.what());
        }
    }

    void refresh() override {
        const Loads loads = loadsOf(scene());
        const QSignalBlocker blocker(list_);
        while (list_->count() > std::ssize(loads)) {
            delete list_->takeItem(list_->count() - 1);
        }
        for (int row = 0; row < std::ssize(loads); ++row) {
            if (row == list_->count()) {
                list_->addItem("");
            }
            list_->item(row)->setText(QString::fromStdString(describe(loads[row], scene())));
            list_->item(row)->setCheckState(loads[row].enabled ? Qt::Checked : Qt::Unchecked);
        }
        if (list_->currentRow() < 0) {
            list_->setCurrentRow(0);
        }
        showChosen();
    }

    void showChosen() {
        const Loads loads = loadsOf(scene());
        const Load* chosen = list_->currentRow() >= 0 ? &loads[list_->currentRow()] : nullptr;
        remove_->setEnabled(chosen != nullptr);
        form_->setRowVisible(signal_, chosen != nullptr);
        if (chosen != nullptr) {
            signal_->setSignal(chosen->signal, period(), presetOf(scene()) == Preset::Physical);
        }
        for (const LoadNumber& number : numbers_) {
            const std::optional<double> value =
                chosen != nullptr ? number.get(*chosen, scene().truss()) : std::nullopt;
            form_->setRowVisible(number.field, value.has_value());
            setRowLabel(*form_, number.field,
                        number.quantity ? labelled(number.text, *number.quantity) : number.text);
            number.field->setValue(value);
        }
    }

    QFormLayout* form_;
    QListWidget* list_ = new QListWidget;
    QAbstractButton* remove_ = nullptr;
    std::vector<LoadNumber> numbers_ = loadNumbers();
    SignalEditor* signal_ = nullptr;
};

}  // namespace

QWidget* makeLoadsPanel(Session& session) {
    return new LoadsPanel(session);
}

}  // namespace sway
