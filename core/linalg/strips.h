#pragma once

#include <algorithm>
#include <type_traits>

#include "core/linalg/matrix.h"

// The columns of a supernode are eliminated, stored and solved in strips of six, since six columns with eight
// right-hand sides fill the processor's registers. A strip is stored row by row, from its first pivot's row
// down. Its diagonal holds 1/D, and what lies above the diagonal is never read.

namespace sway {

constexpr int stripWidth = 6;

/// Counts the numbers in the strips of a supernode with `pivots` columns and `size` rows.
inline Index stripEntries(Index pivots, Index size) {
    Index entries = 0;
    for (Index first = 0; first < pivots; first += stripWidth) {
        entries += std::min<Index>(stripWidth, pivots - first) * (size - first);
    }
    return entries;
}

/// Calls `kernel` with the smaller of `columns` and the strip's width as a constant, so that its loops
/// unroll.
template <int Width = stripWidth, class Kernel>
void withStripWidth(Index columns, const Kernel& kernel) {
    if (Width == 1 || columns >= Width) {
        kernel(std::integral_constant<int, Width>());
    } else if constexpr (Width > 1) {
        withStripWidth<Width - 1>(columns, kernel);
    }
}

}  // namespace sway
