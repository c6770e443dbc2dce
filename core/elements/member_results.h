#pragma once

#include <utility>
#include <vector>

#include "core/elements/elements.h"

namespace sway {

/// Gives what each member carries and how it bends, in one state of a structure. A bar stays straight, and
/// has only its axial force. The elements must outlive it.
class MemberResults {
public:
    MemberResults(const Elements& elements, Vector displacements, SpanLoads spanLoads = {},
                  MemberLaw law = {})
        : elements_(&elements),
          displacements_(std::move(displacements)),
          spanLoads_(std::move(spanLoads)),
          law_(std::move(law)) {}

    /// The forces become those of another displacement, and the curves stay. See NonlinearState::nearestStep.
    void takeForcesFrom(Vector displacements) { strained_ = std::move(displacements); }

    [[nodiscard]] const Elements& elements() const { return *elements_; }

    [[nodiscard]] MemberForces forcesOf(int member) const;
    /// The same for every member, on all cores.
    [[nodiscard]] std::vector<MemberForces> forcesOfAll() const;

    /// The ends of so many intervals along the member, which are equal but around a point force. A beam's
    /// lie between the ends of its offsets.
    [[nodiscard]] std::vector<BeamStation> stationsOf(int member, int intervals) const;

    [[nodiscard]] EndAction actionOfEnd(int member, int end) const;

private:
    [[nodiscard]] auto strainedMotion() const {
        return elements_->motionIn(strained_.size() > 0 ? strained_ : displacements_);
    }

    const Elements* elements_;
    Vector displacements_;
    SpanLoads spanLoads_;
    MemberLaw law_;
    Vector strained_;
};

}  // namespace sway
