#include <QMenu>
#include <QPushButton>
#include <algorithm>
#include <list>

#include "core/analysis/suggested_loads.h"
#include "core/assembly/signal.h"
#include "core/io/data_files.h"
#include "core/model/defaults.h"
#include "core/model/unit_labels.h"
#include "ui/panels/panels.h"
#include "ui/panels/signal_editor.h"
#include "ui/panels/traffic_editor.h"
#include "ui/picture/captions.h"

namespace sway {
namespace {

/// One number of one kind of load.
struct LoadNumber {
    std::size_t kind = 0;
    std::size_t key = 0;
    int axis = 0;  ///< It picks the component of a vector.
    QString text;
    NumberField* field = nullptr;

    [[nodiscard]] std::optional<double> in(LoadKind& load, const Truss& truss) const {
        using Result = std::optional<double>;
        return std::visit(
            Overloaded{[](auto) { return Result(); }, [](double* number) -> Result { return *number; },
                       [](std::optional<double>* number) { return *number; },
                       [](std::int64_t* whole) -> Result { return *whole; },
                       [&](int* node) -> Result { return truss.numberOf(*node); },
                       [&](Vec3* vector) -> Result { return (*vector)[axis]; },
                       [&](MomentKey moment) -> Result { return (*moment.value)[axis]; }},
            keysOf(load)[key].value);
    }

    void set(LoadKind& load, const Truss& truss, double value) const {
        std::visit(Overloaded{[](auto) {}, [&](double* number) { *number = value; },
                              [&](std::optional<double>* number) { *number = value; },
                              [&](std::int64_t* whole) { *whole = std::llround(value); },
                              [&](int* node) {
                                  const int index =
                                      truss.indexOf(std::llround(std::clamp(value, -1e15, 1e15)));
                                  if (!truss.isUsed(index)) {
                                      throw InputError("no bar reaches that node.");
                                  }
                                  *node = index;
                              },
                              [&](Vec3* vector) { (*vector)[axis] = value; },
                              [&](MomentKey moment) { (*moment.value)[axis] = value; }},
                   keysOf(load)[key].value);
    }
};

/// The members that a load is on; null for a kind that has no such key.
BarSet* barsOf(LoadKind& kind) {
    for (const LoadKey& key : keysOf(kind)) {
        if (BarSet* const* bars = std::get_if<BarSet*>(&key.value)) {
            return *bars;
        }
    }
    return nullptr;
}

bool standsStill(const LoadKind& kind) {
    return !std::holds_alternative<MovingLoad>(kind);
}

/// Lists all the loads, and edits the keys of the chosen one.
class LoadsPanel : public Panel {
public:
    explicit LoadsPanel(Session& session) : Panel(session) {
        list_->setFixedHeight(4 * (fontMetrics().height() + 4) + 6);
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
        addRow(makeRow({makeAddButton(), remove_}));
        for (LoadKind& kind : filtered(usualLoads({}), standsStill)) {
            addFields(kind);
        }
        form().insertRow(2, "Members", members_);
        form().addRow(traffic_);
        connect(&selection(), &Selection::changed, this, &LoadsPanel::refresh);
        signal_ = new SignalEditor(
            "loadSignal",
            [this](const Signal& signal) {
                editLoads("signal", [&](Loads& loads) { loads[list_->currentRow()].signal = signal; });
            },
            [this] { askForRecord(list_->currentRow()); });
        form().addRow("Signal", signal_);
        form().addRow("Peak", peak_);
    }

private:
    [[nodiscard]] std::vector<int> selectedBars() const { return selection().barsIn(scene().truss()); }

    [[nodiscard]] ShownUnit unitOf(const LoadNumber& number, LoadKind& kind) const {
        const std::optional<Quantity> quantity = keysOf(kind)[number.key].quantity;
        return quantity ? loadUnit(scene(), *quantity) : ShownUnit{};
    }

    void setBars(const BarSet& bars) {
        editLoads("edit a load", [&](Loads& loads) { *barsOf(loads[list_->currentRow()].kind) = bars; });
    }

