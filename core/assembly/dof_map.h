#pragma once

#include <vector>

#include "core/linalg/matrix.h"
#include "core/model/support.h"

namespace sway {

/// The map u = T q from the unknowns q to the dN nodal displacements u, whose entry d·i + k is node i,
/// direction k. Fixed directions and unused nodes have no unknown: supports are eliminated here.
class DofMap {
public:
    DofMap(const Truss& truss, const Supports& supports);

    [[nodiscard]] Index unknownCount() const { return map_.cols(); }
    [[nodiscard]] const std::vector<Directions>& fixed() const { return fixed_; }
    [[nodiscard]] int nodeOf(Index unknown) const { return nodal_[unknown] / dimension_; }
    [[nodiscard]] int directionOf(Index unknown) const { return nodal_[unknown] % dimension_; }
    /// Negative if that direction of that node has none.
    [[nodiscard]] Index unknownOf(int node, int direction) const {
        return unknowns_[node * dimension_ + direction];
    }

    /// T q.
    [[nodiscard]] Matrix toNodes(const ConstMatrixRef& unknowns) const;
    /// Tᵀ f.
    [[nodiscard]] Matrix toUnknowns(const ConstMatrixRef& nodal) const;
    /// Tᵀ A T.
    [[nodiscard]] SparseMatrix eliminate(const SparseMatrix& nodal) const;

private:
    int dimension_;
    std::vector<Directions> fixed_;
    std::vector<int> nodal_;
    std::vector<int> unknowns_;
    SparseMatrix map_;
};

}  // namespace sway
