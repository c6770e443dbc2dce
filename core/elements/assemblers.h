#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/linalg/matrix.h"
#include "core/model/model.h"

namespace sway {

/// Which blocks of rows a matrix couples. Block i is the translations of node i, and the blocks of the nodes'
/// rotations follow those.
struct BlockPairs {
    DofLayout layout;
    std::vector<Bar> pairs;

    void join(const Bar& nodes) { pairs.push_back(nodes); }
    void joinWithRotations(int first, int second);
};

/// Sums the elements' matrices into a sparse one. Its pattern is laid out first, with a dense block for each
/// coupled pair, so that adding to it never moves an entry.
class BlockAssembler {
public:
    explicit BlockAssembler(const BlockPairs& coupled);

    [[nodiscard]] const DofLayout& layout() const { return layout_; }

    /// Adds factor · e eᵀ to the force on `rowNode` per displacement of `columnNode`.
    void addOuterProduct(int rowNode, int columnNode, double factor, const Vec3& e);
    /// Adds a spring between two nodes that has one stiffness along the unit vector e, and another across it.
    void addSpring(const Bar& nodes, const Vec3& e, double along, double across);

    /// Adds a matrix on the six motions of two nodes, less those that a plane model lacks.
    void add(const Bar& nodes, const Eigen::Matrix<double, 12, 12>& terms);

    [[nodiscard]] SparseMatrix finish() && { return std::move(matrix_); }

private:
    /// The block itself and those that it is coupled to, ascending. There are none if no member reaches it.
    [[nodiscard]] std::span<const int> neighboursOf(int block) const {
        return {neighbours_.begin() + starts_[block], neighbours_.begin() + ends_[block]};
    }
    [[nodiscard]] bool isRotation(int block) const { return block >= layout_.meshNodeCount(); }
    [[nodiscard]] int sizeOf(int block) const {
        return isRotation(block) ? layout_.rotationCount() : layout_.dimension();
    }
    [[nodiscard]] Index firstRowOf(int block) const;
    /// The number of entries above a block in each of its columns.
    [[nodiscard]] Index entriesAbove(int rowBlock, int columnBlock) const;

    DofLayout layout_;
    std::vector<int> starts_;
    std::vector<int> ends_;
    std::vector<int> neighbours_;
    SparseMatrix matrix_;
};

/// Sums masses into a sparse matrix, which is diagonal if they are all lumped.
class MassAssembler {
public:
    /// `ofBeams` are the blocks that consistent beams couple.
    explicit MassAssembler(const BlockPairs& ofBeams);

    [[nodiscard]] const DofLayout& layout() const { return layout_; }

    /// Adds `mass` to the force on `rowNode` per acceleration of `columnNode`, in each of the directions.
    void add(int rowNode, int columnNode, double mass, Directions directions = 0b111);
    /// Adds the matrix of a beam's segment, which has this much mass.
    void add(const Bar& nodes, const Eigen::Matrix<double, 12, 12>& terms, double mass);
    /// Adds what a point mass's inertia and its offset give beyond the same mass at the node itself.
    void addRotaryInertia(const PointMass& point);

    /// The mass that moves in a rigid translation, as the mean over the axes.
    [[nodiscard]] double total() const { return total_; }
    [[nodiscard]] SparseMatrix finish() &&;

private:
    DofLayout layout_;
    Vector diagonal_;
    Triplets entries_;
    std::optional<BlockAssembler> blocks_;
    double total_ = 0;
};

}  // namespace sway
