#include "core/model/linkage_state.h"

#include <cmath>

namespace sway {

LinkageState blend(const LinkageState& from, LinkageState to, double part) {
    for (std::size_t index = 0; index < to.bodies.size(); ++index) {
        const BodyState& before = from.bodies[index];
        BodyState& body = to.bodies[index];
        for (const auto member : {&BodyState::displacement, &BodyState::velocity, &BodyState::spin}) {
            body.*member = before.*member + part * (body.*member - before.*member);
        }
        body.rotation = blend(before.rotation, body.rotation, part);
    }
    for (const auto energy :
         {&LinkageState::kinetic, &LinkageState::elastic, &LinkageState::work, &LinkageState::dissipated}) {
        to.*energy = std::lerp(from.*energy, to.*energy, part);
    }
    return to;
}

}  // namespace sway
