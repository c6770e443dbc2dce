#pragma once

#include <functional>
#include <span>
#include <tuple>
#include <vector>

#include "core/elements/bar.h"
#include "core/elements/beam.h"
#include "core/model/defaults.h"
#include "core/model/geometry.h"

namespace sway {

/// Up to three orthonormal vectors.
class AxisSet {
public:
    /// Adds the part of `vector` that is new. A part below 1e-4 is taken for the rounding of a drawing.
    void add(Vec3 vector) {
        vector = withoutParts(vector);
        if (count_ < 3 && norm(vector) > 1e-4) {
            axes_.at(count_++) = normalised(vector);
        }
    }

    [[nodiscard]] Vec3 withoutParts(Vec3 vector) const {
        for (const Vec3& axis : span()) {
            vector = vector - dot(vector, axis) * axis;
        }
        return vector;
    }

    [[nodiscard]] std::span<const Vec3> span() const { return std::span(axes_).first(count_); }

private:
    std::array<Vec3, 3> axes_;
    std::size_t count_ = 0;
};

/// The members of a structure as finite elements. Only the elements know how a member behaves, and the rest
/// of the program asks this class. Each kind has an array of its own, so a loop over the members is compiled
/// once for each kind and makes no virtual call.
class Elements {
public:
    /// Member i must have the index i. Those among `beams` become beams, of so many `divisions` each, and the
    /// rest bars. `layout` is the truss's, to which beams add their rows.
    Elements(const DofLayout& layout, const std::vector<Member>& members, const std::vector<Beam>& beams = {},
             const std::vector<int>& divisions = {}, std::vector<MemberTraits> traits = {});

    [[nodiscard]] const DofLayout& layout() const { return layout_; }
    [[nodiscard]] int size() const { return count_; }
    [[nodiscard]] const Member& member(int index) const;

    [[nodiscard]] const std::vector<BeamElement>& beams() const {
        return std::get<std::vector<BeamElement>>(arrays_);
    }
    [[nodiscard]] MemberTraits traitsOf(int index) const {
        return traits_.empty() ? MemberTraits{} : traits_[index];
    }
    [[nodiscard]] bool hasCables() const { return std::ranges::any_of(traits_, &MemberTraits::isCable); }

    [[nodiscard]] bool hasPrestress() const {
        return std::ranges::any_of(traits_, [](const MemberTraits& own) { return own.prestress != 0; });
    }

    [[nodiscard]] bool canBreak() const {
        return std::ranges::any_of(traits_,
                                   [](const MemberTraits& own) { return std::isfinite(own.strength); });
    }

    /// It points into `law`.
    [[nodiscard]] OwnLaw lawOf(int index, const MemberLaw& law) const {
        const MemberTraits own = traitsOf(index);
        return {law.prestress * own.prestress, law.isLarge,          law.isLarge && own.isCable,
                isBroken(law.breaks, index),   law.stiffening.get(), layout_.dimension()};
    }

    /// Null unless that member is a beam.
    [[nodiscard]] const BeamElement* beam(int index) const;

    /// Orthonormal axes that span the turns of a node which some beam resists. A node that only bars and
    /// hinges reach has none, and so has no rotation.
    [[nodiscard]] std::span<const Vec3> resistedAxesOf(int node) const {
        return resisted_.empty() ? std::span<const Vec3>() : resisted_[node].span();
    }
    [[nodiscard]] bool turns(int node) const { return !resistedAxesOf(node).empty(); }

    /// Reads the nodes' motions from a displacement, which must outlive the function.
    [[nodiscard]] auto motionIn(const Vector& displacements) const {
        return [this, &displacements](int node) {
            return NodeMotion{layout_.at(displacements, node), layout_.rotationAt(displacements, node)};
        };
    }

    /// Calls `visit` with the element of that member.
    void visitOne(int index, const auto& visit) const {
        assertThat(index >= 0 && index < count_, "the member exists");
        const auto search = [&](const auto& elements) {
            // Where all members are of one kind, there is nothing to search for.
            const auto found = std::ssize(elements) == count_
                                   ? elements.begin() + index
                                   : std::ranges::lower_bound(elements, index, {}, &Member::index);
            if (found != elements.end() && found->index == index) {
                visit(*found);
            }
        };
        std::apply([&](const auto&... arrays) { (search(arrays), ...); }, arrays_);
    }

