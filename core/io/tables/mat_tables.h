#pragma once

#include <set>

#include "core/io/mat_file.h"
#include "core/io/tables/grid.h"

namespace sway {

using MatVariables = std::vector<MatVariable>;

/// In any letter case, and inside a struct or not; `name` is in lower case. Null if there is none.
const MatVariable* variableNamed(const MatVariables& variables, const std::string& name);

/// Without that of any struct around it.
std::string leafNameOf(const MatVariable& variable);

/// Column by column.
std::vector<MatrixEntry> nonZeroEntriesOf(const MatVariable& matrix);

/// For a table that is made of these.
Grid::Origin originOfVariables(const std::vector<const MatVariable*>& parts, const std::string& title);

/// A column for each vector, headed by its name. They have one length.
Grid tableOfVectors(const std::vector<const MatVariable*>& vectors, const std::string& title);

/// The arrays that could be tables of nodes or bars, either way round. Vectors of coordinates, or of the
/// bars' ends, make one table together, and an incidence matrix makes one of bars. Throws InputError.
std::vector<Grid> tablesAmong(const MatVariables& variables);

/// A square matrix named K, A or stiffness, dense or sparse; or `rows`, `cols` and `vals`. Empty if there is
/// none. Adds the names of what it takes to `used`. Throws InputError.
std::vector<MatrixEntry> storedStiffnessAmong(const MatVariables& variables, std::size_t size,
                                              std::set<std::string>& used);

/// Whether the names are those of the MATH661 course's files, or of the KTH lab's.
bool isCourseLayout(const MatVariables& variables);

/// "X (76 × 3)".
std::string describe(const MatVariable& variable);

}  // namespace sway
