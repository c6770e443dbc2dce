#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QStyle>
#include <QTabWidget>
#include <QTableView>
#include <QTimer>

#include "core/model/node_sets.h"
#include "ui/modelling/modelling.h"
#include "ui/modelling/sheet_model.h"
#include "ui/panels/widgets.h"

namespace sway {
namespace {

/// One table, with the keys of a spreadsheet. Its selected rows are the session's selection.
class SheetView : public QTableView {
public:
    SheetView(Session& session, bool ofMembers, const SheetModel::Outcome& onOutcome)
        : session_(&session), model_(new SheetModel(session, ofMembers, onOutcome, this)) {
        setObjectName(ofMembers ? "membersTable" : "nodesTable");
        setModel(model_);
        setSelectionMode(ContiguousSelection);
        setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
        setWordWrap(false);
        verticalHeader()->hide();
        verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
        horizontalHeader()->setHighlightSections(false);
        horizontalHeader()->setSortIndicatorShown(true);
        horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
        setSortingEnabled(true);
        setContextMenuPolicy(Qt::ActionsContextMenu);
        addAction("Copy", this, [this] { copy(); });
        addAction("Paste", this, [this] { paste(); });
        addAction("Remove the rows", this, [this] { model_->remove(selectedIndices()); });

        // A few times a second is as fast as numbers can be read.
        results_.setSingleShot(true);
        connect(&results_, &QTimer::timeout, this, &SheetView::refresh);
        const auto refreshSoon = [this] {
            if (isVisible() && !results_.isActive()) {
                results_.start(150);
            }
        };
        connect(&session.playback(), &Playback::frameReady, this, refreshSoon);
        connect(&session.analyses(), &AnalysisQueue::resultsChanged, this, refreshSoon);
        connect(&session.document(), &Document::changed, this, &SheetView::refresh);
        connect(&session.selection(), &Selection::changed, this, &SheetView::showSelection);
        connect(model_, &QAbstractItemModel::layoutChanged, this, &SheetView::showSelection);
        connect(model_, &QAbstractItemModel::modelReset, this, [this] {
            if (std::ranges::is_sorted(model_->sheet().order)) {
                horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
            }
        });
        connect(model_, &QAbstractItemModel::headerDataChanged, this, &SheetView::fitColumns);
    }

protected:
    void showEvent(QShowEvent* event) override {
        refresh();
        showSelection();
        QTableView::showEvent(event);
    }

    /// The window has shortcuts for digits and letters, which here begin a cell's text.
    bool event(QEvent* event) override {
        if (const auto* key = dynamic_cast<QKeyEvent*>(event);
            key != nullptr && event->type() == QEvent::ShortcutOverride && isOwnKey(*key)) {
            event->accept();
            return true;
        }
        return QTableView::event(event);
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->matches(QKeySequence::Copy)) {
            copy();
        } else if (event->matches(QKeySequence::Paste)) {
            paste();
        } else if (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace) {
            selectedRange().left() == 0 ? model_->remove(selectedIndices()) : fill("", "empty the cells");
        } else if (isEnter(*event) && state() != EditingState) {
            edit(currentIndex(), EditKeyPressed, nullptr);
        } else {
            QTableView::keyPressEvent(event);
        }
    }

    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override {
        // Tab goes on to the next cell without opening it, and Enter goes down.
        QTableView::closeEditor(editor, QAbstractItemDelegate::NoHint);
        for (const auto& [when, move] : {std::pair(QAbstractItemDelegate::EditNextItem, MoveNext),
                                         {QAbstractItemDelegate::EditPreviousItem, MovePrevious},
                                         {QAbstractItemDelegate::SubmitModelCache, MoveDown}}) {
            if (hint == when && currentIndex().isValid()) {
                const bool isUnfinished = move == MoveDown && currentIndex().row() == model_->filledRows();
                selectionModel()->setCurrentIndex(moveCursor(isUnfinished ? MoveNext : move, {}),
                                                  QItemSelectionModel::ClearAndSelect);
            }
        }
    }

    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override {
        QTableView::selectionChanged(selected, deselected);
        if (isFollowing_ || !isVisible()) {
            return;
        }
        const QScopedValueRollback following(isFollowing_, true);
        const std::vector<int> indices = selectedIndices();
        if (!model_->sheet().ofMembers) {
            session_->selection().select(indices);
        } else if (indices.size() == 1) {
            session_->selection().selectBar(indices.front());
        } else {
            session_->selection().select(endsOf(indices));
        }
    }

private:
    static bool isEnter(const QKeyEvent& key) {
        return key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
    }

