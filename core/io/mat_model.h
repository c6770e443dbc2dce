#pragma once

#include <vector>

#include "core/io/mat_file.h"

namespace sway {

/// Finds a truss among the variables of one or more MAT files, in either of two layouts:
/// - the course's: N × 2 or N × 3 points, M × 2 node numbers, and optionally `rows`, `cols` and `vals` of K;
/// - the KTH lab's: `xnod`, `ynod`, `bars`, and a matrix `A` that already holds the supports.
/// Throws InputError, with a list of the variables if there is no truss among them.
Model modelFromMat(const std::vector<MatVariable>& variables);

}  // namespace sway
