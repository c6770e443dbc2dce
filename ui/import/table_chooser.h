#pragma once

#include <QWidget>
#include <functional>

#include "core/io/tables/table_model.h"

class QComboBox;
class QTableWidget;

namespace sway {

/// Chooses the table of the nodes or of the bars, and shows its first rows under a choice for each column.
class TableChooser : public QWidget {
public:
    /// Empty columns ask for a guess.
    using OnChoose = std::function<void(const std::string& table, const std::vector<Column>& columns)>;

    TableChooser(bool ofBars, OnChoose onChoose);
    /// `table` is empty while none is chosen.
    void display(const TableFiles& files, const std::string& table, std::vector<Column> columns);

private:
    void addColumnChoice(int position, const std::string& table, const std::vector<Column>& columns);

    bool ofBars_;
    OnChoose onChoose_;
    QComboBox* which_;
    QTableWidget* cells_;
};

}  // namespace sway
