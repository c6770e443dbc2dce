#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace sway {

/// Cells that hold a number, a word or nothing: a text file, a worksheet, an array, or one table of any of
/// them.
class Grid {
public:
    enum class Kind : std::uint8_t { Separated, Spaced, Sheet, Array };

    /// Where the cells came from.
    struct Origin {
        Kind kind = Kind::Separated;
        std::string file;
        std::string name;   ///< that a scene chooses it by
        std::string place;  ///< "t.xlsx, sheet Nodes"
        std::string title;  ///< any words above it
        int firstColumn = 0;
        bool transposed = false;
        std::vector<std::string> sources;  ///< the tables or variables that it was put together from, if any
        bool inferred = false;             ///< its header is Swaylab's guess, not the file's word
        std::string partner;               ///< if not empty, the only table that its node numbers fit
        std::string remark;                ///< a warning, if it is used
    };

    struct Row {
        std::int64_t line = 0;  ///< in the file, from 1
        std::size_t first = 0;
        int width = 0;  ///< up to its last cell that holds something
        bool isComment = false;
    };

    explicit Grid(Origin from) : origin(std::move(from)) {}

    void beginRow(std::int64_t line, bool isComment = false);
    /// Columns must ascend within a row.
    void add(int column, double number);
    void add(int column, std::string word);
    /// Adds a cell of another grid, as add() does.
    void copyCell(int column, const Grid& from, int fromRow, int fromColumn);
    /// Adds `count` cells of another grid's row as a new row.
    void copyRow(const Grid& from, int row, int firstColumn, int count);

    [[nodiscard]] int rowCount() const { return static_cast<int>(rows_.size()); }
    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] const Row& row(int row) const { return rows_[row]; }
    [[nodiscard]] std::optional<double> number(int row, int column) const;
    /// Empty unless the cell holds a word.
    [[nodiscard]] std::string_view word(int row, int column) const;
    [[nodiscard]] bool isBlank(int row, int column) const {
        return !number(row, column) && word(row, column).empty();
    }
    /// The cell as it could be written.
    [[nodiscard]] std::string text(int row, int column) const;
    /// Throws InputError, without the place, for a word or an empty cell.
    [[nodiscard]] double requireNumber(int row, int column) const;

    /// "nodes.csv, line 12, column 3".
    [[nodiscard]] std::string placeOf(int row, int column) const;

    [[nodiscard]] Grid transposed() const;
    [[nodiscard]] bool hasSameCells(const Grid& other) const;
    /// Whether it is that table, either way round, or was put together from it.
    [[nodiscard]] bool comesFrom(const Grid& other) const;

    Origin origin;
    std::vector<std::string> header;  ///< empty, or a name for each column

private:
    std::vector<Row> rows_;
    std::vector<double> numbers_;  ///< row by row; NaN for a word or nothing
    std::unordered_map<std::size_t, std::string> words_;
    int width_ = 0;
};

/// What a cell holds in place of a formula that has no stored value.
constexpr std::string_view uncalculatedFormula = "#UNCALCULATED!";

/// Whether a word is a number gone wrong, such as "nan", "#DIV/0!" or "1.2.3", and so no title.
bool isBrokenNumber(std::string_view word);

}  // namespace sway
