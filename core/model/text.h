#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sway {

/// `value` to `digits` significant digits, with a decimal point in every locale.
std::string formatNumber(double value, int digits = 4);

/// "1 bar", "31,463 bars".
std::string counted(std::int64_t count, std::string_view noun);

std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");

std::string_view trimmed(std::string_view text, std::string_view letters);

/// At any of `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators, bool keepEmpty);

/// At LF, CR LF or CR.
std::vector<std::string_view> splitLines(std::string_view text);

std::string lowercase(std::string_view text);

/// " Did you mean "damping"?" when a choice is near `word`; otherwise the list of choices.
std::string suggestion(std::string_view word, const std::vector<std::string>& choices);

/// The largest of 1, 2 and 5 times a power of ten that does not pass `value`, which is positive.
double roundDown125(double value);

/// The smallest round number (1, 1.5, 2, 3, 4, 5, 6 or 8 times a power of ten) that reaches `value`.
double roundUpNicely(double value);

}  // namespace sway
