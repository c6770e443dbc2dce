#pragma once

#include <span>

#include "core/linalg/elimination_tree.h"

namespace sway {

/// Stands for the symmetric matrix A + factor · B, which need never be formed.
struct MatrixSum {
    const SparseMatrix* a = nullptr;
    double factor = 0;
    const SparseMatrix* b = nullptr;  ///< It may be null.
};

struct Elimination {
    /// By Sylvester's law of inertia, this is the number of negative eigenvalues, if nothing failed.
    Index negativePivots = 0;
    Index failedColumn = -1;  ///< The first column of L whose pivot was refused, if any was.
    bool fitsTree = true;     ///< It is false if the matrix has an entry for which the tree has no room.

    [[nodiscard]] bool succeeded() const { return fitsTree && failedColumn < 0; }
};

/// Computes P A Pᵀ = L D Lᵀ by the multifrontal method, without pivoting. Each supernode gathers its columns
/// of A and its children's updates in a dense front, and eliminates them there.
///
/// L goes to `strips`, or nowhere if that is empty, as when only the inertia is wanted. A pivot is refused if
/// it is zero or not finite, and with `definite` if it is negative too.
Elimination eliminate(const EliminationTree& tree, const MatrixSum& matrix, bool definite,
                      std::span<double> strips);

}  // namespace sway
