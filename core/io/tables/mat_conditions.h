#pragma once

#include "core/io/tables/mat_tables.h"

namespace sway {

/// The arrays whose names say supports or loads, the surest first, each with its topic as its title. One that
/// can be no table has no rows.
std::vector<Grid> conditionArraysAmong(const MatVariables& variables, int nodeCount, int dimension);

}  // namespace sway
