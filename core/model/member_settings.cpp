#include "core/model/member_settings.h"

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/model/node_sets.h"

namespace sway {
namespace {

/// Equal settings have equal keys, and different ones seldom do.
std::vector<double> sortingKeyOf(const MemberSettings& settings) {
    std::vector<double> key{settings.youngsModulus.value_or(0), settings.density.value_or(0),
                            settings.prestress.value_or(0), settings.strength.value_or(0)};
    const Section section = settings.section.value_or(Section{});
    for (const SectionKey& number : sectionKeys()) {
        key.push_back((section.*number.value).value_or(0));
    }
    const Offsets offsets = settings.offsets.value_or(Offsets{});
    for (const Vec3& vector : {settings.orientation.value_or(Vec3{}), offsets[0], offsets[1]}) {
        key.insert(key.end(), vector.coordinates.begin(), vector.coordinates.end());
    }
    return key;
}

}  // namespace

std::string motionWords(Motions motions) {
    std::vector<std::string> words(1);
    for (int axis = 0; axis < 3; ++axis) {
        const std::string letter(1, static_cast<char>('x' + axis));
        words.front() += motions[axis] ? letter : "";
        if (motions[3 + axis]) {
            words.push_back("r" + letter);
        }
    }
    std::erase(words, "");
    return joined(words, " ");
}

std::vector<int> BarSet::in(const Truss& truss) const {
    return numbers ? sortedUnique(truss.barNumbers().findAll(*numbers, truss.barCount()))
                   : allIndices(truss.barCount());
}

void BarSet::keepThoseOf(const Truss& truss, const Truss& other) {
    if (numbers) {
        std::erase_if(*numbers, [&](std::int64_t number) {
            return !truss.barNumbers().find(number, truss.barCount()) &&
                   !other.barNumbers().find(number, other.barCount());
        });
    }
}

void MemberSettings::overrule(const MemberSettings& later) {
    forEachKey([&](auto key) {
        if (later.*key) {
            this->*key = later.*key;
        }
    });
}

MemberGroups groupedSettings(const Truss& truss, const std::vector<MemberSettings>& ofEachBar) {
    std::vector<std::vector<int>> barsOfGroups;
    std::map<std::vector<double>, std::vector<std::size_t>> candidates;
    for (int bar = 0; bar < std::ssize(ofEachBar); ++bar) {
        if (ofEachBar[bar] == MemberSettings{}) {
            continue;
        }
        std::vector<std::size_t>& alike = candidates[sortingKeyOf(ofEachBar[bar])];
        const auto same = std::ranges::find_if(alike, [&](std::size_t group) {
            return ofEachBar[barsOfGroups[group].front()] == ofEachBar[bar];
        });
        if (same == alike.end()) {
            alike.push_back(barsOfGroups.size());
            barsOfGroups.push_back({bar});
        } else {
            barsOfGroups[*same].push_back(bar);
        }
    }
    return transformed(barsOfGroups, [&](const std::vector<int>& bars) {
        return MemberGroup{BarSet::of(truss, bars), ofEachBar[bars.front()]};
    });
}

MemberGroups withGroup(MemberGroups groups, const MemberGroup& added, const Truss& truss) {
    const std::vector<int> bars = added.bars.in(truss);
    for (MemberGroup& group : groups) {
        if (!added.bars.numbers ||
            (group.bars.numbers && std::ranges::includes(bars, group.bars.in(truss)))) {
            MemberSettings::forEachKey([&](auto key) {
                if (added.settings.*key) {
                    (group.settings.*key).reset();
                }
            });
        }
    }
    std::erase_if(groups, [](const MemberGroup& group) { return group.settings == MemberSettings{}; });
    if (!groups.empty() && groups.back().bars == added.bars) {
        groups.back().settings.overrule(added.settings);
    } else {
        groups.push_back(added);
    }
    return groups;
}

}  // namespace sway
