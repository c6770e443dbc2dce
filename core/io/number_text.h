#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace sway {

/// A finite number as spreadsheets and Fortran write it (1,5  +2.  3D-4  1.2-4), or nothing.
std::optional<double> parseCell(std::string_view cell);

/// These throw InputError, quoting the text.
double requireNumber(std::string_view text);
std::int64_t requireWhole(std::string_view text);
std::int64_t requireWhole(double value);

/// Throws InputError, naming `what`, unless the value is above zero.
double requirePositive(double value, std::string_view what);
double requireNonNegative(double value, std::string_view what);

}  // namespace sway
