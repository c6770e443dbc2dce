#pragma once

#include <cstdint>
#include <optional>
#include <set>

#include "core/io/models/deck_text.h"
#include "core/model/support.h"

namespace sway {

/// An entry of the bulk data, with its continuations. Its fields count from 0, after the name. It remembers
/// which of them were read, so that the others can be reported.
struct NastranCard {
    std::string name;
    std::vector<std::string_view> fields;
    const DeckLine* line = nullptr;
    mutable std::vector<bool> wasRead;

    /// Does not count as reading.
    [[nodiscard]] std::string_view peek(std::size_t field) const {
        return field < fields.size() ? fields[field] : "";
    }
    [[nodiscard]] std::string_view text(std::size_t field) const {
        ignore(field, field);
        return peek(field);
    }
    /// These throw InputError for a blank field, unless there is a default.
    [[nodiscard]] double real(std::size_t field, std::optional<double> blank = {}) const;
    [[nodiscard]] std::int64_t whole(std::size_t field, std::optional<std::int64_t> blank = {}) const;
    /// Three fields, of which any may be blank for 0.
    [[nodiscard]] Vec3 vector(std::size_t field) const {
        return {real(field, 0), real(field + 1, 0), real(field + 2, 0)};
    }
    /// Declares that the fields from `first` to `last` cannot change the answer.
    void ignore(std::size_t first, std::size_t last) const;
    void ignoreIfEqual(std::size_t field, double value) const;
    /// What the fields are that hold something other than zero and were neither read nor ignored. A card of
    /// which only the id was read is not in use, and has none.
    [[nodiscard]] std::set<std::string> unreadFields() const;
    /// "tower.bdf, line 12 (CROD 7)".
    [[nodiscard]] std::string place() const;
};

struct NastranDeck {
    std::span<const DeckLine> control;  ///< the lines above BEGIN BULK
    std::vector<NastranCard> cards;
    bool lacksEnd = false;  ///< it has BEGIN BULK and no ENDDATA
};

/// The translations among digits such as 1246. Throws InputError.
Directions nastranTranslations(std::int64_t components);

std::string_view withoutNastranComment(std::string_view line);
std::optional<DeckText::Include> findNastranInclude(std::span<const std::string_view> lines);
/// Reads free, small and large field. The cards point into `text`. Throws InputError.
NastranDeck parseNastranDeck(const DeckText& text);

}  // namespace sway
