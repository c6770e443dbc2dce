#pragma once

#include <vector>

#include "core/io/tables/grid.h"

namespace sway {

/// From each table that gives its bars by the coordinates of their ends, a table of bars that names nodes,
/// and a table of those nodes unless there is one already. A table with no header is tried only if it is
/// alone. Throws InputError with a cell's place.
std::vector<Grid> tablesFromEndCoordinates(const std::vector<Grid>& tables);

}  // namespace sway
