#pragma once

#include <QAbstractTableModel>
#include <map>

#include "ui/modelling/sheet_results.h"
#include "ui/session/session.h"

namespace sway {

/// The session's nodes or members as the rows of a table, with an empty row after them for a new one. It
/// reads the session only when it is told to, and its rows keep their order until they are sorted again.
class SheetModel : public QAbstractTableModel {
public:
    /// `onOutcome` is told what came of each edit: the cause of a refusal, or else a remark that may be
    /// empty.
    using Outcome = std::function<void(const QString& message, bool isRefusal)>;
    SheetModel(Session& session, bool ofMembers, Outcome onOutcome, QObject* parent);

    /// It does not tell the view of new values, since that would overwrite a cell that is being edited.
    void refresh();

    [[nodiscard]] const Sheet& sheet() const { return sheet_; }
    [[nodiscard]] int filledRows() const { return static_cast<int>(sheet_.order.size()); }
    [[nodiscard]] QString heading(int column) const {
        return QString::fromStdString(sheet_.columns[column].heading());
    }
    /// The text of a cell with all its digits.
    [[nodiscard]] QString fullText(int row, int column) const;
    /// One step of undo. Returns whether the cells were taken.
    bool paste(const QString& text, int row, int column, const QString& label);
    /// Removes the nodes or the members with these indices.
    void remove(const std::vector<int>& indices);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& cell) const override;
    bool setData(const QModelIndex& cell, const QVariant& value, int role) override;
    void sort(int column, Qt::SortOrder order) override;

private:
    void readResults();
    [[nodiscard]] double valueOf(int index, int column) const;
    [[nodiscard]] std::vector<int> orderFor(const Scene& scene) const;
    bool attempt(const QString& label, const std::function<Scene(const Scene&, Warnings&)>& changed);

    Session* session_;
    Outcome onOutcome_;
    Scene scene_;
    Sheet sheet_;
    std::vector<std::vector<double>> values_;  ///< The model's columns come first, and then the results.
    std::vector<ResultColumn> results_;
    std::map<int, QString> newRow_;  ///< What is typed in the last row waits here until it is enough.
};

}  // namespace sway
