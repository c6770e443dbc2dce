#include "core/assembly/dof_map.h"

#include <span>

#include "core/base/parallel.h"
#include "core/linalg/tall.h"

namespace sway {

Matrix translationsByNode(const DofLayout& layout, const Vector& nodal) {
    assertThat(nodal.size() == layout.size(), "a nodal vector has all rows of the layout");
    return nodal.head(layout.row(layout.nodeCount())).reshaped(layout.dimension(), layout.nodeCount());
}

Matrix rigidTranslations(const DofLayout& layout) {
    const int d = layout.dimension();
    Matrix shapes = Matrix::Zero(layout.size(), d);
    shapes.topRows(layout.translationRows()) = Matrix::Identity(d, d).replicate(layout.meshNodeCount(), 1);
    return shapes;
}

std::map<int, std::vector<Vec3>> rollerNormals(const Truss& truss, const Supports& supports) {
    std::map<int, std::vector<Vec3>> normals;
    for (const Support& support : supports) {
        for (const int node : support.normal ? nodesOf(truss, support) : NodeList{}) {
            normals[node].push_back(normalised(support.normal.value_or(Vec3{})));
        }
    }
    return normals;
}

DofMap::DofMap(const Truss& truss, const Elements& elements, const Supports& supports, bool eliminated)
    : layout_(elements.layout()), fixed_(fixedDirections(truss, supports)), unknowns_(layout_.size(), -1) {
    for (const auto& [node, normals] : rollerNormals(truss, supports)) {
        incline(node, normals);
    }
    Triplets entries;
    for (int node = 0; node < layout_.meshNodeCount(); ++node) {
        for (int direction = 0; direction < layout_.dimension(); ++direction) {
            if (node >= layout_.nodeCount() ||
                (truss.isUsed(node) && !(eliminated && fixed_[node][direction]))) {
                add(node, direction, entries);
            }
        }
    }
    if (layout_.hasRotations()) {
        addRotations(truss, elements, supports, entries);
    }
    map_ = sparseFrom(std::ssize(unknowns_), std::ssize(nodal_), entries);
}

void DofMap::add(int node, int direction, Triplets& entries) {
    const auto row = static_cast<int>(layout_.rowOfMotion(node, direction));
    unknowns_[row] = static_cast<int>(nodal_.size());
    const Vec3 axis = axisOf(node, direction);
    for (int k = 0; k < 3; ++k) {
        if (const Index along = layout_.rowOfMotion(node, direction / 3 * 3 + k);
            along >= 0 && axis[k] != 0) {
            entries.emplace_back(along, nodal_.size(), axis[k]);
        }
    }
    nodal_.push_back(row);
}

/// Of the turns that the supports allow, one at right angles to all the resisted axes would meet nothing. The
/// others are spanned by the projections of those axes.
void DofMap::addRotations(const Truss& truss, const Elements& elements, const Supports& supports,
                          Triplets& entries) {
    const Directions all = allRotations(layout_.dimension());
    fixedRotations_ = sway::fixedRotations(truss, supports);
    const std::vector<Vec3> springs = rotationalSprings(truss, supports);
    for (int node = 0; node < layout_.meshNodeCount(); ++node) {
        const bool isInner = node >= layout_.nodeCount();
        if (!isInner) {
            fixedRotations_[node] &= elements.turns(node) ? all : Directions{};
        }
        const Directions free = isInner ? all : all & ~fixedRotations_[node];
        AxisSet axes;
        for (Vec3 axis : elements.resistedAxesOf(node)) {
            for (int k = 0; k < 3; ++k) {
                axis[k] = free[k] ? axis[k] : 0;
            }
            axes.add(axis);
        }
        for (int k = 0; k < 3 && !isInner && elements.turns(node); ++k) {
            axes.add(free[k] && springs[node][k] > 0 ? unitAxis(k) : Vec3{});
        }
        const bool hasAll = axes.span().size() == free.count();
        if (!hasAll && !axes.span().empty()) {
            ownRotationAxes_[node] = axes;
        }
        for (int k = 0; k < 3; ++k) {
            if (hasAll ? free[k] : k < std::ssize(axes.span())) {
                add(node, 3 + k, entries);
            }
        }
    }
}

/// Gram–Schmidt on the fixed axes, then the normals, then the axes that are left.
void DofMap::incline(int node, std::vector<Vec3> normals) {
    std::array<Vec3, 3>& axes = ownAxes_[node];
    Directions& held = fixed_[node];
    const auto newPart = [&](Vec3 direction) {
        for (const Vec3& axis : axes) {
            direction = direction - dot(direction, axis) * axis;
        }
        return direction;
    };
    for (int k = 0; k < layout_.dimension(); ++k) {
        axes.at(k) = held[k] ? unitAxis(k) : Vec3{};
    }
    for (Vec3& normal : normals) {
        normal = newPart(normal);
        if (norm(normal) > 1e-7) {
            Vec3 open;
            for (int k = 0; k < layout_.dimension(); ++k) {
                open[k] = held[k] ? 0 : normal[k];
            }
            axes.at(mainAxis(open)) = normalised(normal);
            held.set(mainAxis(open));
        }
    }
    for (int k = 0; k < layout_.dimension(); ++k) {
        axes.at(k) = held[k] ? axes.at(k) : normalised(newPart(unitAxis(k)));
    }
}

Vec3 DofMap::axisOf(int node, int direction) const {
    if (direction >= 3) {
        const auto own = ownRotationAxes_.find(node);
        return own == ownRotationAxes_.end() ? unitAxis(direction - 3) : own->second.span()[direction - 3];
    }
    const auto own = ownAxes_.find(node);
    return own == ownAxes_.end() ? unitAxis(direction) : own->second.at(direction);
}

std::vector<Index> DofMap::unknownsOf(const NodeList& nodes) const {
    std::vector<Index> unknowns;
    for (const int node : nodes) {
        for (int direction = 0; direction < 6; ++direction) {
            if (unknownOf(node, direction) >= 0) {
                unknowns.push_back(unknownOf(node, direction));
            }
        }
    }
    std::ranges::sort(unknowns);
    return unknowns;
}

Vector DofMap::diagonalInUnknowns(const Vector& values) const {
    return map_.cwiseAbs2().transpose() * values;
}

Matrix DofMap::toNodes(const ConstMatrixRef& unknowns) const {
    if (!onlySelects()) {
        return map_ * unknowns;
    }
    Matrix nodal = Matrix::Zero(map_.rows(), unknowns.cols());
    nodal(std::span(nodal_), Eigen::placeholders::all) = unknowns;
    return nodal;
}

Matrix DofMap::toUnknowns(const ConstMatrixRef& nodal) const {
    if (!onlySelects()) {
        return map_.transpose() * nodal;
    }
    Matrix selected = tallMatrix(unknownCount(), nodal.cols());
    parallelFor(nodal.cols(), static_cast<double>(selected.size()), [&](Chunk chunk) {
        const auto [index, first, count] = chunk;
        selected.middleCols(first, count) = nodal(std::span(nodal_), Eigen::seqN(first, count));
    });
    return selected;
}

SparseMatrix DofMap::eliminate(const SparseMatrix& nodal) const {
    if (!onlySelects()) {
        const SparseMatrix product = SparseMatrix(map_.transpose()) * (nodal * map_);
        return 0.5 * (product + SparseMatrix(product.transpose()));
    }
    // T only selects, and keeps the order, so the product is a copy of some rows and columns.
    SparseMatrix kept = sparseWithRoom(unknownCount(), nodal.nonZeros());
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
