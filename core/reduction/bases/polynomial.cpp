#include "core/reduction/basis.h"
#include "core/reduction/smooth_space.h"

namespace sway {
namespace {

/// The smooth fields, in the order of their Rayleigh–Ritz frequencies.
Basis polynomialVectors(const BasisRequest& request) {
    return {.vectors = orthonormalised(request.smoothSpace().shapes(request.size), 0)};
}

}  // namespace

BasisMethod polynomialBasis() {
    return {.vectors = polynomialVectors};
}

}  // namespace sway
