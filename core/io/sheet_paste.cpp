#include <cmath>
#include <map>

#include "core/io/lexicon.h"
#include "core/io/number_text.h"
#include "core/io/sheet.h"
#include "core/io/tables/condition_words.h"
#include "core/io/tables/frame_columns.h"
#include "core/io/tables/grid_files.h"
#include "core/io/tables/member_cells.h"
#include "core/model/column_edits.h"
#include "core/model/defaults.h"

namespace sway {
namespace {

/// A comma parts cells only under headings that say so, since 1,5 alone is one number.
char separatorOfPaste(std::string_view text) {
    if (contains(text, '\t') || contains(text, ';')) {
        return contains(text, '\t') ? '\t' : ';';
    }
    const auto words = mapped(split(text.substr(0, text.find_first_of("\r\n")), ",", false),
                              [](std::string_view word) { return std::string(word); });
    return knownHeadings(words) > 1 ? ',' : '\t';
}

Grid gridOfPaste(const Paste& paste, Warnings& warnings) {
    // The reader's messages end in advice on a scene's keys, which has no use here.
    const auto cause = [](const std::string& message) {
        return message.substr(0, message.rfind("; for a model"));
    };
    const auto read = [&](std::optional<DecimalMark> decimal) {
        Warnings doubts;
        Grid grid = gridOfText(paste.text, "In the cells", separatorOfPaste(paste.text), decimal, doubts);
        append(warnings, mapped(doubts, [&](const std::string& doubt) { return cause(doubt) + "."; }));
        return grid;
    };
    try {
        return read(std::nullopt);
    } catch (const ImportChoiceError& error) {
        if (!paste.prefersComma) {
            refuse("{}. Write it with a decimal point and no thousands separator.",
                   replacedAll(cause(error.what()), "In the cells, ", ""));
        }
        return read(DecimalMark::Comma);
    }
}

/// Turns pasted cells into edits, and gathers what is wrong with them.
class PasteReader {
public:
    PasteReader(const Scene& scene, const Sheet& sheet, const Paste& paste, Warnings& warnings)
        : scene_(&scene), sheet_(&sheet), paste_(&paste), grid_(gridOfPaste(paste, warnings)) {
        if (const std::optional<int> row = findHeadings()) {
            takeHeadings(*row, warnings);
            firstLine_ = grid_.row(*row).line + 1;
        } else {
            takeColumnsInPlace();
        }
    }

    ColumnEdits read() {
        for (const auto& [row, index] : placeRows()) {
            for (int column = 0; column < std::ssize(columns_); ++column) {
                attempt(row, columns_[column].name, [&] { readCell(row, column, index); });
            }
        }
        for (const SheetColumn& column : sheet_->columns) {
            if (!edits_.added.empty() && column.isRequired() && !has(column.kind)) {
                faults_.push_back(formatted("a new {} needs a cell for {}.", noun(), column.name));
            }
        }
        constexpr std::size_t mostNamed = 4;
        if (const std::size_t all = faults_.size(); all > mostNamed) {
            faults_.resize(mostNamed);
            faults_.push_back(formatted("There are {} bad cells in all.", all));
        }
        if (!faults_.empty()) {
            throw InputError(joined(faults_, " "));
        }
        return edits_;
    }

private:
    static constexpr int blankRow = -1;

    [[nodiscard]] const Truss& truss() const { return scene_->truss(); }
    [[nodiscard]] const char* noun() const { return sheet_->ofMembers ? "member" : "node"; }
    [[nodiscard]] int count() const { return static_cast<int>(sheet_->order.size()); }
    [[nodiscard]] const Numbering& numbers() const {
        return sheet_->ofMembers ? truss().barNumbers() : truss().nodeNumbers();
    }
    [[nodiscard]] bool has(Column kind) const { return contains(columns_, kind, &SheetColumn::kind); }

