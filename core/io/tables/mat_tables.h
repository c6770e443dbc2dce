#pragma once

#include <set>

#include "core/io/mat_file.h"
#include "core/io/tables/grid.h"

namespace sway {

using MatVariables = std::vector<MatVariable>;

/// The arrays that could be tables of nodes or bars, either way round. Vectors named x, y and z, or xnod and
/// ynod, make one table together.
std::vector<Grid> tablesAmong(const MatVariables& variables);

/// The names of the variables that a table was made from.
std::vector<std::string> variablesOf(const Grid& table);

/// A square matrix named K, A or stiffness, dense or sparse; or `rows`, `cols` and `vals`. Empty if there is
/// none. Adds the names of what it takes to `used`. Throws InputError.
std::vector<MatrixEntry> storedStiffnessAmong(const MatVariables& variables, std::size_t size,
                                              std::set<std::string>& used);

/// Whether the names are those of the MATH661 course's files, or of the KTH lab's.
bool isCourseLayout(const MatVariables& variables);

/// "X (76 × 3)".
std::string describe(const MatVariable& variable);

}  // namespace sway
