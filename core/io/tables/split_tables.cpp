#include <algorithm>

#include "core/io/tables/grid_files.h"
#include "core/io/tables/headings.h"
#include "core/model/text.h"

namespace sway {
namespace {

/// What one row has within a group of columns.
struct Shape {
    int row = 0;
    int width = 0;
    int filled = 0;
    int numbers = 0;
    bool startsWithWord = false;
    bool isComment = false;
    bool followsGap = false;

    [[nodiscard]] bool isNumeric() const { return numbers >= 1 && filled >= 2; }
};

/// Walks down some neighbouring columns, and tells data from titles, headers, counts and notes.
class Splitter {
public:
    Splitter(const Grid& sheet, int first, int count) : sheet_(&sheet), first_(first), count_(count) {
        for (int row = 0; row < sheet.rowCount(); ++row) {
            if (const Shape shape = shapeOf(row); shape.filled > 0) {
                shapes_.push_back(shape);
            }
        }
        // Bars between nodes that are named by letters have no numbers at all.
        onlyLabels_ =
            std::ranges::none_of(shapes_, &Shape::isNumeric) &&
            std::ranges::count_if(shapes_, [](const Shape& s) { return s.filled >= 2 && !s.isComment; }) >= 3;
    }

    void run(std::vector<Grid>& tables, std::vector<std::string>& strays) {
        std::vector<Shape> words;
        const Shape* last = nullptr;  // row of the open table
        for (std::size_t i = 0; i < shapes_.size(); ++i) {
            const Shape& shape = shapes_[i];
            const bool adjoins =
                last != nullptr && !shape.followsGap && std::ranges::all_of(words, &Shape::isComment);
            if (!isData(i, adjoins ? last : nullptr,
                        last != nullptr ? tables.back().header : std::vector<std::string>{})) {
                words.push_back(shape);
                continue;
            }
            if (last == nullptr || beginsTable(i, *last, words, tables.back())) {
                tables.push_back(openTable(words, shape));
                if (sheet_->origin.kind == Grid::Kind::Sheet && !words.empty()) {
                    noteStrays({words.begin(), words.end() - (tables.back().header.empty() ? 0 : 1)}, strays);
                } else {
                    noteStrays(numbersUnderHeader(words), strays);
                }
            }
            words.clear();
            tables.back().copyRow(*sheet_, shape.row, first_, count_);
            last = &shape;
        }
        noteStrays(words, strays);
    }

private:
    [[nodiscard]] Shape shapeOf(int row) const {
        Shape shape{.row = row, .isComment = sheet_->row(row).isComment};
        for (int column = 0; column < std::min(count_, sheet_->row(row).width - first_); ++column) {
            if (sheet_->isBlank(row, first_ + column)) {
                continue;
            }
            const bool number = !shape.isComment && (sheet_->number(row, first_ + column) ||
                                                     isBrokenNumber(sheet_->word(row, first_ + column)));
            shape.startsWithWord = shape.filled++ == 0 ? !number : shape.startsWithWord;
            shape.numbers += number ? 1 : 0;
            shape.width = column + 1;
        }
        shape.followsGap =
            !shapes_.empty() && sheet_->row(row).line > sheet_->row(shapes_.back().row).line + 1;
        return shape;
    }

    [[nodiscard]] std::vector<std::string> cellsOf(const Shape& shape) const {
        std::vector<std::string> cells(shape.width);
        for (int column = 0; column < shape.width; ++column) {
            cells[column] = sheet_->text(shape.row, first_ + column);
        }
        return cells;
    }

    /// The next row that is surely data; null if there is none nearby.
    [[nodiscard]] const Shape* nextData(std::size_t index) const {
        for (std::size_t i = index + 1; i < std::min(index + 20, shapes_.size()); ++i) {
            if (shapes_[i].numbers >= 2 && !shapes_[i].startsWithWord) {
                return &shapes_[i];
            }
        }
        return nullptr;
    }

    /// `above` is the row of data just above, if there is one. A damaged row counts as data, to be refused
    /// later.
    [[nodiscard]] bool isData(std::size_t index, const Shape* above,
                              const std::vector<std::string>& header) const {
        const Shape& shape = shapes_[index];
        const Shape* next = nextData(index);
        if (shape.isComment) {
            return false;
        }
        if (shape.numbers == 0) {
            const bool underEnds = std::ranges::any_of(
                header, [](const std::string& name) { return readHeading(name).ofBars == Column::From; });
            const bool afterHeader = index > 0 && knownHeadings(cellsOf(shapes_[index - 1])) >= 2 &&
                                     namesEnds(cellsOf(shapes_[index - 1]));
            return shape.filled >= 2 &&
                   (onlyLabels_ || (next == nullptr && (afterHeader || (underEnds && above != nullptr &&
                                                                        above->numbers == 0)))) &&
                   !namesEnds(cellsOf(shape));
        }
        if (shape.filled == 1) {
            return above != nullptr &&
                   (next == nullptr || next->width == above->width);  // else it counts the next table
        }
        if (shape.startsWithWord && isTotal(sheet_->text(shape.row, first_))) {
            return false;
        }
        if (above != nullptr) {
            return true;
        }
        if (sheet_->isBlank(shape.row, first_) && sheet_->number(shape.row, first_ + 1) == 0 &&
            sheet_->number(shape.row, first_ + 2) == 1) {
            return false;  // the header that pandas writes for unnamed columns
        }
        if (shape.startsWithWord && index + 1 < shapes_.size() && shapes_[index + 1].numbers == 0 &&
            knownHeadings(cellsOf(shapes_[index + 1])) >= 2) {
            return false;  // a title with a number in it
        }
        if (next == nullptr) {
            return !shape.startsWithWord || index == 0 || shapes_[index - 1].startsWithWord;
        }
        return shape.numbers == shape.filled || shape.numbers >= next->numbers ||
               (shape.width == next->width && (!shape.startsWithWord || 2 * shape.numbers >= shape.filled));
    }

