#include "core/model/geometry.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/model/beams.h"
#include "core/model/defaults.h"

namespace sway {

namespace {

bool namesTraits(const Material& material) {
    return material.element == ElementKind::Cable ||
           std::ranges::any_of(material.members, [](const MemberGroup& group) {
               const MemberSettings& settings = group.settings;
               return settings.element == ElementKind::Cable || settings.prestress || settings.strength;
           });
}

}  // namespace

std::vector<MemberTraits> traitsOf(const Scene& scene) {
    if (!scene.model || (!namesTraits(scene.material) && !namesTraits(scene.model->material))) {
        return {};
    }
    std::vector<MemberTraits> traits = transformed(
        elementKindsOf(scene), [](ElementKind kind) { return MemberTraits{kind == ElementKind::Cable}; });
    for (const auto& [bars, settings] : givenMaterial(scene).members) {
        for (const int bar :
             settings.prestress || settings.strength ? bars.in(scene.truss()) : std::vector<int>{}) {
            traits[bar].prestress = settings.prestress.value_or(traits[bar].prestress);
            traits[bar].strength =
                settings.strength == 0 ? HUGE_VAL : settings.strength.value_or(traits[bar].strength);
        }
    }
    return std::ranges::count(traits, MemberTraits{}) == std::ssize(traits) ? std::vector<MemberTraits>{}
                                                                            : traits;
}

Geometry geometryOf(const Scene& scene) {
    if (scene.geometry) {
        return *scene.geometry;
    }
    return traitsOf(scene).empty() ? Geometry::Linear : Geometry::Nonlinear;
}

Warnings explainIgnoredTraits(const Scene& scene) {
    const std::vector<MemberTraits> traits = traitsOf(scene);
    std::vector<std::string> faults;
    if (std::ranges::any_of(traits, &MemberTraits::isCable)) {
        faults.emplace_back("cables can push like bars");
    }
    if (std::ranges::any_of(traits, [](const MemberTraits& own) { return std::isfinite(own.strength); })) {
        faults.emplace_back("no member breaks");
    }
    if (faults.empty() || isNonlinear(scene)) {
        return {};
    }
    return {formatted("The geometry is {}, so {}. Nonlinear geometry has that right.",
                      nameOf(geometryOf(scene)), joined(faults, ", and "))};
}

}  // namespace sway
