#pragma once

#include <map>
#include <set>

#include "core/io/tables/condition_words.h"
#include "core/io/tables/node_index.h"

namespace sway {

/// What tables of supports and loads give, in the model's units.
struct Conditions {
    std::map<int, Directions> fixed;
    std::map<int, Vec3> settlements;
    std::vector<std::pair<int, Vec3>> rollerNormals;
    std::vector<std::pair<int, Vec3>> forces;
    bool hasSupports = false;
    bool hasLoads = false;
    Warnings warnings;
};

/// A table whose columns, as a whole, make no supports or loads that can be read.
class UnclearTable : public InputError {
public:
    using InputError::InputError;
};

/// A table of supports or loads under a header: which node each row is about, and what its columns hold.
class ConditionTable {
public:
    using Kind = ConditionColumn::Kind;

    /// `topic` is what its name says. Throws UnclearTable, or InputError with a cell's place.
    ConditionTable(const Grid& table, const std::vector<std::string>& header, Topic topic,
                   const NodeIndex& index, const Units& units);

    /// Of a table with a column of load cases, only the rows of `loadCase`. Throws as the constructor does.
    [[nodiscard]] Conditions read(const std::string& loadCase = "") const;

    // The rest is for the readers of supports and of loads.

    struct Row {
        int index = 0;
        int node = 0;
        std::optional<int> axis;  ///< if the row is that of one unknown
    };

    [[nodiscard]] const Grid& cells() const { return *table_; }
    [[nodiscard]] const std::string& name() const { return table_->origin.name; }
    [[nodiscard]] const NodeIndex& nodes() const { return *index_; }
    [[nodiscard]] const std::string& heading(int column) const { return header_[column]; }
    [[nodiscard]] const ConditionColumn& column(int position) const { return columns_[position]; }
    [[nodiscard]] int find(Kind kind) const { return positionOf(columns_, kind); }
    [[nodiscard]] bool has(Kind kind) const { return find(kind) >= 0; }
    [[nodiscard]] std::vector<int> findAll(Kind kind) const;
    [[nodiscard]] std::vector<double> numbersIn(const std::vector<int>& columns,
                                                const std::vector<Row>& rows) const;

    /// The number by which a column of directions names the first axis.
    [[nodiscard]] int firstAxisNumber(const std::vector<double>& numbers, int column,
                                      Warnings& warnings) const;
    /// Of the axis with that position among the model's, from 0.
    [[nodiscard]] int axisAt(int position) const;
    /// A cell in the model's units; 0 if it is empty. Its own unit, as in "10 kN", outranks its column's.
    [[nodiscard]] double quantity(int row, int column, Quantity kind, Warnings& warnings) const;
    /// A cell of angles, in degrees whatever its unit; 0 if it is empty.
    [[nodiscard]] double degrees(int row, int column) const;
    /// The unit vector at that angle from x toward the vertical.
    [[nodiscard]] Vec3 inVerticalPlane(double degrees) const;

    /// read() names each column of values, angles or directions that no reader has used. quantity() and
    /// degrees() note theirs.
    void noteUsed(int column) const { used_.insert(column); }

    [[noreturn]] void refuse(int row, int column, const std::string& cause) const;

private:
    void settleColumns();
    void adoptUnknownAxes();
    void settleAxes();
    void warnOfSkipped(const std::vector<int>& columns, Warnings& warnings) const;
    void findNodes();
    void findNodesByPosition();
    void findNodesByUnknown();
    [[nodiscard]] bool axesAreCoordinates() const;
    [[nodiscard]] bool holdsOnlyFlags(Kind kind) const;
    [[nodiscard]] std::vector<Row> rowsOfCase(const std::string& loadCase) const;
    [[nodiscard]] Topic topicOfRow(int row) const;

    const Grid* table_;
    std::vector<std::string> header_;
    std::vector<ConditionColumn> columns_;
    Topic topic_;
    const NodeIndex* index_;
    Units units_;
    std::vector<Row> rows_;
    Warnings warnings_;
    mutable std::set<int> used_;
};

void readSupportRows(const ConditionTable& table, const std::vector<ConditionTable::Row>& rows,
                     Conditions& into);
void readLoadRows(const ConditionTable& table, const std::vector<ConditionTable::Row>& rows,
                  Conditions& into);

/// The load case of each row, where an empty cell goes on with the case above; empty if no column has them.
std::vector<std::string> casesOfRows(const Grid& table, const std::vector<ConditionColumn>& columns);

/// Adds a warning unless it is there already.
void warnOnce(Warnings& warnings, const std::string& text);

}  // namespace sway
