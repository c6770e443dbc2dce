#pragma once

#include "core/assembly/assembly.h"

namespace sway {

/// Takes the model's stored matrix as K if it is symmetric, semidefinite in either sign and has the bars'
/// pattern, and otherwise leaves a warning that says which it is not. `forced` takes it anyway, symmetrised;
/// it throws SolveError if the matrix is then indefinite.
void adoptStoredStiffness(Assembly& assembly, bool forced);

}  // namespace sway