    /// Where a number belongs, D still closes the tables.
    [[nodiscard]] bool isOwnKey(const QKeyEvent& key) const {
        const bool isPlain = !key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
        const QChar letter = key.text().isEmpty() ? QChar() : key.text().front();
        const bool takesWords =
            currentIndex().isValid() && model_->sheet().columns[currentIndex().column()].holdsWords();
        return key.matches(QKeySequence::Copy) || key.matches(QKeySequence::Paste) ||
               key.matches(QKeySequence::SelectAll) ||
               (key.key() >= Qt::Key_Backspace && key.key() <= Qt::Key_PageDown) ||
               (isPlain && (letter.isDigit() || QString("+-.,").contains(letter) ||
                            (letter.isLetter() && (takesWords || key.key() != Qt::Key_D))));
    }

    [[nodiscard]] NodeList endsOf(const std::vector<int>& bars) const {
        NodeList ends;
        for (const int bar : bars) {
            std::ranges::copy(session_->scene().truss().bars()[bar], std::back_inserter(ends));
        }
        return sortedUnique(ends);
    }

    [[nodiscard]] std::vector<int> selectedRows() const {
        std::vector<int> rows;
        for (const QItemSelectionRange& range : selectionModel()->selection()) {
            for (int row = range.top(); row <= std::min(range.bottom(), model_->filledRows() - 1); ++row) {
                rows.push_back(row);
            }
        }
        return sortedUnique(rows);
    }

    [[nodiscard]] std::vector<int> selectedIndices() const {
        return sortedUnique(transformed(selectedRows(), [&](int row) { return model_->sheet().order[row]; }));
    }

    /// The columns and rows that the selected cells span. With none, it is the first cell that takes a value.
    [[nodiscard]] QRect selectedRange() const {
        QRect all;
        for (const QItemSelectionRange& range : selectionModel()->selection()) {
            all |= QRect(range.left(), range.top(), range.width(), range.height());
        }
        return all.isValid() ? all : QRect(1, model_->filledRows(), 1, 1);
    }

    /// The whole table comes with its headings.
    void copy() const {
        const QRect range = selectedRange();
        const std::vector<int> rows = selectedRows();
        QStringList lines;
        const auto addLine = [&](const auto& textOf) {
            QStringList cells;
            for (int column = range.left(); column <= range.right(); ++column) {
                cells << textOf(column);
            }
            lines << cells.join('\t') + '\n';
        };
        if (range.width() == model_->columnCount() && std::ssize(rows) == model_->filledRows()) {
            addLine([&](int column) { return model_->heading(column); });
        }
        for (const int row : rows) {
            addLine([&](int column) {
                return model_->fullText(row, column).replace('.', QLocale().decimalPoint());
            });
        }
        QGuiApplication::clipboard()->setText(lines.join(""));
    }

    void paste() {
        const QString text = QGuiApplication::clipboard()->text();
        const QRect range = selectedRange();
        const bool isOneCell = !text.trimmed().contains('\n') && !text.contains('\t');
        if (isOneCell && !text.isEmpty() && selectedRows().size() > 1) {
            fill(text.trimmed(), "paste");
        } else if (!text.isEmpty()) {
            model_->paste(text, range.top(), range.left(), "paste");
        }
    }

