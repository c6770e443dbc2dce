#include "core/reduction/basis.h"
#include "core/reduction/smooth_space.h"

namespace sway {

/// The smooth fields, in the order of their Rayleigh–Ritz frequencies.
Matrix polynomialVectors(const BasisRequest& request) {
    return orthonormalised(request.smoothSpace().shapes(request.size), 0);
}

}  // namespace sway
