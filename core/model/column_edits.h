#pragma once

#include <map>

#include "core/model/scene.h"

// Reads and edits a model as a table does: one property of many nodes or members at once. Every value is a
// number in the scene's units, or NaN where it does not apply. From and To are the numbers of nodes, and
// Element is an ElementKind. Fix and Hinges have the codes below.

namespace sway {

/// The code of a support has the bits of the Motions that it fixes, and these.
enum SupportBit : std::uint8_t { OnSprings = 6, OnIncline, Settling };
/// Bit 0 is a hinge at a beam's start, and bit 1 one at its end. Any other releases have this code.
constexpr int otherReleases = 4;

/// A node has Id, its coordinates, Fix, Mass, and the sums of the forces and moments that are put on it.
std::vector<double> columnOfNodes(const Scene& scene, Column column);
/// A member has Id, From, To, Element, Area and Modulus, and a beam also Iy, Iz, J and Hinges.
std::vector<double> columnOfMembers(const Scene& scene, Column column);

struct ColumnEdits {
    std::vector<std::int64_t> added;  ///< These ascending numbers follow the last, and are given to new rows.
    std::map<Column, std::map<int, double>> values;  ///< For a column, they are the new values by index.
};

/// A value that is the same as before changes nothing. These may throw InputError.
Scene withNodeColumns(Scene scene, const ColumnEdits& edits);
Scene withMemberColumns(Scene scene, const ColumnEdits& edits);

}  // namespace sway
