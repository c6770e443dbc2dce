#pragma once

#include "core/model/scene.h"

namespace sway {

/// Says where a copy goes: it is reflected along an axis, if there is one, and then shifted.
struct Placement {
    Vec3 shift;
    std::optional<int> flippedAxis;

    [[nodiscard]] Vec3 ofVector(Vec3 vector) const {
        if (flippedAxis) {
            vector[*flippedAxis] = 0 - vector[*flippedAxis];  // The difference has no −0 to show.
        }
        return vector;
    }
    /// A mirror reverses the sense of a turn.
    [[nodiscard]] Vec3 ofMoment(const Vec3& moment) const {
        return flippedAxis ? Vec3{} - ofVector(moment) : moment;
    }
};

/// A member from a node of the part, and of each copy, to a node of the next copy.
struct CrossMember {
    Bar ends{};                       ///< Both are nodes of the part.
    int like = 0;                     ///< It has the section and the material of this member, but no hinges.
    std::optional<ElementKind> kind;  ///< By default it has that member's kind too.
};

/// Copies of a part, which is some nodes and the members between them.
struct Copies {
    NodeList nodes;  ///< They ascend.
    std::vector<Placement> placements;
    std::vector<CrossMember> crossMembers;
    bool haveSupports = true;
    bool haveTraffic = false;  ///< Each copy gets the moving loads whose paths lie in the part.
};

/// Adds the copies, with their members' properties, their masses and their loads; bodies and joints are not
/// copied. Nodes at one place merge, and take a support, a mass or a load only if they have none. A member is
/// split at the nodes that land on it, and is never doubled. It takes a time of about n log n, and may throw
/// InputError.
Scene withCopies(const Scene& scene, const Copies& copies);

/// The image of the part in the plane where the coordinate along `axis` is `at`.
Copies mirrorImage(const NodeList& nodes, int axis, double at);

/// A brace is a diagonal bar in the face that a member of the part sweeps on its way to the next copy.
enum class Joining : std::uint8_t { None, Members, MembersAndBraces };

/// `count` copies, each at `offset` from the one before.
Copies repetition(const Truss& truss, const NodeList& nodes, const Vec3& offset, int count,
                  Joining joining = Joining::None);

}  // namespace sway