    /// The rows need not be next to each other, so they go by their numbers.
    void fill(const QString& cell, const QString& label) {
        const QRect range = selectedRange();
        QStringList lines;
        QStringList headings{model_->heading(0)};
        for (int column = std::max(1, range.left()); column <= range.right(); ++column) {
            headings << model_->heading(column);
        }
        for (const int row : selectedRows()) {
            lines << model_->fullText(row, 0) + ('\t' + cell).repeated(headings.size() - 1);
        }
        if (!lines.isEmpty()) {
            model_->paste(headings.join('\t') + '\n' + lines.join('\n'), 0, 0, label);
        }
    }

    void refresh() {
        if (isVisible() && session_->scene().model) {
            const QScopedValueRollback following(isFollowing_, true);
            model_->refresh();
            viewport()->update();
        }
    }

    /// The headings and typical values decide, since the true ones keep changing.
    void fitColumns() {
        for (int column = 0; column < model_->columnCount(); ++column) {
            const auto widthOf = [&](const QString& text) { return fontMetrics().horizontalAdvance(text); };
            setColumnWidth(
                column,
                std::max(widthOf(model_->heading(column)) + 28,
                         widthOf(model_->sheet().columns[column].quantity ? "-0.000000" : "000000") + 10));
        }
    }

    /// A cell that is being edited, or whose edit has cleared the selection, stays where it is.
    void showSelection() {
        if (isFollowing_ || !isVisible() || state() == EditingState || !session_->scene().model) {
            return;
        }
        refresh();
        const Sheet& sheet = model_->sheet();
        const Selection& selection = session_->selection();
        const std::vector<int> wanted =
            sheet.ofMembers ? selection.barsIn(session_->scene().truss()) : selection.nodes();
        if (wanted == selectedIndices()) {
            return;
        }
        const auto isWanted = [&](int index) { return std::ranges::binary_search(wanted, index); };
        QItemSelection rows;
        for (auto first = std::ranges::find_if(sheet.order, isWanted); first != sheet.order.end();) {
            const auto end = std::find_if_not(first, sheet.order.end(), isWanted);
            rows.select(
                model_->index(static_cast<int>(first - sheet.order.begin()), 0),
                model_->index(static_cast<int>(end - sheet.order.begin()) - 1, model_->columnCount() - 1));
            first = std::find_if(end, sheet.order.end(), isWanted);
        }
        const QScopedValueRollback following(isFollowing_, true);
        selectionModel()->clearSelection();
        selectionModel()->select(rows, QItemSelectionModel::Select);
        if (!rows.isEmpty()) {
            selectionModel()->setCurrentIndex(
                model_->index(rows.front().top(), std::max(currentIndex().column(), 1)),
                QItemSelectionModel::NoUpdate);
        }
    }

    Session* session_;
    SheetModel* model_;
    QTimer results_;
    bool isFollowing_ = false;  ///< One selection is being set from the other.
};

}  // namespace

QWidget* makeTablesDock(Session& session) {
    QLabel* message = makeLabel("tablesMessage");
    message->setWordWrap(true);
    message->hide();
    const auto showOutcome = [message](const QString& text, bool isRefusal) {
        message->setText(text);
        message->setProperty("error", isRefusal);
        message->style()->polish(message);
        message->setHidden(text.isEmpty());
    };
    auto* tabs = named("tableTabs", new QTabWidget);
    tabs->setDocumentMode(true);
    tabs->addTab(new SheetView(session, false, showOutcome), "Nodes");
    tabs->addTab(new SheetView(session, true, showOutcome), "Members");
    QLabel* hint = makeNote("tablesHint");
    hint->setText("Type in a cell, or copy and paste with a spreadsheet. Click a heading to sort.");
    hint->setWordWrap(false);
    hint->setMinimumWidth(1);
    tabs->setCornerWidget(hint);
    QObject::connect(&session.document(), &Document::changed, message, &QWidget::hide);

    auto* dock = named("tables", new QWidget);
    layOut(dock, Qt::Vertical, {10, 0, 10, 4}, 3, {Stretched{tabs}, message});
    dock->setFocusProxy(tabs);
    return dock;
}

}  // namespace sway
