#include "core/reduction/basis.h"

namespace sway {

/// The lowest mode shapes.
Matrix modeVectors(const BasisRequest& request) {
    const Matrix shapes = request.lowestModes({.count = request.size}).vectors;
    if (shapes.cols() == 0) {
        throw SolveError("the truss has no mass, so it has no modes. Give it a density or a point mass.");
    }
    return orthonormalised(shapes, 0);
}

}  // namespace sway
