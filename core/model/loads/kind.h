#pragma once

#include <functional>
#include <limits>
#include <variant>

#include "core/base/text.h"
#include "core/model/member.h"
#include "core/model/member_settings.h"
#include "core/model/table.h"
#include "core/model/units.h"

namespace sway {

// A kind of load is a struct in this folder, with its defaults in SI, and with
//
//     name, label                 in scenes, and in the window's menu
//     keys()                      from which it is read, checked, saved, explained, edited and renumbered
//     summary(truss, withUnit)    its line in the list of loads
//
// and with one of
//
//     forEachForce(truss, visit)  calls visit(node, force) for its forces on nodes; forEachMoment may join it
//     barForces(units)            a function from a Member to the whole force on it, spread evenly along it;
//                                 it is asked of all members, or of those in a key `bars`
//     accelerationIn(truss)       which acts on the bodies too
//
// The moving load has none of these, since its forces change their places: see core/assembly/crossing.h.
//
// A kind with a `direction` is a wind: it has the window's wind controls and feels their gusts. A kind whose
// strength has a slider has normalise(), which sets that strength to 1 and returns the factor taken out, so
// that moving the slider only rescales what was computed.

/// A moment about the world's axes. A plane model has only the one about z.
struct MomentKey {
    Vec3* value;
};

/// Whether a load comes again, and after how many seconds; see MovingLoad::repeat.
struct RepeatKey {
    std::optional<double>* value;
};

struct LoadKey {
    static constexpr double aboveZero = std::numeric_limits<double>::min();

    /// A node, a path, members, a vector and a table of forces must be given, but a moment may stand in for a
    /// vector. A number has its default, unless it is required.
    using Value = std::variant<double*, std::optional<double>*, std::int64_t*, int*, Vec3*, Shared<Table>*,
                               BarSet*, MomentKey, NodeList*, std::vector<double>*, RepeatKey>;

    const char* name;
    Value value;  ///< An int is a node, and a NodeList a path.
    const char* label;
    const char* help;
    std::optional<Quantity> quantity;
    double least = std::numeric_limits<double>::lowest();
    double most = std::numeric_limits<double>::max();
    bool isRequired = false;
};

using LoadKeys = std::vector<LoadKey>;
using WithUnit = std::function<std::string(double, Quantity)>;

/// The members on which a kind with barForces() acts.
std::vector<int> barsUnder(const auto& kind, const Truss& truss) {
    if constexpr (requires { kind.bars; }) {
        return kind.bars.in(truss);
    } else {
        return allIndices(truss.barCount());
    }
}

/// Every kind of wind has this key.
inline LoadKey directionKey(double& degrees) {
    return {"direction", &degrees, "Toward (°)", "where it blows to, in degrees from +x toward +y"};
}

}  // namespace sway
