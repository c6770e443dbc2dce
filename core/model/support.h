#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/load.h"
#include "core/model/truss.h"

namespace sway {

/// Bit k stands for axis k.
using Directions = std::bitset<3>;

inline Directions allDirections(int dimension) {
    return {(1U << dimension) - 1};
}

/// "xz".
std::string directionLetters(Directions directions);

/// Holds some nodes: in some directions, on a roller, or on springs. Entries on one node add up.
struct Support {
    enum class Set : std::uint8_t { Listed, Base, All };

    Set set = Set::Listed;
    NodeList nodes;  ///< for Set::Listed
    Directions fixed;
    Vec3 displacement;  ///< of the fixed directions, times the signal
    Signal signal;
    std::optional<Vec3> normal;     ///< the one direction that a roller holds
    std::optional<Vec3> stiffness;  ///< of a spring along each axis

    /// It only holds directions still.
    [[nodiscard]] bool isPlain() const { return displacement == Vec3{} && !normal && !stiffness; }

    bool operator==(const Support&) const = default;
};

using Supports = std::vector<Support>;

/// The used nodes that `support` holds.
NodeList nodesOf(const Truss& truss, const Support& support);

/// The fixed directions of every node.
std::vector<Directions> fixedDirections(const Truss& truss, const Supports& supports);

/// `supports`, with `nodes` also held in `directions`.
Supports withFixed(const Truss& truss, Supports supports, const NodeList& nodes, Directions directions);

/// The entry of the same kind as `like` (a displacement, a roller or springs) that holds `node`; or null.
const Support* supportLike(const Truss& truss, const Supports& supports, const Support& like, int node);

/// `supports` with `entry` in place of any of its kind on its nodes. A roller or a spring also takes the
/// place of fixed directions, which would leave it nothing to do.
Supports withSupport(const Truss& truss, const Supports& supports, const Support& entry);

/// `supports`, with `nodes` no longer held in `directions`. A roller goes if it holds a part of one.
Supports withFreed(const Truss& truss, const Supports& supports, const NodeList& nodes,
                   Directions directions);

}  // namespace sway
