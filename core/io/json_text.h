#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace sway {

/// Keeps its keys in the order written.
using Json = nlohmann::ordered_json;

/// Accepts comments. Throws InputError with the line and column, and for a key that is written twice.
Json parseJson(const std::string& text);

/// Indented, with anything short kept on one line.
std::string formatJson(const Json& value);

}  // namespace sway