    void attempt(int row, const std::string& column, const std::function<void()>& work) {
        try {
            work();
        } catch (const InputError& error) {
            const bool isAlone = grid_.rowCount() == 1 || row == blankRow;
            faults_.push_back(
                isAlone ? formatted("Column {}: {}", column, error.what())
                        : formatted("Row {}, column {}: {}", grid_.row(row).line, column, error.what()));
        }
    }

    /// The sheet's own name for a column comes first, and then the words that model files use.
    [[nodiscard]] std::optional<SheetColumn> columnHeaded(const std::string& text) const {
        const Heading heading = readHeading(text);
        std::optional<Column> kind = sheet_->ofMembers ? heading.ofBars : heading.ofNodes;
        kind = text == "#" ? Column::Id : (kind ? kind : frameColumnOf(heading, sheet_->ofMembers));
        std::vector<SheetColumn> all = modelColumns(*scene_, sheet_->ofMembers, true);
        // Without its unit, a result's name may mean something else, as "ux" over flags does.
        appendAll(all, filtered(sheet_->columns, [&](const SheetColumn& one) {
                      return one.unit.symbol.empty() || !heading.unit.empty();
                  }));
        auto found =
            std::ranges::find(all, heading.key, [](const SheetColumn& one) { return simplified(one.name); });
        found = found != all.end() || !kind ? found : std::ranges::find(all, *kind, &SheetColumn::kind);
        if (found != all.end()) {
            return *found;
        }
        // A plane model takes zeros in these, and nothing else.
        const bool isAcross = kind == Column::Z || kind == Column::ForceZ;
        return isAcross ? std::optional(SheetColumn{*kind, text}) : std::nullopt;
    }

    /// Titles may stand above them. A single word, such as "y" or "bar", may as well be a value.
    [[nodiscard]] std::optional<int> findHeadings() const {
        for (int row = 0; row < grid_.rowCount(); ++row) {
            if (std::ranges::any_of(allIndices(grid_.width()),
                                    [&](int at) { return grid_.number(row, at).has_value(); })) {
                break;
            }
            const std::vector<std::string> cells = grid_.texts(row, 0, grid_.width());
            const auto known =
                filtered(cells, [&](const std::string& cell) { return columnHeaded(cell).has_value(); });
            const SheetColumn& here = sheet_->columns.at(paste_->column);
            const bool headsOneColumn =
                grid_.width() == 1 && grid_.rowCount() > 1 && !known.empty() &&
                (!here.holdsWords() || simplified(known.front()) == simplified(here.name));
            if (sheet_->ofMembers ? nodeColumnIn(cells, Column::X) >= 0 &&
                                        barColumnIn(cells, Column::From) < 0 && cells.size() > 1
                                  : namesEnds(cells) && nodeColumnIn(cells, Column::X) < 0) {
                refuse("these headings belong in the table of {}.", sheet_->ofMembers ? "nodes" : "members");
            }
            if (known.size() > 1 || headsOneColumn) {
                return row;
            }
        }
        return std::nullopt;
    }

    void takeHeadings(int row, Warnings& warnings) {
        std::vector<std::string> unknown;
        for (const std::string& text : grid_.texts(row, 0, grid_.width())) {
            const std::optional<SheetColumn> found = columnHeaded(text);
            SheetColumn column = found.value_or(SheetColumn{});
            const int place = static_cast<int>(columns_.size());
            if (!found &&
                grid_.countRows([&](int one) { return one > row && !grid_.isBlank(one, place); }) > 0) {
                unknown.push_back(text.empty() ? formatted("column {}", place + 1) : inQuotes(text));
            }
            if (column.kind != Column::Ignore && has(column.kind)) {
                refuse("two columns are headed as {}.", column.name);
            }
            if (const std::string unit = readHeading(text).unit; column.kind != Column::Ignore &&
                                                                 column.quantity && !unit.empty() &&
                                                                 unit != column.unit.symbol) {
                const std::optional<double> size = unitInSi(unit, *column.quantity);
                if (!size) {
                    refuse("the heading {} has no known unit for {}.", inQuotes(text), column.name);
                }
                column.unit.factor = 1 / unitsOf(*scene_).fromSi(*size, *column.quantity);
            }
            columns_.push_back(column);
        }
        if (!unknown.empty()) {
            warn(warnings, "The table of {}s has no place for {}, so that was left out.", noun(),
                 joined(unknown));
        }
    }

