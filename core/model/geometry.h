#pragma once

#include <cmath>
#include <vector>

#include "core/model/scene.h"

namespace sway {

/// What makes a member more than a linear spring.
struct MemberTraits {
    bool isCable = false;
    double prestress = 0;
    double strength = HUGE_VAL;

    bool operator==(const MemberTraits&) const = default;
};

/// There is one for each member, or none if no member is a cable or has a prestress or a strength.
std::vector<MemberTraits> traitsOf(const Scene& scene);

/// The scene's own, or else nonlinear if any member has traits, and otherwise linear.
Geometry geometryOf(const Scene& scene);

inline bool isNonlinear(const Scene& scene) {
    return geometryOf(scene) == Geometry::Nonlinear;
}

/// Says what the scene's geometry leaves out of its members' traits.
Warnings explainIgnoredTraits(const Scene& scene);

}  // namespace sway
