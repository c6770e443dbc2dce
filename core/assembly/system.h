#pragma once

#include <memory>
#include <vector>

#include "core/assembly/assembly.h"
#include "core/assembly/dof_map.h"
#include "core/elements/internal_force.h"
#include "core/elements/nonlinear_force.h"

namespace sway {

/// An assembly on its supports. The displacement of the nodes is u = T q + U s(t), with the unknowns q. Each
/// column of U is the displacement of the supports that follow one signal s. A moving support therefore acts
/// on the unknowns as the load −K U s − C U ṡ − M U s̈.
///
/// A prestress is a prescribed shortening of its member. So it is one more of those signals, which is
/// constant, moves no support, and has the load −f₀.
struct System {
    /// Throws InputError if supports contradict each other.
    System(std::shared_ptr<const Assembly> assembled, Supports held, bool eliminate = true);

    [[nodiscard]] const Truss& truss() const { return assembly->truss(); }
    [[nodiscard]] const DofLayout& layout() const { return assembly->layout(); }
    [[nodiscard]] Index size() const { return dofs.unknownCount(); }
    /// A column for each axis, in which every free node moves by 1 along that axis.
    [[nodiscard]] Matrix translations() const { return dofs.toUnknowns(rigidTranslations(layout())); }
    [[nodiscard]] const NodeList& groundedNodes() const { return assembly->groundedNodes; }
    /// Whether the node has a support of any kind.
    [[nodiscard]] bool isHeld(int node) const;
    [[nodiscard]] Vec3 springsAt(int node) const {
        return springs.size() > 0 ? layout().at(springs, node) : Vec3{};
    }
    [[nodiscard]] Vec3 rotationalSpringsAt(int node) const {
        return springs.size() > 0 ? layout().arm() * layout().momentAt(springs, node) : Vec3{};
    }

    /// The nodal displacement U s.
    [[nodiscard]] Vector supportDisplacement(const Vector& signals) const { return supportShapes * signals; }
    /// The nodal load patterns of the moving supports: the columns of −K U, then those of −M U.
    [[nodiscard]] Matrix motionPatterns() const;
    /// Adds `shape`, whose entries are of order 1, to K at the stiffness of the nodes that it touches.
    void brace(const SparseMatrix& shape);

    /// The same with another matrix in place of K, which has nodal rows and includes the supports' springs.
    [[nodiscard]] System withTangent(SparseMatrix tangent) const;

    /// The law of a whole state, as opposed to a shape.
    [[nodiscard]] MemberLaw law(SharedBreaks breaks = {}) const {
        return {prestressSignal >= 0 ? 1.0 : 0.0, nonlinearForce != nullptr, stiffening, std::move(breaks)};
    }

    /// The force of the members and of the supports' springs at a nodal displacement.
    [[nodiscard]] Vector forceAt(const Vector& displacements, const MemberLaw& law) const;

    /// The unknowns after a change. That is their sum, but that the turns of a node in space are composed.
    [[nodiscard]] Vector moved(const Vector& unknowns, const Vector& change) const;

    std::shared_ptr<const Assembly> assembly;
    Supports supports;
    bool eliminated;  ///< Otherwise all supports but springs are left to a constraint method.
    DofMap dofs;
    Vector springs;               ///< The supports' stiffness on each nodal row; empty if there is none.
    std::vector<Signal> motions;  ///< The signals s.
    /// The displacement that each signal prescribes at the supports.
    Eigen::SparseMatrix<double, Eigen::RowMajor> prescribed;
    /// U, which is the same if the supports are eliminated, and otherwise zero.
    Eigen::SparseMatrix<double, Eigen::RowMajor> supportShapes;
    /// The members and the supports' springs together, in nodal rows.
    std::shared_ptr<const InternalForce> internalForce;
    SparseMatrix stiffness;  ///< Its tangent, in the unknowns.
    SparseMatrix mass;
    Vector stiffnessScale;  ///< The scale S of nodeTraces(), in the unknowns.
    /// The part of `stiffness` that stands in for joints which the truss needs to be stable. It lets K be
    /// factorised, and the joints take it out again, so it never shows in a result.
    SparseMatrix bracing;
    double bracingScale = 0;

    Index prestressSignal = -1;  ///< Its place among `motions`, if there is a prestress.
    Vector prestressForce;       ///< f₀

    /// The axial force of each piece, whose geometric stiffness is in K. It is null unless the geometry is
    /// stiffened.
    std::shared_ptr<const Vector> stiffening;

    /// It is null unless the geometry is nonlinear. K is then its tangent at the nodal displacement `rest`,
    /// which gives modes, bases and time scales, but no result.
    std::shared_ptr<const NonlinearForce> nonlinearForce;
    Vector rest;
    /// The first of the three rotations of each node that has all three free.
    std::vector<Index> spinUnknowns;
};

}  // namespace sway