    void takeColumnsInPlace() {
        const std::string_view line = paste_->text.substr(0, paste_->text.find_first_of("\r\n"));
        const auto width = std::max<std::ptrdiff_t>(grid_.width(), std::ranges::count(line, '\t') + 1);
        if (const auto room = std::ssize(sheet_->columns) - paste_->column; grid_.width() > room) {
            refuse("there are {} columns of cells, and the table has only {} from {} on.", grid_.width(),
                   room, sheet_->columns.at(paste_->column).name);
        }
        std::ranges::copy(sheet_->columns | std::views::drop(paste_->column) | std::views::take(width),
                          std::back_inserter(columns_));
        if (!std::ranges::any_of(columns_,
                                 [](const SheetColumn& one) { return one.kind != Column::Ignore; })) {
            refuse("{} is a result, and cannot be changed.", columns_.front().name);
        }
    }

    /// Pairs each row of the grid with the index of its node or member, and notes the new ones.
    std::vector<std::pair<int, int>> placeRows() {
        // An empty line is a row of empty cells, where those mean something.
        const bool keepsBlanks = !has(Column::Id) && std::ranges::none_of(columns_, &SheetColumn::isRequired);
        const std::vector<std::string_view> lines = splitLines(paste_->text);
        const auto lineCount =
            std::max<std::int64_t>(1, std::ssize(lines) - (!lines.empty() && lines.back().empty() ? 1 : 0));
        std::vector<int> rows(lineCount + 1, blankRow);
        for (int row = 0; row < grid_.rowCount(); ++row) {
            rows.at(grid_.row(row).line) = row;
        }
        rows.erase(rows.begin(), rows.begin() + firstLine_);
        if (!keepsBlanks && lineCount > 1) {
            std::erase(rows, blankRow);
        }
        if (has(Column::Id)) {
            return placeByNumber(rows);
        }
        std::vector<std::pair<int, int>> placed;
        for (int place = paste_->row; const int row : rows) {
            if (place >= count() && row == blankRow) {
                continue;
            }
            if (place >= count()) {
                edits_.added.push_back(numbers().next(count()) + place - count());
            }
            placed.emplace_back(row, place < count() ? sheet_->order[place] : place);
            ++place;
        }
        return placed;
    }

    std::vector<std::pair<int, int>> placeByNumber(const std::vector<int>& rows) {
        const int column = positionOf(columns_, Column::Id, &SheetColumn::kind);
        const std::int64_t least = count() == 0 ? 0 : numbers()[count() - 1] + 1;
        std::map<std::int64_t, int> rowOfNumber;
        for (const int row : rows) {
            attempt(row, columns_[column].name, [&] {
                const std::int64_t number = requireWhole(numberIn(row, column));
                if (number < least && !numbers().find(number, count())) {
                    refuse("there is no {} {}, and new ones are numbered from {} on.", noun(), number, least);
                }
                if (!rowOfNumber.emplace(number, row).second) {
                    refuse("{} {} is in row {} too.", noun(), number, grid_.row(rowOfNumber[number]).line);
                }
            });
        }
        std::vector<std::pair<int, int>> placed;
        for (const auto& [number, row] : rowOfNumber) {
            placed.emplace_back(
                row,
                numbers().find(number, count()).value_or(count() + static_cast<int>(edits_.added.size())));
            if (number >= least) {
                edits_.added.push_back(number);
            }
        }
        std::ranges::sort(placed);
        return placed;
    }

    [[nodiscard]] std::string textIn(int row, int column) const {
        return row == blankRow ? "" : grid_.text(row, column);
    }

