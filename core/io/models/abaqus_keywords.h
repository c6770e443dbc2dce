#pragma once

#include <cstdint>
#include <map>

#include "core/io/models/deck_text.h"
#include "core/model/errors.h"

namespace sway {

/// A line of values, of which any may be blank.
struct AbaqusRow {
    explicit AbaqusRow(const DeckLine& line);

    [[nodiscard]] std::string_view text(std::size_t i) const { return i < cells.size() ? cells[i] : ""; }
    /// These throw InputError for a blank, unless there is a default.
    [[nodiscard]] double real(std::size_t i, std::optional<double> blank = {}) const;
    [[nodiscard]] std::int64_t whole(std::size_t i, std::optional<std::int64_t> blank = {}) const;

    std::vector<std::string_view> cells;
    bool goesOn = false;  ///< it ends in a comma
};

/// A line that starts with *, and the rows below it. Names are in upper case, without spaces or quotes.
struct AbaqusKeyword {
    std::string name;
    std::map<std::string, std::string> parameters;
    const DeckLine* line = nullptr;
    std::vector<const DeckLine*> rows;

    /// Empty if it is not given.
    [[nodiscard]] std::string operator[](const std::string& parameter) const;
    /// Puts the row's place in front of an InputError.
    void forEachRow(const std::function<void(const AbaqusRow&)>& take) const;
    /// Calls `read` with one row, which is blank if there are fewer.
    double fromRow(std::size_t index, const std::function<double(const AbaqusRow&)>& read) const;
    [[noreturn]] void fail(const std::string& cause) const;
};

/// In upper case, without spaces or quotes.
std::string abaqusName(std::string_view text);
std::optional<DeckText::Include> findAbaqusInclude(std::span<const std::string_view> lines);
/// The keywords point into `text`.
std::vector<AbaqusKeyword> parseAbaqusKeywords(const DeckText& text);

}  // namespace sway
