#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "core/io/models/deck_text.h"
#include "core/model/vec3.h"

namespace sway {

/// An entry of the bulk data, with its continuations. Its fields count from 0, after the name.
struct NastranCard {
    std::string name;
    std::vector<std::string_view> fields;
    const DeckLine* line = nullptr;

    [[nodiscard]] std::string_view text(std::size_t field) const {
        return field < fields.size() ? fields[field] : "";
    }
    /// These throw InputError for a blank field, unless there is a default.
    [[nodiscard]] double real(std::size_t field, std::optional<double> blank = {}) const;
    [[nodiscard]] std::int64_t whole(std::size_t field, std::optional<std::int64_t> blank = {}) const;
    /// Three fields, of which any may be blank for 0.
    [[nodiscard]] Vec3 vector(std::size_t field) const {
        return {real(field, 0), real(field + 1, 0), real(field + 2, 0)};
    }
    /// "tower.bdf, line 12 (CROD 7)".
    [[nodiscard]] std::string place() const;
};

struct NastranDeck {
    std::vector<NastranCard> cards;
    /// What the first subcase with a load selects: "SPC" and "LOAD".
    std::map<std::string, std::int64_t> selected;
    int subcases = 0;
    bool lacksEnd = false;  ///< it has BEGIN BULK and no ENDDATA
};

std::optional<DeckText::Include> findNastranInclude(std::span<const std::string_view> lines);
/// Reads free, small and large field. The cards point into `text`. Throws InputError.
NastranDeck parseNastranDeck(const DeckText& text);

}  // namespace sway
