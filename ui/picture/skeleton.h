#pragma once

#include "core/assembly/assembly.h"
#include "ui/picture/camera.h"

namespace sway {

/// The members of a structure at rest, in picture space, and how they meet at its nodes. Curves, solids,
/// diagrams and symbols all take their directions and sizes from it.
class Skeleton {
public:
    struct Line {
        const BeamElement* beam = nullptr;  ///< It is null for a bar.
        Bar nodes{};
        Vec3 start;                ///< A beam's offset parts it from its node.
        std::array<Vec3, 3> axes;  ///< The member's x, y and z.
        double length = 0;
        /// The size of its section along y, or 0 if that is not shown. A bar is a rod of its area.
        double depth = 0;
        double width = 0;
        int intervals = 1;  ///< It is drawn in so many straight pieces.

        [[nodiscard]] bool isRound() const {
            return beam == nullptr || depth == 0 || beam->beam.constants.isRound;
        }
        /// How far its section reaches from its axis along a unit vector.
        [[nodiscard]] double halfExtentAlong(const Vec3& unit) const;
        /// Whether that end passes on no bending moment in some plane.
        [[nodiscard]] bool isHinged(int end) const;
    };

    /// The start (0) or the end (1) of a member, seen from its node.
    struct End {
        int member = 0;
        int end = 0;
        Vec3 away;  ///< The unit vector along the member.
    };

    /// Under a diagram the members are thin lines, since their sections would hide the foot of it.
    Skeleton(std::shared_ptr<const Assembly> assembly, const PictureSpace& space, bool isUnderDiagram);

    [[nodiscard]] const Assembly& assembly() const { return *assembly_; }
    [[nodiscard]] bool isFrame() const { return assembly_->layout().hasRotations(); }
    [[nodiscard]] bool isUnderDiagram() const { return isUnderDiagram_; }
    [[nodiscard]] bool hasSolids() const { return isFrame() && isSmall(assembly_->truss()); }
    [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
    [[nodiscard]] const std::vector<End>& endsAt(int node) const { return ends_[node]; }
    /// How far a diagram or a row of arrows may stand from its member, and keep clear of the next.
    [[nodiscard]] double reach() const { return reach_; }

    /// How far the solids at a node reach along a unit vector.
    [[nodiscard]] double clearanceAt(int node, const Vec3& unit) const;
    /// Whether a member leaves the node within so many degrees of a unit vector.
    [[nodiscard]] bool isTaken(int node, const Vec3& unit, double degrees = 30) const;

private:
    std::shared_ptr<const Assembly> assembly_;
    std::vector<Line> lines_;
    std::vector<std::vector<End>> ends_;
    double reach_ = 0;
    bool isUnderDiagram_;
};

}  // namespace sway
