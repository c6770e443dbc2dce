#pragma once

#include <utility>
#include <vector>

#include "core/elements/elements.h"

namespace sway {

/// Gives what each member carries and how it bends, in one state of a structure. A bar stays straight, and
/// has only its axial force. The elements must outlive it.
class MemberResults {
public:
    MemberResults(const Elements& elements, Vector displacements, SpanLoads spanLoads = {})
        : elements_(&elements), displacements_(std::move(displacements)), spanLoads_(std::move(spanLoads)) {}

    [[nodiscard]] const Elements& elements() const { return *elements_; }

    [[nodiscard]] MemberForces forcesOf(int member) const;
    /// The same for every member, on all cores.
    [[nodiscard]] std::vector<MemberForces> forcesOfAll() const;

    /// The ends of so many intervals along the member, which are equal but around a point force. A beam's
    /// lie between the ends of its offsets.
    [[nodiscard]] std::vector<BeamStation> stationsOf(int member, int intervals) const;

private:
    const Elements* elements_;
    Vector displacements_;
    SpanLoads spanLoads_;
};

}  // namespace sway
