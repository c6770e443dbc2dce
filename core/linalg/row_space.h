#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "core/linalg/matrix.h"

namespace sway {

/// What a rank-revealing QR factorisation tells about the rows of a small matrix A.
struct RowSpace {
    std::vector<Index> dependent;  ///< the rows that others imply, ascending; of equals, the later ones
    Matrix dependencies;           ///< orthonormal columns y with yᵀA = 0
    Matrix nullSpace;              ///< orthonormal columns x with A x = 0
    Matrix inverse;                ///< the pseudo-inverse

    [[nodiscard]] Index rank() const { return nullSpace.rows() - nullSpace.cols(); }
};

/// The entries should be of order 1: a row is dependent if what is new in it is shorter than `tolerance`.
RowSpace analyseRows(const Matrix& a, double tolerance = 1e-7,
                     Index largestRank = std::numeric_limits<Index>::max());

}  // namespace sway
