#include "core/io/table_file.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>

#include "core/io/mat_file.h"
#include "core/io/model_files.h"
#include "core/io/text_file.h"
#include "core/model/text.h"

namespace sway {
namespace {

using Cells = std::vector<std::string_view>;

/// `separator` is a space for any run of white space. Empty cells at the end are dropped.
Cells splitCells(std::string_view line, char separator) {
    if (separator == ' ') {
        return split(line, " \t", /*keepEmpty=*/false);
    }
    Cells cells = split(line, {&separator, 1}, /*keepEmpty=*/true);
    for (std::string_view& cell : cells) {
        cell = trimmed(cell, " \t\"'");
    }
    while (!cells.empty() && cells.back().empty()) {
        cells.pop_back();
    }
    return cells;
}

bool isSkipped(std::string_view line) {
    const std::string_view content = trimmed(line, " \t,;\"");
    const bool failedFormula =
        content.starts_with("#N/A") || content.substr(0, 9).find('!') != std::string_view::npos;
    return content.empty() || (content.front() == '#' && !failedFormula) || content.front() == '%';
}

/// By the last line, which is surely data.
char chooseSeparator(std::string_view line) {
    for (const char separator : {';', '\t'}) {
        if (trimmed(line, " ").find(separator) != std::string_view::npos) {
            return separator;
        }
    }
    const Cells words = splitCells(line, ' ');
    const bool decimalCommas = words.size() > 1 && std::ranges::all_of(words, [](std::string_view word) {
                                   return !word.ends_with(',') && !word.starts_with(',') && parseCell(word);
                               });
    return line.find(',') == std::string_view::npos || decimalCommas ? ' ' : ',';
}

/// A title or a row of column names starts with a word, and not one such as "nan" that stands for a number.
bool isHeading(const Cells& cells) {
    const std::string word = lowercase(trimmed(cells.front(), "+-−"));
    return !word.empty() && word.find_first_of(".,0123456789") != 0 && word != "nan" && word != "inf" &&
           word != "infinity";
}

Table readTextTable(const std::filesystem::path& path) {
    const std::string text = readTextFile(path);
    const Cells lines = splitLines(text);
    const auto last = std::find_if_not(lines.rbegin(), lines.rend(), isSkipped);
    const char separator = last == lines.rend() ? ',' : chooseSeparator(*last);
    Table byRows{.file = path};  // filled row by row, which is the transpose's order
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (isSkipped(lines[line])) {
            continue;
        }
        const Cells cells = splitCells(lines[line], separator);
        if (cells.empty() || (byRows.values.empty() && isHeading(cells))) {
            continue;
        }
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const std::optional<double> value = parseCell(cells[column]);
            if (!value) {
                throw InputError(std::format("{}, line {}, column {}: \"{}\" is not a finite number.",
                                             path.string(), line + 1, column + 1,
                                             cells[column].substr(0, 40)));
            }
            byRows.values.push_back(*value);
        }
        if (byRows.columns++ > 0 && cells.size() != byRows.rows) {
            throw InputError(std::format("{}, line {}: there are {} where the lines above have {}.",
                                         path.string(), line + 1, counted(std::ssize(cells), "value"),
                                         byRows.rows));
        }
        byRows.rows = cells.size();
    }
    if (byRows.values.empty()) {
        throw InputError(std::format("{}: the file holds no numbers.", path.string()));
    }
    return transposed(byRows);
}

Table fromMat(MatVariable variable) {
    constexpr std::size_t mostValues = 200'000'000;
    if (variable.kind == MatVariable::Kind::Sparse && variable.rows * variable.columns <= mostValues) {
        variable.values.resize(variable.rows * variable.columns);
        for (const MatrixEntry& entry : variable.entries) {
            variable.values[entry.column * variable.rows + entry.row] += entry.value;
        }
    }
    return {variable.file, variable.name, variable.rows, variable.columns, std::move(variable.values)};
}

}  // namespace

std::optional<double> parseCell(std::string_view cell) {
    std::string text(cell.starts_with('+') ? cell.substr(1) : cell);
    if (constexpr std::string_view minusSign = "−"; text.starts_with(minusSign)) {
        text.replace(0, minusSign.size(), "-");
    }
    std::ranges::replace(text, ',', '.');
    std::ranges::replace_if(text, [](char letter) { return letter == 'D' || letter == 'd'; }, 'e');
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() && std::isfinite(value)
               ? std::optional(value)
               : std::nullopt;
}

std::vector<Table> readTables(const std::filesystem::path& path) {
    if (!isModelFile(path)) {
        return {readTextTable(path)};
    }
    std::vector<Table> tables;
    for (MatVariable& variable : readMatFile(path)) {
        if (Table table = fromMat(std::move(variable)); !table.values.empty()) {
            tables.push_back(std::move(table));
        }
    }
    if (tables.empty()) {
        throw InputError(std::format("{}: the file holds no real matrix.", path.string()));
    }
    return tables;
}

std::string describe(const Table& table) {
    return std::format("{}{}{} ({} × {})", table.file.string(), table.name.empty() ? "" : ": variable ",
                       table.name, table.rows, table.columns);
}

Table transposed(const Table& table) {
    Table result{table.file, table.name, table.columns, table.rows, std::vector<double>(table.values.size())};
    for (std::size_t column = 0; column < table.columns; ++column) {
        for (std::size_t row = 0; row < table.rows; ++row) {
            result.values[row * table.columns + column] = table.at(row, column);
        }
    }
    return result;
}

}  // namespace sway
