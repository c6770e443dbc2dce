#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "core/model/section.h"
#include "core/model/truss.h"

namespace sway {

enum class ElementKind : std::uint8_t { PinnedBar, Beam, Cable };

inline const std::vector<std::string>& enumNames(ElementKind /*any*/) {
    static const std::vector<std::string> names{"bar", "beam", "cable"};
    return names;
}

/// Some of the six motions x, y, z, rx, ry and rz, which are bits 0 to 5.
using Motions = std::bitset<6>;

/// A hinge is a ball joint: it releases all three rotations.
inline constexpr Motions hinge{0b111000};

/// The motions that a model of this dimension has.
inline Motions allMotions(int dimension) {
    return {dimension == 3 ? 0b111111U : 0b100011U};
}

/// Returns words such as "xy rz".
std::string motionWords(Motions motions);

/// What a beam's start and end do not pass on to their nodes, in the member's axes.
using Releases = std::array<Motions, 2>;

/// Rigid arms from a beam's two nodes to its start and its end, along the world's axes.
using Offsets = std::array<Vec3, 2>;

/// Some members, or all. It holds their numbers, which edits keep, and ignores those that are gone.
struct BarSet {
    std::optional<std::vector<std::int64_t>> numbers;  ///< If it is unset, the set is all of them.

    static BarSet of(const Truss& truss, const std::vector<int>& bars) {
        return {truss.barNumbers().of(bars)};
    }

    /// The indices, ascending and without repeats.
    [[nodiscard]] std::vector<int> in(const Truss& truss) const;
    /// Forgets the numbers that neither truss has.
    void keepThoseOf(const Truss& truss, const Truss& other);

    bool operator==(const BarSet&) const = default;
};

/// What may be set for single members. Whatever is unset stays as it was.
struct MemberSettings {
    std::optional<ElementKind> element;
    std::optional<Section> section;
    std::optional<double> youngsModulus;
    std::optional<double> shearModulus;
    std::optional<double> density;
    std::optional<double> width;
    std::optional<Vec3> orientation;  ///< A vector in the member's x–y plane, on the side of +y.
    std::optional<Releases> releases;
    std::optional<Offsets> offsets;
    std::optional<double> prestress;  ///< The axial force at the drawn length.
    std::optional<double> strength;   ///< It breaks at an axial force of this size; at 0 it never does.

    /// Calls `visit` with a pointer to each of the members above.
    static void forEachKey(const auto& visit) {
        std::apply(
            [&](auto... keys) { (visit(keys), ...); },
            std::tuple{&MemberSettings::element, &MemberSettings::section, &MemberSettings::youngsModulus,
                       &MemberSettings::shearModulus, &MemberSettings::density, &MemberSettings::width,
                       &MemberSettings::orientation, &MemberSettings::releases, &MemberSettings::offsets,
                       &MemberSettings::prestress, &MemberSettings::strength});
    }

    /// Takes whatever `later` sets.
    void overrule(const MemberSettings& later);

    bool operator==(const MemberSettings&) const = default;
};

struct MemberGroup {
    BarSet bars;
    MemberSettings settings;

    bool operator==(const MemberGroup&) const = default;
};

/// A later group overrules an earlier one.
using MemberGroups = std::vector<MemberGroup>;

/// Gathers the settings of each bar into one group for each different setting.
MemberGroups groupedSettings(const Truss& truss, const std::vector<MemberSettings>& ofEachBar);

/// Appends `added`, and takes out of the earlier groups what it overrules entirely.
MemberGroups withGroup(MemberGroups groups, const MemberGroup& added, const Truss& truss);

}  // namespace sway
