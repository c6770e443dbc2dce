#pragma once

#include <span>

#include "core/linalg/elimination_tree.h"

namespace sway {

/// Returns A⁻¹ B, for the factor P A Pᵀ = L D Lᵀ that `strips` holds. Eight columns of B share one pass over
/// L.
Matrix substitute(const EliminationTree& tree, std::span<const double> strips, const ConstMatrixRef& b);

}  // namespace sway
