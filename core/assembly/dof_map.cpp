#include "core/assembly/dof_map.h"

namespace sway {

DofMap::DofMap(const Truss& truss, const Supports& supports)
    : dimension_(truss.dimension()),
      fixed_(fixedDirections(truss, supports)),
      unknowns_(fixed_.size() * dimension_, -1) {
    Triplets entries;
    for (const int node : truss.usedNodes()) {
        for (int direction = 0; direction < dimension_; ++direction) {
            if (!fixed_[node][direction]) {
                const int row = node * dimension_ + direction;
                unknowns_[row] = static_cast<int>(nodal_.size());
                entries.emplace_back(row, unknowns_[row], 1);
                nodal_.push_back(row);
            }
        }
    }
    map_ = sparseFrom(std::ssize(unknowns_), std::ssize(nodal_), entries);
}

Matrix DofMap::toNodes(const ConstMatrixRef& unknowns) const {
    return map_ * unknowns;
}

Matrix DofMap::toUnknowns(const ConstMatrixRef& nodal) const {
    return map_.transpose() * nodal;
}

SparseMatrix DofMap::eliminate(const SparseMatrix& nodal) const {
    // T only selects, and keeps the order, so the product is a copy of some rows and columns.
    SparseMatrix kept(unknownCount(), unknownCount());
    kept.reserve(nodal.nonZeros());
    for (Index column = 0; column < unknownCount(); ++column) {
        kept.startVec(column);
        for (SparseMatrix::InnerIterator entry(nodal, nodal_[column]); entry; ++entry) {
            if (const int row = unknowns_[entry.index()]; row >= 0) {
                kept.insertBack(row, column) = entry.value();
            }
        }
    }
    kept.finalize();
    return kept;
}

}  // namespace sway