    /// Calls `visit` with each element, as its own type.
    void forEach(const auto& visit) const {
        std::apply([&](const auto&... arrays) { (std::ranges::for_each(arrays, std::cref(visit)), ...); },
                   arrays_);
    }

    /// Calls `visit` with each piece that a load acts on: a bar, or a segment of a beam.
    void forEachPiece(const auto& visit) const {
        forEach([&](const auto& element) { element.forEachPiece(visit); });
    }
    [[nodiscard]] int pieceCount() const { return count_ + layout_.meshNodeCount() - layout_.nodeCount(); }

    /// K, without any support. With `unit`, every member has the same stiffness, but for the welded
    /// segments of beams, which have none.
    [[nodiscard]] SparseMatrix stiffness(bool unit = false) const;

    /// A matrix of zeros, with room for the terms of every member.
    [[nodiscard]] BlockAssembler emptyMatrix() const;

    /// K_G of the axial forces in the pieces. It has the pattern of K.
    [[nodiscard]] SparseMatrix geometricStiffness(const Vector& pieceForces) const;

    /// The mean axial force in each piece under a small displacement, with this factor on the prestress.
    [[nodiscard]] Vector pieceForces(const Vector& displacements, double prestress) const;

    /// The nodal force that holds the prestressed members in the drawn shape.
    [[nodiscard]] Vector prestressForce() const;

    /// Twice the energy of the prestress in that shape, Σ N₀²/k.
    [[nodiscard]] double prestressForm() const;

    struct Response {
        Vector axialForces;
        double strainEnergy = 0;
        double squaredForces = 0;  ///< The sum of MemberResponse::squaredForce.
    };
    [[nodiscard]] Response response(const Vector& displacements) const;
    /// Only the first part of that, which is much quicker for beams.
    [[nodiscard]] Vector axialForces(const Vector& displacements, const MemberLaw& law = {}) const;

    /// Asks only for the motions of that member's own nodes.
    [[nodiscard]] double axialForce(int index, const MotionOfNode& motionOf, const MemberLaw& law = {}) const;
    [[nodiscard]] double stress(int index, double axialForce) const;

    /// Turns a vector of axial forces, of any precision, into stresses.
    template <class Values>
    [[nodiscard]] Values stresses(Values forces) const {
        forEach([&](const auto& element) { forces[element.index] = element.stress(forces[element.index]); });
        return forces;
    }

private:
    void addBeams(const std::vector<Member>& members, const std::vector<Beam>& beams,
                  const std::vector<int>& divisions);

    DofLayout layout_;
    int count_;
    /// The register of elements. The constructor sorts the members into it, in ascending order.
    std::tuple<std::vector<BarElement>, std::vector<BeamElement>> arrays_;
    std::vector<AxisSet> resisted_;     ///< It is empty for a truss.
    std::vector<MemberTraits> traits_;  ///< It is empty if no member has any.
};

/// Warns of the members that have no length, which get neither stiffness nor mass.
std::vector<Member> makeMembers(const Truss& truss, const MaterialInUse& material, Warnings& warnings);

/// The axial forces of a space structure in single precision, for the screen. It keeps only the 20 bytes of a
/// member that a force needs, since the speed of memory limits the frame rate of a large model.
class QuickAxialForces {
public:
    explicit QuickAxialForces(const Elements& elements);

    /// Whether the translations of their nodes give the forces of all members.
    [[nodiscard]] bool applies() const { return applies_; }

    [[nodiscard]] std::vector<float> operator()(std::span<const float> displacements) const;
    /// The largest change of a force per displacement of an end.
    [[nodiscard]] double sensitivity() const { return sensitivity_; }

private:
    struct Gradient {
        std::array<int, 2> firstRows;
        std::array<float, 3> values;
    };
    std::vector<Gradient> gradients_;
    double sensitivity_ = 0;
    bool applies_;
};

}  // namespace sway
