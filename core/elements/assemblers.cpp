#include "core/elements/assemblers.h"

#include <algorithm>
#include <numeric>

namespace sway {

void BlockPairs::joinWithRotations(int first, int second) {
    const std::array blocks{first, second, layout.meshNodeCount() + first, layout.meshNodeCount() + second};
    for (int later = 1; later < 4; ++later) {
        for (int earlier = 0; earlier < later; ++earlier) {
            pairs.push_back({blocks.at(earlier), blocks.at(later)});
        }
    }
}

BlockAssembler::BlockAssembler(const BlockPairs& coupled)
    : layout_(coupled.layout), starts_((layout_.hasRotations() ? 2 : 1) * layout_.meshNodeCount() + 1) {
    for (const Bar& pair : coupled.pairs) {
        starts_[pair[0] + 1] += 2;
        starts_[pair[1] + 1] += 2;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    neighbours_.resize(starts_.back());
    ends_.assign(starts_.begin(), starts_.end() - 1);
    for (const Bar& pair : coupled.pairs) {
        for (const int block : pair) {
            neighbours_[ends_[block]++] = pair[0];
            neighbours_[ends_[block]++] = pair[1];
        }
    }

    const auto blockCount = static_cast<int>(ends_.size());
    Index entries = 0;
    for (int block = 0; block < blockCount; ++block) {
        const auto first = neighbours_.begin() + starts_[block];
        const auto last = neighbours_.begin() + ends_[block];
        std::sort(first, last);
        ends_[block] = static_cast<int>(std::unique(first, last) - neighbours_.begin());
        entries += sizeOf(block) * entriesAbove(blockCount, block);
    }

    matrix_ = sparseWithRoom(layout_.size(), entries);
    matrix_.resizeNonZeros(entries);
    std::fill_n(matrix_.valuePtr(), entries, 0);
    int entry = 0;
    for (int block = 0; block < blockCount; ++block) {
        for (int column = 0; column < sizeOf(block); ++column) {
            for (const int neighbour : neighboursOf(block)) {
                std::iota(matrix_.innerIndexPtr() + entry,
                          matrix_.innerIndexPtr() + entry + sizeOf(neighbour),
                          static_cast<int>(firstRowOf(neighbour)));
                entry += sizeOf(neighbour);
            }
            matrix_.outerIndexPtr()[firstRowOf(block) + column + 1] = entry;
        }
    }
}

Index BlockAssembler::firstRowOf(int block) const {
    return isRotation(block)
               ? layout_.rotationRow(block - layout_.meshNodeCount(), layout_.firstRotationAxis())
               : layout_.row(block);
}

Index BlockAssembler::entriesAbove(int rowBlock, int columnBlock) const {
    const std::span neighbours = neighboursOf(columnBlock);
    const auto blocksBefore = [&](int block) {
        return std::ranges::lower_bound(neighbours, block) - neighbours.begin();
    };
    const Index all = blocksBefore(rowBlock);
    const Index translations = isRotation(rowBlock) ? blocksBefore(layout_.meshNodeCount()) : all;
    return layout_.dimension() * translations + layout_.rotationCount() * (all - translations);
}

void BlockAssembler::addOuterProduct(int rowNode, int columnNode, double factor, const Vec3& e) {
    const int d = layout_.dimension();
    const Index above = entriesAbove(rowNode, columnNode);
    for (int c = 0; c < d; ++c) {
        double* block = matrix_.valuePtr() + matrix_.outerIndexPtr()[layout_.row(columnNode, c)] + above;
        for (int r = 0; r < d; ++r) {
            block[r] += factor * (e[r] * e[c]);
        }
    }
}

void BlockAssembler::addSpring(const Bar& nodes, const Vec3& e, double along, double across) {
    const int d = layout_.dimension();
    for (const int columnNode : nodes) {
        for (const int rowNode : nodes) {
            const double sign = rowNode == columnNode ? 1 : -1;
            const Index above = entriesAbove(rowNode, columnNode);
            for (int c = 0; c < d; ++c) {
                double* block =
                    matrix_.valuePtr() + matrix_.outerIndexPtr()[layout_.row(columnNode, c)] + above;
                for (int r = 0; r < d; ++r) {
                    block[r] += sign * ((along - across) * (e[r] * e[c]) + (r == c ? across : 0));
                }
            }
        }
    }
}

void BlockAssembler::add(const Bar& nodes, const Eigen::Matrix<double, 12, 12>& terms) {
    // The twelve motions are four triples, and a plane model has only the last of a triple of rotations.
    const auto blockOf = [&](int triple) {
        return nodes.at(triple / 2) + triple % 2 * layout_.meshNodeCount();
    };
    const auto firstOf = [&](int triple) { return 3 * triple + triple % 2 * layout_.firstRotationAxis(); };
    for (int columns = 0; columns < 4; ++columns) {
        for (int rows = 0; rows < 4; ++rows) {
            const Index above = entriesAbove(blockOf(rows), blockOf(columns));
            for (int c = 0; c < sizeOf(blockOf(columns)); ++c) {
                double* block =
                    matrix_.valuePtr() + matrix_.outerIndexPtr()[firstRowOf(blockOf(columns)) + c] + above;
                for (int r = 0; r < sizeOf(blockOf(rows)); ++r) {
                    block[r] += terms(firstOf(rows) + r, firstOf(columns) + c);
                }
            }
        }
    }
}

MassAssembler::MassAssembler(const BlockPairs& ofBeams)
    : layout_(ofBeams.layout), diagonal_(Vector::Zero(layout_.size())) {
    if (!ofBeams.pairs.empty()) {
        blocks_.emplace(ofBeams);
    }
}

void MassAssembler::add(const Bar& nodes, const Eigen::Matrix<double, 12, 12>& terms, double mass) {
    assertThat(blocks_.has_value(), "a consistent beam has its blocks");
    if (blocks_) {
        blocks_->add(nodes, terms);
    }
    total_ += mass;
}

/// The centre moves by u + θ × r, which is G (u, θ). So the matrix is m GᵀG, plus the tensor on the
/// rotations.
void MassAssembler::addRotaryInertia(const PointMass& point) {
    Eigen::Matrix<double, 6, 6> terms = Eigen::Matrix<double, 6, 6>::Zero();
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 lever = cross(point.offset, unitAxis(axis));
        Eigen::Matrix<double, 6, 1> gradient{0, 0, 0, lever[0], lever[1], lever[2]};
        gradient[axis] = 1;
        if (point.directions[axis]) {
            terms += point.mass * gradient.lazyProduct(gradient.transpose());
            terms(axis, axis) = 0;
        }
    }
    // The eigensolver needs each motion either to have mass or to be an unknown by itself.
    const double trace = 1e-9 * point.mass * dot(point.offset, point.offset);
    const auto [xx, yy, zz] = point.inertia.coordinates;
    const auto [xy, xz, yz] = point.products.coordinates;
    terms.bottomRightCorner<3, 3>() +=
        Eigen::Matrix3d{{xx + trace, xy, xz}, {xy, yy + trace, yz}, {xz, yz, zz + trace}};

    const auto scaleOf = [&](int motion) { return motion < 3 ? 1 : 1 / layout_.arm(); };
    for (int column = 0; column < 6; ++column) {
        for (int row = 0; row < 6; ++row) {
            const Index i = layout_.rowOfMotion(point.node, row);
            const Index j = layout_.rowOfMotion(point.node, column);
            if (i >= 0 && j >= 0 && terms(row, column) != 0) {
                entries_.emplace_back(i, j, terms(row, column) * scaleOf(row) * scaleOf(column));
            }
        }
    }
}

void MassAssembler::add(int rowNode, int columnNode, double mass, Directions directions) {
    const int d = layout_.dimension();
    directions &= allDirections(d);
    total_ += mass * (static_cast<double>(directions.count()) / d);
    for (int axis = 0; axis < d && mass != 0; ++axis) {
        if (directions[axis] && rowNode == columnNode) {
            diagonal_[layout_.row(rowNode, axis)] += mass;
        } else if (directions[axis]) {
            entries_.emplace_back(layout_.row(rowNode, axis), layout_.row(columnNode, axis), mass);
        }
    }
}

SparseMatrix MassAssembler::finish() && {
    for (Index row = 0; row < diagonal_.size(); ++row) {
        if (diagonal_[row] != 0) {
            entries_.emplace_back(row, row, diagonal_[row]);
        }
    }
    SparseMatrix matrix = sparseFrom(layout_.size(), layout_.size(), entries_);
    if (blocks_) {
        matrix += std::move(*blocks_).finish();
        matrix.prune(0.0);
    }
    return matrix;
}

}  // namespace sway
