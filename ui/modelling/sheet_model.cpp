#include "ui/modelling/sheet_model.h"

#include <QGuiApplication>
#include <QLocale>
#include <QPalette>

#include "core/model/beams.h"
#include "core/model/column_edits.h"
#include "core/model/edits.h"
#include "ui/panels/widgets.h"

namespace sway {
namespace {

const char* tipFor(Column column) {
    switch (column) {
        case Column::Fix:
            return "The fixed directions, such as xy or y. You can also type pin, roller, clamp or free.";
        case Column::Element:
            return "bar, beam or cable";
        case Column::Hinges:
            return "none, start, end or both";
        default:
            return "";
    }
}

}  // namespace

SheetModel::SheetModel(Session& session, bool ofMembers, Outcome onOutcome, QObject* parent)
    : QAbstractTableModel(parent), session_(&session), onOutcome_(std::move(onOutcome)), sheet_{ofMembers} {}

/// The rows that remain keep their order, and the new ones follow.
std::vector<int> SheetModel::orderFor(const Scene& scene) const {
    const auto numbersIn = [&](const Truss& truss) -> const Numbering& {
        return sheet_.ofMembers ? truss.barNumbers() : truss.nodeNumbers();
    };
    const int count = sheet_.ofMembers ? scene.truss().barCount() : scene.truss().nodeCount();
    if (!scene_.isEditOf(scene) || std::ranges::is_sorted(sheet_.order)) {
        return allIndices(count);
    }
    std::vector<int> order =
        numbersIn(scene.truss()).findAll(numbersIn(scene_.truss()).of(sheet_.order), count);
    for (int index = 0; index < count; ++index) {
        if (!numbersIn(scene_.truss()).find(numbersIn(scene.truss())[index], filledRows())) {
            order.push_back(index);
        }
    }
    return order;
}

void SheetModel::refresh() {
    const Scene& scene = session_->scene();
    if (scene == scene_) {
        readResults();
        return;
    }
    Sheet sheet{sheet_.ofMembers, modelColumns(scene, sheet_.ofMembers, hasBeams(scene)), orderFor(scene)};
    auto values = transformed(sheet.columns, [&](const SheetColumn& column) {
        try {
            return (sheet.ofMembers ? columnOfMembers : columnOfNodes)(scene, column.kind);
        } catch (const InputError&) {  // A banner tells of the faulty beam.
            return std::vector<double>(sheet.order.size(), NAN);
        }
    });
    std::vector<ResultColumn> results = resultColumns(*session_, sheet.ofMembers);
    std::ranges::transform(results, std::back_inserter(sheet.columns), &ResultColumn::column);

    const auto take = [&] {
        sheet_ = std::move(sheet);
        values_ = std::move(values);
        results_ = std::move(results);
        scene_ = scene;
    };
    const int before = filledRows();
    const int after = static_cast<int>(sheet.order.size());
    if (!scene_.isEditOf(scene) || sheet.columns.size() != sheet_.columns.size()) {
        beginResetModel();
        take();
        newRow_.clear();
        endResetModel();
    } else if (after > before) {
        beginInsertRows({}, before + 1, after);
        take();
        endInsertRows();
    } else if (after < before) {
        beginRemoveRows({}, after + 1, before);
        take();
        endRemoveRows();
    } else {
        take();
    }
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

void SheetModel::readResults() {
    results_ = resultColumns(*session_, sheet_.ofMembers);
    for (int column = static_cast<int>(values_.size()); const ResultColumn& result : results_) {
        if (std::exchange(sheet_.columns[column], result.column).heading() != result.column.heading()) {
            emit headerDataChanged(Qt::Horizontal, column, column);
        }
        ++column;
    }
}

double SheetModel::valueOf(int index, int column) const {
    return column < std::ssize(values_) ? values_[column][index]
                                        : results_[column - values_.size()].values(index);
}

QString SheetModel::fullText(int row, int column) const {
    const SheetColumn& described = sheet_.columns[column];
    const int digits = described.kind == Column::Ignore ? 7 : 15;
    return QString::fromStdString(described.textOf(valueOf(sheet_.order[row], column), digits));
}

int SheetModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : filledRows() + 1;
}

int SheetModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(sheet_.columns.size());
}

