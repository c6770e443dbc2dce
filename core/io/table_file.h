#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "core/model/table.h"

namespace sway {

/// The numeric matrices of a MAT file, or the one table of a text file. Throws InputError.
///
/// Text may be separated by commas, semicolons, tabs or spaces. With the last three, a comma is a decimal
/// comma. Lines of words above the numbers, blank lines, and lines that start with # or % are skipped.
std::vector<Table> readTables(const std::filesystem::path& path);

/// A finite number as spreadsheets and Fortran write it (1,5  +2.  3D-4), or nothing.
std::optional<double> parseCell(std::string_view cell);

/// "b.mat: variable B (16 × 3)".
std::string describe(const Table& table);

Table transposed(const Table& table);

}  // namespace sway
