#pragma once

#include "core/io/tables/mat_tables.h"

namespace sway {

/// The bars of a matrix with a row for each node and a column for each bar, or the other way round, in which
/// a bar has 1 or −1 at its two nodes; or of a symmetric matrix with a 1 for each two nodes that a bar joins.
/// Empty for any other matrix.
std::optional<Grid> barsOfMatrix(const MatVariable& matrix);

/// Whether there are C, X, Y, Sx and Sy, as in Boston University's EK301. Throws InputError if C is then
/// faulty.
bool isEk301Layout(const MatVariables& variables);

/// Tables of supports from Sx and Sy, which have a column for each reaction, and of loads from L.
std::vector<Grid> ek301Conditions(const MatVariables& variables, int nodeCount);

}  // namespace sway