QVariant SheetModel::data(const QModelIndex& cell, int role) const {
    const SheetColumn& column = sheet_.columns[cell.column()];
    if (role == Qt::TextAlignmentRole) {
        return (Qt::AlignVCenter | Qt::AlignRight).toInt();
    }
    if (role == Qt::BackgroundRole && !flags(cell).testFlag(Qt::ItemIsEditable)) {
        return QGuiApplication::palette().window();
    }
    if (role != Qt::DisplayRole && role != Qt::EditRole) {
        return {};
    }
    if (cell.row() == filledRows()) {
        const auto typed = newRow_.find(cell.column());
        return cell.column() == 0 ? QString("new") : (typed == newRow_.end() ? QString() : typed->second);
    }
    if (role == Qt::EditRole) {
        return fullText(cell.row(), cell.column());
    }
    const double value = valueOf(sheet_.order[cell.row()], cell.column());
    const bool isAbsent = value == 0 && !sheet_.ofMembers && column.kind > Column::Fix;
    return isAbsent ? QString()
                    : QString::fromStdString(column.textOf(value, column.kind == Column::Ignore ? 4 : 6));
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section >= columnCount()) {
        return {};
    }
    if (role == Qt::ToolTipRole) {
        return section < std::ssize(values_) ? QString(tipFor(sheet_.columns[section].kind))
                                             : QString(results_[section - values_.size()].tip);
    }
    return role == Qt::DisplayRole ? heading(section) : QVariant();
}

Qt::ItemFlags SheetModel::flags(const QModelIndex& cell) const {
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    if (cell.isValid()) {
        const Column kind = sheet_.columns[cell.column()].kind;
        const bool isOfBeams = kind >= Column::Iy;
        const bool applies =
            cell.row() == filledRows() || !std::isnan(valueOf(sheet_.order[cell.row()], cell.column()));
        flags.setFlag(Qt::ItemIsEditable, kind > Column::Id && (!isOfBeams || applies));
    }
    return flags;
}

bool SheetModel::setData(const QModelIndex& cell, const QVariant& value, int /*role*/) {
    if (cell.row() < filledRows()) {
        return value.toString() == fullText(cell.row(), cell.column()) ||
               paste(value.toString(), cell.row(), cell.column(), "edit a cell");
    }
    newRow_[cell.column()] = value.toString().trimmed();
    QStringList cells;
    for (int column = 1; column < std::ssize(values_); ++column) {
        cells << newRow_[column];
        if (sheet_.columns[column].isRequired() && cells.back().isEmpty()) {
            return true;
        }
    }
    const bool isAdded =
        paste(cells.join('\t'), cell.row(), 1, sheet_.ofMembers ? "add a member" : "add a node");
    if (isAdded) {
        newRow_.clear();
    }
    return isAdded;
}

bool SheetModel::attempt(const QString& label, const std::function<Scene(const Scene&, Warnings&)>& changed) {
    try {
        Warnings warnings;
        session_->edit(label, [&](Scene& scene) { scene = changed(scene, warnings); });
        onOutcome_(QString::fromStdString(joined(warnings, " ")), false);
        return true;
    } catch (const InputError& error) {
        onOutcome_("Nothing was changed. " + asSentence(error.what()), true);
        return false;
    }
}

bool SheetModel::paste(const QString& text, int row, int column, const QString& label) {
    const std::string cells = text.toStdString();
    return attempt(label, [&](const Scene& scene, Warnings& warnings) {
        return withCellsPasted(scene, sheet_, {cells, row, column, QLocale().decimalPoint() == ","},
                               warnings);
    });
}

void SheetModel::remove(const std::vector<int>& indices) {
    attempt(sheet_.ofMembers ? "remove members" : "remove nodes", [&](const Scene& scene, Warnings&) {
        return (sheet_.ofMembers ? withoutBars : withoutNodes)(scene, indices);
    });
}

/// Empty cells come last either way.
void SheetModel::sort(int column, Qt::SortOrder order) {
    if (column < 0 || column >= columnCount()) {
        return;
    }
    if (session_->scene() == scene_) {
        readResults();  // The table follows the run with a delay, and may not have the instant of a pause
                        // yet.
    }
    const std::vector<double> keys = transformed(allIndices(filledRows()), [&](int index) {
        const double value = valueOf(index, column);
        return std::isnan(value) ? HUGE_VAL : (order == Qt::AscendingOrder ? value : -value);
    });
    emit layoutAboutToBeChanged();
    std::ranges::stable_sort(sheet_.order, {}, [&](int index) { return keys[index]; });
    emit layoutChanged();
}

}  // namespace sway
