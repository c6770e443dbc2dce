#include "core/elements/member_results.h"

#include "core/base/parallel.h"

namespace sway {

MemberForces MemberResults::forcesOf(int member) const {
    MemberForces forces;
    elements_->visitOne(member, [&](const auto& element) {
        forces = element.forces(strainedMotion(), spanLoads_, elements_->lawOf(member, law_));
    });
    return forces;
}

std::vector<MemberForces> MemberResults::forcesOfAll() const {
    std::vector<MemberForces> all(elements_->size());
    parallelFor(elements_->size(), 500.0 * elements_->size(), [&](Chunk members) {
        for (auto member = members.first; member < members.end(); ++member) {
            all[member] = forcesOf(static_cast<int>(member));
        }
    });
    return all;
}

std::vector<BeamStation> MemberResults::stationsOf(int member, int intervals) const {
    std::vector<BeamStation> stations;
    elements_->visitOne(member, [&](const auto& element) {
        const OwnLaw law = elements_->lawOf(member, law_);
        stations = element.stations(elements_->motionIn(displacements_), spanLoads_, intervals, law);
        if (strained_.size() > 0) {
            const std::vector<BeamStation> strained =
                element.stations(strainedMotion(), spanLoads_, intervals, law);
            for (std::size_t station = 0; station < stations.size(); ++station) {
                stations[station].forces = strained[station].forces;
            }
        }
    });
    return stations;
}

EndAction MemberResults::actionOfEnd(int member, int end) const {
    EndAction action;
    elements_->visitOne(member, [&](const auto& element) {
        action = element.actionOfEnd(strainedMotion(), spanLoads_, end, elements_->lawOf(member, law_));
    });
    return action;
}

}  // namespace sway
