#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/io/tables/grid.h"
#include "core/model/import_options.h"

namespace sway {

/// Makes a row for each line that is not blank. The separator is a comma, a semicolon, a tab, a bar or white
/// space. The decimal mark is whichever the file's numbers show, unless it is given. Throws InputError.
Grid readTextGrid(const std::filesystem::path& path, std::optional<DecimalMark> decimal, Warnings& warnings);

/// The same for text in memory, which messages call `source`. A `separator` of 0 is guessed.
Grid gridOfText(std::string_view text, const std::filesystem::path& source, char separator,
                std::optional<DecimalMark> decimal, Warnings& warnings);

/// Returns every worksheet of an .xlsx file, with the values that were last calculated. Numbers stored as
/// text are read as in a text file. Throws InputError.
std::vector<Grid> readWorkbook(const std::filesystem::path& path, std::optional<DecimalMark> decimal,
                               Warnings& warnings);

/// Returns the tables on a sheet, which may stand side by side or one below another, each with its header.
/// The places of any other cells are added to `looseCells`.
std::vector<Grid> splitIntoTables(const Grid& sheet, std::vector<std::string>& looseCells);

/// Turns each table that gives its bars by the coordinates of their ends into a table of bars that names
/// nodes, and a table of those nodes unless there is one already. A table with no header is tried only if it
/// is alone. Throws InputError with a cell's place.
std::vector<Grid> tablesFromEndCoordinates(const std::vector<Grid>& tables);

/// Spans some rows and columns of a grid, each up to but not including its end.
struct Region {
    int firstRow = 0;
    int endRow = 0;
    int firstColumn = 0;
    int endColumn = 0;
};

/// Parts a sheet so that tables stand only one below another in each region: at its blank columns, and where
/// a header runs on into that of another table.
std::vector<Region> regionsOf(const Grid& sheet);

}  // namespace sway
