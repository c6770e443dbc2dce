#include "core/reduction/basis.h"

namespace sway {
namespace {

/// No reduction. A small model gets the identity as its vectors, and with it modes and the exact step.
Basis fullVectors(const BasisRequest& request) {
    const Index size = request.system->size();
    if (size > Basis::largestDenseFull) {
        return {.exhausted = true, .sparseSize = size};
    }
    return {.vectors = Matrix::Identity(size, size), .exhausted = true};
}

}  // namespace

BasisMethod fullBasis() {
    return {.vectors = fullVectors};
}

}  // namespace sway
