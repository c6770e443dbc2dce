#pragma once

#include <array>
#include <map>
#include <vector>

#include "core/linalg/matrix.h"
#include "core/model/support.h"

namespace sway {

/// The map u = T q from the unknowns q to the dN nodal displacements u, whose entry d·i + k is node i,
/// direction k. Held directions and unused nodes have no unknown: supports are eliminated here. A node on an
/// inclined roller has axes of its own, each near the world's axis of the same name.
class DofMap {
public:
    /// Unless `eliminated`, held directions keep their unknowns, for a constraint method to hold.
    DofMap(const Truss& truss, const Supports& supports, bool eliminated = true);

    [[nodiscard]] Index unknownCount() const { return map_.cols(); }
    /// Along each node's own axes.
    [[nodiscard]] const std::vector<Directions>& fixed() const { return fixed_; }
    [[nodiscard]] Vec3 axisOf(int node, int direction) const;
    [[nodiscard]] int nodeOf(Index unknown) const { return nodal_[unknown] / dimension_; }
    [[nodiscard]] int directionOf(Index unknown) const { return nodal_[unknown] % dimension_; }
    /// Negative if that direction of that node has none.
    [[nodiscard]] Index unknownOf(int node, int direction) const {
        return unknowns_[node * dimension_ + direction];
    }
    /// Ascending, if the nodes are.
    [[nodiscard]] std::vector<Index> unknownsOf(const NodeList& nodes) const;

    /// T.
    [[nodiscard]] const SparseMatrix& matrix() const { return map_; }
    /// T q.
    [[nodiscard]] Matrix toNodes(const ConstMatrixRef& unknowns) const;
    /// Tᵀ f.
    [[nodiscard]] Matrix toUnknowns(const ConstMatrixRef& nodal) const;
    /// The diagonal of Tᵀ diag(values) T.
    [[nodiscard]] Vector diagonalInUnknowns(const Vector& values) const;
    /// Tᵀ A T.
    [[nodiscard]] SparseMatrix eliminate(const SparseMatrix& nodal) const;

private:
    void incline(int node, std::vector<Vec3> normals);

    int dimension_;
    std::vector<Directions> fixed_;
    std::map<int, std::array<Vec3, 3>> ownAxes_;
    std::vector<int> nodal_;
    std::vector<int> unknowns_;
    SparseMatrix map_;
};

/// The unit normals of the rollers on each node that has any.
std::map<int, std::vector<Vec3>> rollerNormals(const Truss& truss, const Supports& supports);

}  // namespace sway
