#include "core/reduction/basis.h"

namespace sway {
namespace {

/// The lowest mode shapes.
Basis modeVectors(const BasisRequest& request) {
    const LowestEigenpairs modes = request.lowestModes({.count = request.size});
    const Index count = modes.values.size();
    if (count == 0) {
        throw SolveError("the truss has no mass, so it has no modes. Give it a density or a point mass.");
    }
    Basis basis{.vectors = orthonormalised(modes.vectors, 0)};
    for (Index size = 1; size <= count; ++size) {
        if (size < count ? isRepeated(modes.values[size - 1], modes.values[size]) : modes.cutsRepeatedValue) {
            basis.splitsRepeat.push_back(size);
        }
    }
    return basis;
}

}  // namespace

BasisMethod modesBasis() {
    return {.vectors = modeVectors, .needsStableTruss = true, .staysPure = true, .isSlow = true};
}

}  // namespace sway
