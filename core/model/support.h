#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include "core/model/truss.h"

namespace sway {

/// Bit k stands for axis k.
using Directions = std::bitset<3>;

inline Directions allDirections(int dimension) {
    return {(1U << dimension) - 1};
}

/// "xz".
std::string directionLetters(Directions directions);

/// Holds some nodes still in some directions. Entries on one node add up.
struct Support {
    enum class Set : std::uint8_t { Listed, Base, All };

    Set set = Set::Listed;
    NodeList nodes;  ///< for Set::Listed
    Directions fixed;

    bool operator==(const Support&) const = default;
};

using Supports = std::vector<Support>;

/// The used nodes that `support` holds.
NodeList nodesOf(const Truss& truss, const Support& support);

/// The fixed directions of every node.
std::vector<Directions> fixedDirections(const Truss& truss, const Supports& supports);

/// `supports`, with `nodes` also held in `directions`.
Supports withFixed(const Truss& truss, Supports supports, const NodeList& nodes, Directions directions);

/// `supports`, with `nodes` no longer held in `directions`.
Supports withFreed(const Truss& truss, const Supports& supports, const NodeList& nodes,
                   Directions directions);

}  // namespace sway
