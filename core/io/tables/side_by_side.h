#pragma once

#include <vector>

#include "core/io/tables/grid.h"

namespace sway {

/// Some rows and columns of a grid, each up to but not including its end.
struct Region {
    int firstRow = 0;
    int endRow = 0;
    int firstColumn = 0;
    int endColumn = 0;
};

/// Parts a sheet so that tables stand only one below another in each region: at its blank columns, and where
/// a header runs on into that of another table.
std::vector<Region> regionsOf(const Grid& sheet);

}  // namespace sway