    [[nodiscard]] bool beginsTable(std::size_t index, const Shape& last, const std::vector<Shape>& words,
                                   const Grid& open) const {
        const Shape& shape = shapes_[index];
        for (const Shape& between : words) {
            const std::vector<std::string> cells = cellsOf(between);
            if (between.isComment
                    ? namesEnds(cells) ||
                          (cells.size() == 1 && !namesEnds(open.header) &&
                           hintsAtBars(cells[0]) != hintsAtBars(open.origin.title) && hintsAtBars(cells[0]))
                    : cells != open.header) {
                return true;
            }
        }
        const Shape* next = nextData(index);
        return (shape.followsGap || !words.empty()) && open.header.empty() && shape.width != last.width &&
               next != nullptr && next->width == shape.width;
    }

    [[nodiscard]] Grid openTable(const std::vector<Shape>& words, const Shape& firstRow) const {
        Grid table(sheet_->origin);
        table.origin.firstColumn = first_;
        int best = 0;
        for (std::size_t i = 0; i < words.size(); ++i) {
            std::vector<std::string> cells = cellsOf(words[i]);
            const int known = knownHeadings(cells);
            const bool fits = sheet_->origin.kind == Grid::Kind::Spaced
                                  ? words[i].width == firstRow.width
                                  : words[i].filled >= 2 && (known >= 2 || words[i].width >= firstRow.width);
            if (!fits || known < best || (words[i].isComment && known < 2)) {
                table.origin.title = joined(cells, " ");
                continue;
            }
            if (i + 1 < words.size()) {
                const std::vector<std::string> units = cellsOf(words[i + 1]);
                for (std::size_t column = 0; column < std::min(cells.size(), units.size()); ++column) {
                    const std::string unit(trimmed(units[column], "[]() "));
                    cells[column] += isUnit(unit) ? " [" + unit + "]" : "";
                }
                i += std::ranges::count_if(
                         units, [](const std::string& unit) { return isUnit(trimmed(unit, "[]() ")); }) > 0
                         ? 1
                         : 0;
            }
            best = known;
            table.header = std::move(cells);
        }
        return table;
    }

    /// Such a row is a damaged first one, more likely than a title.
    [[nodiscard]] std::vector<Shape> numbersUnderHeader(const std::vector<Shape>& words) const {
        std::vector<Shape> rows(
            std::ranges::find_if(words,
                                 [&](const Shape& shape) { return knownHeadings(cellsOf(shape)) >= 2; }),
            words.end());
        std::erase_if(rows, [&](const Shape& shape) {
            return shape.numbers == 0 || knownHeadings(cellsOf(shape)) >= 2;
        });
        return rows;
    }

    void noteStrays(const std::vector<Shape>& shapes, std::vector<std::string>& strays) const {
        for (const Shape& shape : shapes) {
            if (!shape.isComment) {
                strays.push_back(formatted("{} ({})", sheet_->placeOf(shape.row, first_ + shape.width - 1),
                                           inQuotes(cellsOf(shape).back())));
            }
        }
    }

    const Grid* sheet_;
    int first_;
    int count_;
    std::vector<Shape> shapes_;
    bool onlyLabels_ = false;
};

}  // namespace

std::vector<Grid> splitIntoTables(const Grid& sheet, std::vector<std::string>& strays) {
    std::vector<bool> filled(sheet.width() + 1);
    for (int row = 0; row < sheet.rowCount(); ++row) {
        for (int column = 0; column < sheet.row(row).width && !sheet.row(row).isComment; ++column) {
            filled[column] = filled[column] || !sheet.isBlank(row, column);
        }
    }
    std::vector<Grid> tables;
    for (int first = 0, end = 0; first < sheet.width(); first = end + 1) {
        end = static_cast<int>(std::find(filled.begin() + first, filled.end(), false) - filled.begin());
        if (end > first) {
            Splitter(sheet, first, end - first).run(tables, strays);
        }
    }
    for (std::size_t i = 0; i < tables.size(); ++i) {
        Grid& table = tables[i];
        table.origin.name += tables.size() > 1 ? formatted(" #{}", i + 1) : "";
        table.header.resize(table.header.empty() ? 0 : table.width());
    }
    return tables;
}

}  // namespace sway
