#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/units.h"

namespace sway {

/// What a column of a table holds.
enum class Column : std::uint8_t {
    Ignore,
    Id,
    X,
    Y,
    Z,
    Fix,
    FixX,
    FixY,
    FixZ,
    ForceX,
    ForceY,
    ForceZ,
    Mass,
    From,
    To,
    Area,
    Radius,
    Diameter,
    Modulus,
    Density,
};

/// The column for `axis`, from X, FixX or ForceX.
inline Column along(Column first, int axis) {
    return static_cast<Column>(static_cast<int>(first) + axis);
}

/// As scenes write them, in the order of Column.
inline const std::vector<std::string>& columnNames() {
    static const std::vector<std::string> names{
        "ignore",         "id",      "x",       "y",    "z",    "fix", "fix_x", "fix_y",  "fix_z",
        "force_x",        "force_y", "force_z", "mass", "from", "to",  "area",  "radius", "diameter",
        "youngs_modulus", "density"};
    return names;
}

inline const std::string& nameOf(Column column) {
    return columnNames()[static_cast<std::size_t>(column)];
}

inline bool fitsNodes(Column column) {
    return column < Column::From;
}

inline bool fitsBars(Column column) {
    return column <= Column::Id || column >= Column::From;
}

/// Whether the columns name a bar's two ends, or at least two coordinates.
inline bool suffice(const std::vector<Column>& columns, bool ofBars) {
    const auto has = [&](Column column) { return std::ranges::count(columns, column) > 0; };
    return ofBars ? has(Column::From) && has(Column::To)
                  : has(Column::X) && (has(Column::Y) || has(Column::Z));
}

enum class DecimalMark : std::uint8_t { Point, Comma };

/// Settles what model files leave open. Whatever is unset or empty is guessed.
struct ImportOptions {
    std::optional<int> up;  ///< the file's axis that points up
    std::string nodes;      ///< the name of the array, sheet or file
    std::string bars;
    std::vector<Column> nodeColumns;
    std::vector<Column> barColumns;
    std::optional<int> firstNumber;  ///< by which the bars name the first node, if nodes have no ids
    std::optional<DecimalMark> decimal;
    std::optional<double> tolerance;  ///< within which the ends of drawn lines are one node
    std::vector<std::string> layers;  ///< of a DXF file, in any letter case
    std::optional<int> loadCase;      ///< of a deck, from 1

    std::optional<Units> units;  ///< the scene's, which columns with units of their own are converted to

    bool operator==(const ImportOptions&) const = default;
};

}  // namespace sway
