#pragma once

#include <map>

#include "core/io/models/nastran_cards.h"

namespace sway {

/// What a subcase selects, with what it inherits from the lines above the first one.
struct NastranSubcase {
    struct Unread {
        std::string text;  ///< "MPC = 3"
        bool isLoad = false;
    };

    std::string name;  ///< "subcase 10"; empty if the deck has no subcases
    std::string label;
    std::optional<std::int64_t> supportSet;
    /// The factor of each load set. A SUBCOM has several, and LOAD = 0 has none.
    std::optional<std::map<std::int64_t, double>> loadSets;
    double settlementFactor = 1;  ///< of the displacements on SPC cards
    bool mixesSupports = false;   ///< it combines subcases whose supports differ
    std::map<std::string, NastranCard> parameters;
    /// The commands that could change the answer and are not read, by name.
    std::map<std::string, Unread> unread;
};

/// Reads the lines above BEGIN BULK. There is always at least one subcase. Throws InputError.
std::vector<NastranSubcase> parseNastranCaseControl(std::span<const DeckLine> lines);

}  // namespace sway