    [[nodiscard]] double numberIn(int row, int column) const {
        const std::optional<double> number = row == blankRow ? std::nullopt : grid_.number(row, column);
        if (!number) {
            throw InputError(whyNoNumber(textIn(row, column)));
        }
        if (std::abs(*number) > 1e30) {
            refuse("{} is too large to compute with.", *number);
        }
        return *number;
    }

    void readCell(int row, int place, int index) {
        const SheetColumn& column = columns_[place];
        const std::string text = textIn(row, place);
        if (column.kind == Column::Ignore || column.kind == Column::Id) {
            return;
        }
        if (column.holdsWords()) {
            // Some words, such as "spring", describe what a cell cannot set. They may stay as they are.
            if (!present_.contains(column.kind)) {
                present_[column.kind] =
                    (sheet_->ofMembers ? columnOfMembers : columnOfNodes)(*scene_, column.kind);
            }
            const bool stays = index < count() && text == column.textOf(present_[column.kind][index], 0);
            if (!stays && (!text.empty() || column.kind != Column::Element)) {
                edits_.values[column.kind][index] = codeOf(column.kind, text);
            }
        } else if (!column.quantity && !sheet_->ofMembers) {
            if (!text.empty() && numberIn(row, place) != 0) {
                refuse("the model is plane, so it has no z.");
            }
        } else if (!text.empty() || column.isRequired()) {
            const double number = numberIn(row, place);
            check(column, number, index);
            edits_.values[column.kind][index] = number / column.unit.factor;
        } else if (!sheet_->ofMembers) {  // A member keeps its properties, but a node may have no load.
            edits_.values[column.kind][index] = 0;
        }
    }

    void check(const SheetColumn& column, double number, int index) const {
        if (column.kind == Column::From || column.kind == Column::To) {
            (void)truss().indexOf(requireWhole(number));
        } else if (sheet_->ofMembers) {
            requirePositive(number, "value");
        } else if (column.kind == Column::Mass) {
            requireNonNegative(number, "mass");
        } else if (column.quantity == Quantity::Moment && number != 0 &&
                   (index >= count() || !truss().isUsed(index))) {
            refuse("a moment needs a beam at its node, so give it after the members.");
        }
    }

    [[nodiscard]] double codeOf(Column kind, const std::string& text) const {
        if (kind == Column::Element) {
            const std::optional<ElementKind> element = elementNamed(text);
            return element ? static_cast<double>(*element)
                           : throw InputError(inQuotes(text) +
                                              " is no kind of member; write bar, beam or cable.");
        }
        if (kind == Column::Hinges) {
            const int code = positionOf(std::array<std::string_view, 4>{"none", "start", "end", "both"},
                                        text.empty() ? "none" : lowercase(text));
            return code >= 0 ? code
                             : throw InputError(inQuotes(text) +
                                                " names no hinges; write none, start, end or both.");
        }
        const std::optional<SupportWord> support = readFrameSupportWord(text, truss().upAxis());
        const Motions named(support ? support->directions(truss().upAxis()).to_ulong() |
                                          support->rotations.to_ulong() << 3U
                                    : 0);
        const Motions held = named & allMotions(truss().dimension());
        if (!support || (named.any() && held.none())) {
            refuse("{} is no support; write pin, roller, clamp, free, or the fixed directions, such as xy.",
                   inQuotes(text));
        }
        return static_cast<double>(held.to_ulong());
    }

    const Scene* scene_;
    const Sheet* sheet_;
    const Paste* paste_;
    Grid grid_;
    std::vector<SheetColumn> columns_;  ///< There is one for each column of the grid.
    std::int64_t firstLine_ = 1;
    std::map<Column, std::vector<double>> present_;
    ColumnEdits edits_;
    std::vector<std::string> faults_;
};

}  // namespace

Scene withCellsPasted(const Scene& scene, const Sheet& sheet, const Paste& paste, Warnings& warnings) {
    return (sheet.ofMembers ? withMemberColumns : withNodeColumns)(
        scene, PasteReader(scene, sheet, paste, warnings).read());
}

}  // namespace sway
