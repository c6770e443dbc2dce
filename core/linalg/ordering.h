#pragma once

#include <vector>

#include "core/linalg/matrix.h"

namespace sway {

/// Holds an order of elimination that keeps the factor L sparse, and where L then has entries. A supernode is
/// a run of columns of L with the same rows. Each comes after all those whose elimination changes it.
struct Ordering {
    std::vector<int> order;            ///< The unknown that each column of L eliminates.
    std::vector<int> columnStarts{0};  ///< The first column of each supernode, and then the size of L.
    std::vector<Index> rowStarts{0};   ///< Where each supernode's rows begin in `rows`, and then their end.
    std::vector<int> rows;             ///< A supernode's ascend, and begin with its own columns.
};

/// Orders a symmetric matrix by its pattern alone. Minimum degree is quick, and best for a slender structure.
/// If it predicts much work, as for a roof or a solid lattice, nested dissection is tried too.
Ordering chooseOrdering(const SparseMatrix& a);

}  // namespace sway