    /// A moment is offered where a beam can take it, and wherever there is one to be taken off.
    [[nodiscard]] bool isOffered(const LoadNumber& number, LoadKind& kind) const {
        const int dimension = scene().truss().dimension();
        const LoadKeys keys = keysOf(kind);
        const auto* moment = std::get_if<MomentKey>(&keys[number.key].value);
        if (moment == nullptr) {
            return number.axis < dimension;
        }
        return allRotations(dimension)[number.axis] &&
               (*moment->value != Vec3{} ||
                std::ranges::all_of(nodesOf(kind), [&](int node) { return canTurn(node); }));
    }

    void addFields(LoadKind& kind) {
        const LoadKeys keys = keysOf(kind);
        for (std::size_t index = 0; index < keys.size(); ++index) {
            const LoadKey& key = keys[index];
            const bool isVector =
                std::holds_alternative<Vec3*>(key.value) || std::holds_alternative<MomentKey>(key.value);
            const bool whole =
                std::holds_alternative<int*>(key.value) || std::holds_alternative<std::int64_t*>(key.value);
            for (int axis = 0;
                 axis < (isVector ? 3 : 1) && !std::holds_alternative<Shared<Table>*>(key.value) &&
                 !std::holds_alternative<BarSet*>(key.value);
                 ++axis) {
                LoadNumber& number = numbers_.emplace_back(LoadNumber{kind.index(), index, axis, key.label});
                number.text += isVector ? QString(" ") + QChar('x' + axis) : "";
                number.field = new NumberField(
                    "load " + number.text,
                    Range{std::max(key.least, -Range::largest), std::min(key.most, Range::largest), whole},
                    [this, &number](double value) { setNumber(number, value); });
                form().addRow(number.text, number.field);
            }
        }
    }

    QWidget* makeAddButton() {
        auto* button = new QPushButton("Add");
        auto* menu = new QMenu(button);
        for (const LoadKind& kind : filtered(usualLoads({}), standsStill)) {
            QAction* action = menu->addAction(labelOf(kind), this, [this, index = kind.index()] {
                add(usualLoads(unitsOf(scene()))[index]);
            });
            connect(menu, &QMenu::aboutToShow, action, [this, action, onNodes = !nodesOf(kind).empty()] {
                action->setEnabled(!onNodes || scene().truss().nodeCount() > 0);
            });
        }
        menu->addSeparator();
        addTrafficActions(*menu, session(), [] {});
        button->setObjectName("addLoad");
        button->setMenu(menu);
        return button;
    }

    void add(const LoadKind& kind) {
        if (std::holds_alternative<VectorLoad>(kind)) {
            askForVector();
            return;
        }
        Load load = suggestedLoad(kind, scene(), analyses().setup().get(), selection().nodes());
        if (BarSet* bars = barsOf(load.kind); bars != nullptr && !selectedBars().empty()) {
            *bars = BarSet::of(scene().truss(), selectedBars());
        }
        editLoads("add a load", [&](Loads& loads) { loads.push_back(load); });
        list_->setCurrentRow(list_->count() - 1);
    }

    void askForVector() {
        editFromFiles("add a load", "A load vector: dN values, or a row for each node", false,
                      [](const Files& files, const Truss& truss) {
                          return [forces = share(readLoadVector(files.front(), truss))](Scene& scene) {
                              scene.loads.emplace(loadsOf(scene)).push_back({.kind = VectorLoad{forces}});
                          };
                      });
    }

    void setNumber(const LoadNumber& number, double value) {
        try {
            editLoads("edit a load", [&](Loads& loads) {
                if (const int row = list_->currentRow();
                    row >= 0 && loads[row].kind.index() == number.kind && number.field->isVisible()) {
                    number.set(loads[row].kind, scene().truss(),
                               value / unitOf(number, loads[row].kind).factor);
                }
            });
        } catch (const InputError& error) {
            showRefusal(number.field, QString("Not taken: ") + error.what());
        }
    }

