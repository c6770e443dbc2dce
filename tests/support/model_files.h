#pragma once

#include <set>

#include "tests/support/scenes.h"

namespace sway::test {

/// Bars by the places of their ends, in no order.
using Segments = std::multiset<std::set<std::array<double, 3>>>;

/// Rounded to nine decimals.
Segments segmentsOf(const Scene& scene);
Segments segments(const std::vector<std::pair<Vec3, Vec3>>& ends);
/// Legs from (0, 0, 0), (4, 0, 0) and (0, 3, 0) to (1, 1, 2.5).
Segments tripod();

/// Each is a file's name and its content.
using Files = std::vector<std::pair<std::string, std::string>>;
Scene openFiles(const Files& files, const std::vector<std::string>& overrides = {});
/// The message with which they are refused.
std::string refusalOf(const Files& files, const std::vector<std::string>& overrides = {});

std::string replaced(std::string text, const std::string& old, const std::string& with);
/// The same ASCII text with CR LF, CR, a byte-order mark, UTF-16, and no last line end.
std::vector<std::string> everydayForms(const std::string& text);
/// In each of those forms.
void expectTripod(const std::string& name, const std::string& text);

}  // namespace sway::test
