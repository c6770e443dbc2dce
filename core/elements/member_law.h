#pragma once

#include <memory>
#include <vector>

#include "core/linalg/matrix.h"

namespace sway {

/// The members that have broken. A bar is gone, and a beam has lost its middle segment.
struct Breaks {
    struct Entry {
        int member = 0;
        double time = 0;  ///< In statics it is the factor on the loads.
    };

    std::vector<Entry> entries;  ///< They are in the order of their times.
    std::vector<bool> isBroken;  ///< There is one for each member.
};

/// It is null while nothing has broken.
using SharedBreaks = std::shared_ptr<const Breaks>;

inline bool isBroken(const SharedBreaks& breaks, int member) {
    return breaks && breaks->isBroken[member];
}

inline SharedBreaks withBreak(const SharedBreaks& before, int memberCount, const Breaks::Entry& entry) {
    if (isBroken(before, entry.member)) {
        return before;
    }
    Breaks after = before ? *before : Breaks{.isBroken = std::vector<bool>(memberCount)};
    after.entries.push_back(entry);
    after.isBroken[entry.member] = true;
    return std::make_shared<Breaks>(std::move(after));
}

/// Says how the members' forces follow from a displacement. By default they are in proportion to it, as suits
/// a mode shape, or the difference of two displacements.
struct MemberLaw {
    double prestress = 0;  ///< The factor on the members' prestress.
    bool isLarge = false;  ///< Lengths and directions are the deformed ones, and cables only pull.
    /// The axial force in each piece that gives it a geometric stiffness, or null.
    std::shared_ptr<const Vector> stiffening;
    SharedBreaks breaks;

    [[nodiscard]] bool isProportional() const { return prestress == 0 && !isLarge; }
};

/// The same for one member.
struct OwnLaw {
    double prestress = 0;  ///< The axial force at the drawn length.
    bool isLarge = false;
    bool onlyPulls = false;
    bool isBroken = false;
    const Vector* stiffening = nullptr;
    int dimension = 3;
};

/// How much longer `span` gets when its ends move apart by `apart`. This form loses no digits to the length.
inline double elongationOf(const Vec3& span, double length, const Vec3& apart) {
    const double growth = dot(2 * span + apart, apart);  // of the squared length
    return growth / (length + norm(span + apart));
}

/// What one end of a member does to its node, along the world's axes.
struct EndAction {
    Vec3 force;
    Vec3 moment;
    Vec3 away;  ///< The unit vector along the member, away from the node.
};

}  // namespace sway
