#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/support.h"

// The words in and over tables of boundary conditions, which are supports and loads.

namespace sway {

enum class Topic : std::uint8_t { Other, OfSupports, OfLoads, OfResults };

/// What the name of a file, a sheet or an array, or a title, says that a table holds.
Topic topicOfName(std::string_view name);

inline bool isCondition(Topic topic) {
    return topic == Topic::OfSupports || topic == Topic::OfLoads;
}

/// Stands for the axis that points up, which the words do not name.
constexpr int verticalAxis = 3;

struct ConditionColumn {
    enum class Kind : std::uint8_t {
        Unknown,
        Note,
        Node,
        Serial,  ///< "id": the node, unless something else gives it
        Member,
        Case,
        UnitName,
        Rotation,
        Moment,
        // These can make a table one of supports or loads.
        Direction,
        Value,
        Magnitude,  ///< "load" or "force"
        Angle,
        Type,
        Restraint,
        // These have an axis.
        Axis,  ///< only the axis: a coordinate, a force or a flag
        Force,
        Fixed,
        Free,
        Displacement,  ///< "ux": a flag or a settlement
        Reaction,      ///< "Rx": a flag, or a result
    };

    Kind kind = Kind::Unknown;
    int axis = 0;
    std::string unit;  ///< or whatever else stands in brackets
    bool countsDownward = false;
};

std::vector<ConditionColumn> readConditionHeader(const std::vector<std::string>& cells);

/// The position of the first such column; negative if there is none.
int positionOf(const std::vector<ConditionColumn>& columns, ConditionColumn::Kind kind);

/// Whether the cells head supports or loads at nodes, and neither coordinates nor bars.
bool namesConditions(const std::vector<std::string>& cells);

/// Whether a word says fixed or free; empty if it says neither.
std::optional<bool> readFlag(std::string_view word);

/// A support in words: pin, roller, free, or the directions that it holds.
struct SupportWord {
    Directions fixed;
    bool isRoller = false;          ///< which holds the vertical, unless it has an axis
    std::optional<int> rollsAlong;  ///< as in "roller x"

    [[nodiscard]] Directions directions(int up) const;
};

/// Empty if the words are not known.
std::optional<SupportWord> readSupportWord(std::string_view text, int up);

struct SignedAxis {
    int axis = 0;
    int sign = 0;  ///< 0 if the words give none
};

/// Of "y", "Fy", "-y", "vertical" or "down". Empty for other words.
std::optional<SignedAxis> readDirectionWord(std::string_view text, int up);

}  // namespace sway
