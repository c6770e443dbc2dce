#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "core/io/tables/grid.h"
#include "core/model/table.h"

namespace sway {

/// The numeric matrices of a MAT file, or the one table of a text file. Throws InputError.
///
/// Lines of words above the numbers, blank lines and comments are skipped.
std::vector<Table> readTables(const std::filesystem::path& path);

/// That the row above the first numbers looks like more of them with a slip in it; empty if it is a heading.
Warnings doubtsAboutHeading(const Grid& grid, int row);

/// "b.mat: variable B (16 × 3)".
std::string describe(const Table& table);

Table transposed(const Table& table);

}  // namespace sway
