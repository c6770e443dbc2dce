#include "core/model/member_edits.h"

#include <algorithm>
#include <iterator>

#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/model/node_sets.h"

namespace sway {
namespace {

/// What `valueOf` gives for every one of `bars`, or nothing if they differ.
auto sharedBy(const std::vector<int>& bars, const auto& valueOf) {
    const auto first = valueOf(bars.front());
    return std::ranges::all_of(bars, [&](int bar) { return valueOf(bar) == first; }) ? first : std::nullopt;
}

/// A function from a bar to what the last of the groups gives it for `key`. The groups must outlive it.
template <class Value>
auto givenBy(const MemberGroups& groups, const Truss& truss, std::optional<Value> MemberSettings::* key) {
    std::vector<const MemberSettings*> last;
    for (const MemberGroup& group : groups) {
        if (group.settings.*key) {
            last.resize(truss.barCount());
            std::ranges::for_each(group.bars.in(truss), [&](int bar) { last[bar] = &group.settings; });
        }
    }
    return [last = std::move(last), key](int bar) {
        return last.empty() || last[bar] == nullptr ? std::nullopt : last[bar]->*key;
    };
}

void dropEmptyGroups(MemberGroups& groups) {
    std::erase_if(groups, [](const MemberGroup& group) { return group.settings == MemberSettings{}; });
}

void clearInGroups(MemberGroups& groups, auto key) {
    for (MemberGroup& group : groups) {
        (group.settings.*key).reset();
    }
    dropEmptyGroups(groups);
}

Scene withBeamsChecked(Scene scene) {
    (void)beamsOf(scene);
    return scene;
}

}  // namespace

MemberSettings commonSettings(const Scene& scene, const std::vector<int>& bars) {
    MemberSettings common;
    if (bars.empty()) {
        return common;
    }
    const Truss& truss = scene.truss();
    const Material given = givenMaterial(scene);
    const auto ownValues = [&](auto key) { return givenBy(given.members, truss, key); };
    const std::vector<ElementKind> kinds = elementKindsOf(scene);
    const MaterialInUse material = materialOf(scene);

    common.element = sharedBy(bars, [&](int bar) { return std::optional(kinds[bar]); });
    common.section = sharedBy(bars, [&, own = ownValues(&MemberSettings::section)](int bar) {
        const std::optional<Section> section = own(bar) ? own(bar) : given.section;
        return section || kinds[bar] != ElementKind::Beam ? section
                                                          : tubeOfArea(valueFor(material.area, bar));
    });
    common.youngsModulus =
        sharedBy(bars, [&](int bar) { return std::optional(valueFor(material.youngsModulus, bar)); });
    common.shearModulus = sharedBy(bars, [&, own = ownValues(&MemberSettings::shearModulus)](int bar) {
        return own(bar) || !given.shearModulus ? own(bar) : valueFor(*given.shearModulus, bar);
    });
    common.releases = sharedBy(bars, [&, own = ownValues(&MemberSettings::releases)](int bar) {
        const Releases ends = own(bar).value_or(Releases{});
        const Motions possible = allMotions(truss.dimension());
        return std::optional(Releases{ends[0] & possible, ends[1] & possible});
    });
    common.orientation = sharedBy(bars, ownValues(&MemberSettings::orientation));
    for (const auto key : {&MemberSettings::prestress, &MemberSettings::strength}) {
        common.*key =
            sharedBy(bars, [own = ownValues(key)](int bar) { return std::optional(own(bar).value_or(0)); });
    }
    return common;
}

std::vector<MemberSettings> settingsOfEach(const Scene& scene) {
    std::vector<MemberSettings> settings(scene.truss().barCount());
    for (const MemberGroup& group : scene.material.members) {
        for (const int bar : group.bars.in(scene.truss())) {
            settings[bar].overrule(group.settings);
        }
    }
    return settings;
}

MemberSettings settingsOfStretch(MemberSettings whole, const std::array<double, 2>& stretch) {
    const Offsets arms = whole.offsets.value_or(Offsets{});
    for (const int end : {0, 1}) {
        const double part = stretch.at(end);
        if (whole.releases && part != end) {
            whole.releases->at(end).reset();
        }
        if (whole.offsets) {
            whole.offsets->at(end) = (1 - part) * arms[0] + part * arms[1];
        }
    }
    return whole;
}

Scene withSettingsForAll(Scene scene, const MemberSettings& settings) {
    if (const std::optional<std::string> fault =
            settings.section ? faultOf(*settings.section) : std::nullopt) {
        throw InputError(*fault);
    }
    Material& material = scene.material;
    const auto take = [&]<class Value>(std::optional<Value>& ofAll, auto key) {
        if (const auto& value = settings.*key) {
            ofAll = Value{*value};
            clearInGroups(material.members, key);
        }
    };
    take(material.element, &MemberSettings::element);
    take(material.section, &MemberSettings::section);
    take(material.youngsModulus, &MemberSettings::youngsModulus);
    take(material.shearModulus, &MemberSettings::shearModulus);
    take(material.density, &MemberSettings::density);
    if (settings.element == ElementKind::Beam && material.stiffness == StiffnessSource::File) {
        material.stiffness.reset();  // A stored matrix is a truss's.
    }
    return withBeamsChecked(std::move(scene));
}

Scene withValuesForAll(Scene scene, std::optional<PerBar> Material::* property,
                       const std::optional<PerBar>& values) {
    Material& material = scene.material;
    material.*property = values;
    for (const auto& [ofAll, ofGroup] : {std::pair(&Material::youngsModulus, &MemberSettings::youngsModulus),
                                         std::pair(&Material::shearModulus, &MemberSettings::shearModulus),
                                         std::pair(&Material::density, &MemberSettings::density),
                                         std::pair(&Material::width, &MemberSettings::width)}) {
        if (property == ofAll) {
            clearInGroups(material.members, ofGroup);
        }
    }
    if (property == &Material::area && values && values->size() == 1) {
        const auto scale = [&](std::optional<Section>& section) {
            section = section ? std::optional(withArea(*section, values->front())) : std::nullopt;
        };
        scale(material.section);
        for (MemberGroup& group : material.members) {
            scale(group.settings.section);
        }
    }
    return withBeamsChecked(std::move(scene));
}

Scene withoutSections(Scene scene) {
    scene.material.section.reset();
    clearInGroups(scene.material.members, &MemberSettings::section);
    return withBeamsChecked(std::move(scene));
}

Material withoutSubstance(const Material& material) {
    MemberGroups groups = material.members;
    for (MemberGroup& group : groups) {
        const MemberSettings& all = group.settings;
        group.settings = {.element = all.element,
                          .orientation = all.orientation,
                          .releases = all.releases,
                          .offsets = all.offsets};
    }
    dropEmptyGroups(groups);
    return {.pointMasses = material.pointMasses,
            .element = material.element,
            .divisions = material.divisions,
            .members = groups};
}

Scene withoutOrientation(Scene scene, const std::vector<int>& bars) {
    const Truss& truss = scene.truss();
    const std::vector<int> chosen = sortedUnique(bars);
    MemberGroups groups;
    for (MemberGroup& group : scene.material.members) {
        const std::vector<int> all = group.settings.orientation ? group.bars.in(truss) : std::vector<int>{};
        std::vector<int> others;
        std::ranges::set_difference(all, chosen, std::back_inserter(others));
        if (others.size() < all.size()) {
            if (!others.empty()) {
                groups.push_back({BarSet::of(truss, others), {.orientation = group.settings.orientation}});
            }
            group.settings.orientation.reset();
        }
        groups.push_back(group);
    }
    dropEmptyGroups(groups);
    scene.material.members = std::move(groups);
    return scene;
}

Scene withSectionsTurned(const Scene& scene, const std::vector<int>& bars) {
    const std::vector<int> chosen = sortedUnique(bars);
    std::vector<MemberSettings> settings(scene.truss().barCount());
    for (const Beam& beam : beamsOf(scene)) {
        if (std::ranges::binary_search(chosen, beam.index)) {
            settings[beam.index].orientation = beam.axes[2] + Vec3{};  // The sum has no −0 to show.
        }
    }
    Scene turned = withoutOrientation(scene, chosen);
    std::ranges::move(groupedSettings(scene.truss(), settings), std::back_inserter(turned.material.members));
    return turned;
}

}  // namespace sway
