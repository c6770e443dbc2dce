#include <QHeaderView>
#include <QTableWidget>

#include "core/base/text.h"
#include "ui/plots/pages.h"

namespace sway {
namespace {

QString numberOrDash(double value, int digits) {
    return std::isfinite(value) ? QString::fromStdString(formatNumber(value, digits)) : "–";
}

/// Lists the modes, the basis vectors or the buckling modes, and animates the chosen one.
class ShapeBrowser : public Panel {
public:
    explicit ShapeBrowser(Session& session) : Panel(session) {
        kind_->setToolTip(
            "The modes are those of the reduced model. A basis vector's frequency is its Rayleigh "
            "quotient's.");
        table_->setSelectionBehavior(QAbstractItemView::SelectRows);
        table_->setSelectionMode(QAbstractItemView::SingleSelection);
        table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
        table_->setShowGrid(false);
        table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
        table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
        table_->horizontalHeader()->setHighlightSections(false);
        connect(table_, &QTableWidget::itemSelectionChanged, this, [this] {
            if (!table_->selectedItems().isEmpty()) {
                playback().show(kind(), table_->selectedItems().front()->row());
            }
        });
        connect(&playback(), &Playback::shownResultChanged, this, [this] {
            const auto* const shown = std::ranges::find(kinds, playback().shownResult().kind);
            if (shown != kinds.end() && *shown != kind()) {  // A lesson or a message has chosen it.
                kind_->setCurrentIndex(static_cast<int>(shown - kinds.begin()));
                listed_.reset();
                refresh();
            }
            showResult();
        });

        connect(&task_, &BackgroundTask::failed, this,
                [this](const QString& why) { note_->setText(asSentence(why)); });
        note_->setMaximumWidth(150);
        auto* row = new QHBoxLayout(this);
        row->addWidget(table_, 1);
        row->addLayout(
            layOut(nullptr, Qt::Vertical, {}, usualSpacing, {kind_, start_, back_, note_, Stretched{}}));
    }

private:
    static constexpr std::array kinds{ShownResult::Kind::Mode, ShownResult::Kind::BasisVector,
                                      ShownResult::Kind::Buckling};

    [[nodiscard]] ShownResult::Kind kind() const { return kinds.at(kind_->currentIndex()); }

    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    void refresh() override {
        const auto model = analyses().model();
        if (!isVisible() || (model && model == listed_)) {
            return;
        }
        listed_ = model;
        task_.cancel();
        if (model && kind() == ShownResult::Kind::Buckling) {
            listBucklingModes(analyses().setup());
            return;
        }
        const int dimension = scene().truss().dimension();
        QStringList headings{labelled(scene(), "Frequency", Quantity::Frequency),
                             labelled(scene(), "Period", Quantity::Time), "Damping (%)"};
        for (int axis = 0; axis < dimension; ++axis) {
            headings << QString("Mass in %1 (%)").arg(QChar('x' + axis));
        }
        std::vector<QStringList> rows;
        for (const ShapeFacts& shape :
             model ? describeShapes(*analyses().setup(), kind()) : std::vector<ShapeFacts>{}) {
            rows.push_back({numberOrDash(shape.frequency, 4), numberOrDash(1 / shape.frequency, 4),
                            numberOrDash(100 * shape.dampingRatio, 3)});
            for (int axis = 0; axis < dimension; ++axis) {
                rows.back() << QString::number(100 * shape.effectiveMass[axis], 'f', 1);
            }
        }
        fill(headings, rows);
        note_->setText(model && !model->hasModes()
                           ? "A large full model has no list of modes. Choose the basis of modes."
                           : "Click a row to animate it. Mass is the effective mass.");
    }

    void listBucklingModes(const std::shared_ptr<const Setup>& setup) {
        const QStringList headings{"Buckles at so many times the loads"};
        fill(headings, {});
        note_->setText("Finding the buckling modes…");
        task_.run([this, setup, headings](const Progress& progress) {
            return [this, setup, headings, &buckling = bucklingModesOf(*setup, progress)] {
                std::vector<QStringList> rows;
                for (const double factor : buckling.factors) {
                    rows.push_back({numberOrDash(factor, 4)});
                }
                fill(headings, rows);
                QString note =
                    rows.empty() ? "No multiple of these loads buckles it." : "Click a row to animate it.";
                if (buckling.safetyFactor() < (rows.empty() ? HUGE_VAL : buckling.factors[0])) {
                    note = qFormatted("Before any of these, {}, {}.", buckling.describeSafety(),
                                      buckling.limit ? "as it deflects" : "between its pins");
                }
                note_->setText(
                    buckling.refusal.empty() ? note : asSentence(QString::fromStdString(buckling.refusal)));
            };
        });
    }

    void fill(const QStringList& headings, const std::vector<QStringList>& rows) {
        const QSignalBlocker blocker(table_);
        table_->setColumnCount(static_cast<int>(headings.size()));
        table_->setHorizontalHeaderLabels(headings);
        table_->setRowCount(static_cast<int>(rows.size()));
        for (int row = 0; row < table_->rowCount(); ++row) {
            for (int column = 0; column < rows[row].size(); ++column) {
                table_->setItem(row, column, new QTableWidgetItem(rows[row][column]));
                table_->item(row, column)->setTextAlignment(Qt::AlignCenter);
            }
        }
        showResult();
    }

    void showResult() {
        const ShownResult& shownResult = playback().shownResult();
        const QSignalBlocker blocker(table_);
        if (shownResult.kind == kind()) {
            table_->selectRow(static_cast<int>(shownResult.index));
        } else {
            table_->clearSelection();
        }
        start_->setEnabled(shownResult.isShape());
        back_->setEnabled(shownResult.kind != ShownResult::Kind::Run);
    }

    QComboBox* kind_ = makeChoice("shapeKind", {"Modes", "Basis vectors", "Buckling"}, [this](int) {
        listed_.reset();
        refresh();
    });
    QAbstractButton* start_ =
        makeButton("startFromShape", "Start from it", "Let the structure go from this shape",
                   [this] { playback().startFromShownResult(); });
    QAbstractButton* back_ =
        makeButton("backToRun", "Back to the run", "", [this] { playback().show(ShownResult::Kind::Run); });
    QLabel* note_ = makeNote("shapesNote");
    QTableWidget* table_ = named("shapes", new QTableWidget);
    std::shared_ptr<const CoupledModel> listed_;
    BackgroundTask task_;
};

}  // namespace

QWidget* makeShapeBrowser(Session& session) {
    return new ShapeBrowser(session);
}

}  // namespace sway