    void refresh() override {
        const Loads loads = loadsInForce();
        std::vector<std::string> texts;
        for (const Load& load : loads) {
            texts.push_back(summaryOf(load.kind, scene().truss(), [&](double value, Quantity quantity) {
                // A force reads as it does in the view.
                const bool isForce = quantity == Quantity::Force || quantity == Quantity::ForcePerLength ||
                                     quantity == Quantity::Moment;
                return isForce
                           ? unitFor(scene(), playback().display(), quantity, std::abs(value)).format(value)
                           : withUnit(scene(), value, quantity);
            }));
        }
        const QSignalBlocker blocker(list_);
        // A moving load may come from the menu bar, and its controls should then be the ones in sight.
        const bool gainsTraffic = std::ssize(loads) == list_->count() + 1 && loads.back().moving() != nullptr;
        setItems(*list_, texts);
        if (gainsTraffic) {
            list_->setCurrentRow(list_->count() - 1);
        }
        for (int row = 0; row < std::ssize(loads); ++row) {
            list_->item(row)->setCheckState(loads[row].enabled ? Qt::Checked : Qt::Unchecked);
        }
        if (list_->currentRow() < 0) {
            list_->setCurrentRow(0);
        }
        showChosen();
    }

    void showChosen() {
        Loads loads = loadsInForce();
        Load* chosen = list_->currentRow() >= 0 ? &loads[list_->currentRow()] : nullptr;
        remove_->setEnabled(chosen != nullptr);
        form().setRowVisible(signal_, chosen != nullptr);
        if (chosen != nullptr) {
            signal_->setSignal(chosen->signal, period(), presetOf(scene()) == Preset::Physical);
        }
        const auto* ground = chosen != nullptr ? std::get_if<GroundLoad>(&chosen->kind) : nullptr;
        form().setRowVisible(peak_, ground != nullptr);
        if (ground != nullptr) {
            peak_->setText(QString::fromStdString(
                describeAcceleration(scene(), norm(ground->acceleration) * peakOf(chosen->signal))));
        }
        form().setRowVisible(traffic_, chosen != nullptr && chosen->moving() != nullptr);
        traffic_->setLoad(list_->currentRow());
        const BarSet* bars = chosen != nullptr ? barsOf(chosen->kind) : nullptr;
        form().setRowVisible(members_, bars != nullptr);
        onSelected_->setEnabled(bars != nullptr && !selectedBars().empty());
        onAll_->setEnabled(bars != nullptr && bars->numbers);
        for (const LoadNumber& number : numbers_) {
            const bool shown =
                chosen != nullptr && chosen->kind.index() == number.kind && isOffered(number, chosen->kind);
            form().setRowVisible(number.field, shown);
            if (shown) {
                const ShownUnit unit = unitOf(number, chosen->kind);
                const std::optional<double> value = number.in(chosen->kind, scene().truss());
                setRowLabel(form(), number.field, labelled(number.text, unit));
                number.field->setValue(value ? std::optional(unit.factor * *value) : std::nullopt);
            }
        }
    }

    QListWidget* list_ =
        addRow(makeList("loadList", QAbstractItemView::SingleSelection, "Untick a load to switch it off"));
    QAbstractButton* remove_ = nullptr;
    QAbstractButton* onSelected_ =
        makeButton("loadOnSelected", "Selected", "Put it on the selected members instead",
                   [this] { setBars(BarSet::of(scene().truss(), selectedBars())); });
    QAbstractButton* onAll_ =
        makeButton("loadOnAll", "All", "Put it on every member", [this] { setBars({}); });
    QWidget* members_ = makeRow({onSelected_, onAll_});
    std::list<LoadNumber> numbers_;
    TrafficEditor* traffic_ = new TrafficEditor(session());
    SignalEditor* signal_ = nullptr;
    QLabel* peak_ = makeLabel("peakAcceleration");
};

}  // namespace

QWidget* makeLoadsPanel(Session& session) {
    return new LoadsPanel(session);
}

}  // namespace sway
