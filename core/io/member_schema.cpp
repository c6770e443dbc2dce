// The keys of a scene that make members into beams or cables, and describe them.

#include "core/base/text.h"
#include "core/io/schema_parts.h"

namespace sway {
namespace {

using namespace codec;  // NOLINT(google-build-using-namespace)

/// [along y, along z], or one number for both.
struct ShearAreas {
    [[nodiscard]] static std::array<double, 2> read(const JsonPlace& place) {
        if (place.value->is_number()) {
            return {nonNegative.read(place), nonNegative.read(place)};
        }
        place.expect(place.isListOf(2), "2 numbers, [along y, along z]");
        return {nonNegative.read(place.item(0)), nonNegative.read(place.item(1))};
    }
    [[nodiscard]] static Json write(const std::array<double, 2>& areas) {
        return {Number::write(areas[0]), Number::write(areas[1])};
    }
};

/// `owner` names the members that get the section, for an error.
Object<Section> sectionCodec(const std::string& owner, const std::string& help) {
    return {[owner, help](Fields& fields, Section& section) {
        fields.rareField("shape", section.shape, Section::Shape::General,
                         Choice<Section::Shape>{enumNames(Section::Shape{})},
                         help.empty() ? "Its depth lies along the member's y" : help);
        for (const SectionKey& key : sectionKeys()) {
            fields.field(key.name, section.*key.value, anyNumber, help.empty() ? key.help : help);
        }
        fields.field("shear_areas", section.shearAreas, ShearAreas{},
                     help.empty() ? "[along y, along z]; by default there is no shear deformation" : help);
        fields.checkSound("", [&] {
            const std::optional<std::string> fault = faultOf(section);
            return fault ? std::optional(formatted("for {}, {}", owner, *fault)) : std::nullopt;
        });
    }};
}

/// A ball joint at the start, at the end, or at both.
enum class Hinges : std::uint8_t { None, Start, End, Both };

Releases releasesOf(Hinges hinges) {
    const auto at = [&](Hinges end) { return hinges == end || hinges == Hinges::Both ? hinge : Motions{}; };
    return {at(Hinges::Start), at(Hinges::End)};
}

void describeReleases(Fields& fields, std::optional<Releases>& releases) {
    std::optional<Hinges> hinges;
    for (const Hinges kind : {Hinges::None, Hinges::Start, Hinges::End, Hinges::Both}) {
        hinges = releases == releasesOf(kind) ? kind : hinges;
    }
    std::optional<Releases> finer = hinges ? std::nullopt : releases;
    fields.field("hinges", hinges, Choice<Hinges>{{"none", "start", "end", "both"}}, "A ball joint there");
    fields.field("releases", finer, Object<Releases>{[](Fields& entry, Releases& ends) {
                     entry.rareField("start", ends[0], {}, MotionWords{3, true},
                                     R"(Words such as "ry rz" or "x", in the member's axes)");
                     entry.rareField("end", ends[1], {}, MotionWords{3, true}, "The same at its end");
                 }},
                 "What its ends do not pass on");
    if (hinges || finer) {
        const Releases ofHinges = releasesOf(hinges.value_or(Hinges::None));
        const Releases more = finer.value_or(Releases{});
        releases = {ofHinges[0] | more[0], ofHinges[1] | more[1]};
    }
}

std::string nameOfMembers(const BarSet& bars) {
    if (!bars.numbers) {
        return "all members";
    }
    const auto numbers =
        transformed(*bars.numbers, [](std::int64_t number) { return std::to_string(number); });
    return (numbers.size() == 1 ? "member " : "members ") + joinedBriefly(numbers, 4);
}

void describeGroup(Fields& fields, MemberGroup& group, int dimension) {
    MemberSettings& settings = group.settings;
    fields.requiredField("bars", group.bars, BarNumbers{}, "Their numbers, or \"all\"");
    fields.field("element", settings.element, Choice<ElementKind>{enumNames(ElementKind{})}, "Their kind");
    fields.field("section", settings.section, sectionCodec(nameOfMembers(group.bars), "As in model.section"),
                 "Their cross-section");
    fields.field("youngs_modulus", settings.youngsModulus, positive, "Of each");
    fields.field("shear_modulus", settings.shearModulus, positive, "Of each");
    fields.field("density", settings.density, nonNegative, "Of each");
    fields.field("width", settings.width, nonNegative, "Facing the wind");
    const bool hasThree = fields.has("orientation") && fields.placeOf("orientation").isListOf(3);
    fields.field("orientation", settings.orientation, Point{hasThree ? 3 : dimension},
                 "A vector in the member's x-y plane; by default up, or x in a column");
    describeReleases(fields, settings.releases);
    fields.field("offsets", settings.offsets, Object<Offsets>{[&](Fields& entry, Offsets& arms) {
                     entry.rareField("start", arms[0], {}, Point{dimension}, "A vector from its first node");
                     entry.rareField("end", arms[1], {}, Point{dimension}, "A vector from its second node");
                 }},
                 "Rigid arms from the nodes to the beam's ends");
    fields.field("prestress", settings.prestress, anyNumber,
                 "The axial force at the drawn length; tension is positive");
    fields.field("strength", settings.strength, nonNegative,
                 "The size of axial force at which it breaks; 0 for never");
}

}  // namespace

void describeMembers(Fields& fields, Material& material, int dimension) {
    fields.field("element", material.element, Choice<ElementKind>{enumNames(ElementKind{})},
                 "Pin-jointed bars, by default; rigid-jointed beams; or cables, which only pull");
    fields.field("section", material.section, sectionCodec("all members", ""),
                 "Of every member; by default a beam is a tube of its area");
    fields.field("divisions", material.divisions, Whole<int>{1, 200},
                 "The finite elements in each beam; by default as many as it needs");
    fields.rareField("members", material.members, {},
                     ListOf{Object<MemberGroup>{
                         [&](Fields& entry, MemberGroup& group) { describeGroup(entry, group, dimension); }}},
                     "Settings for some members; a later entry overrules an earlier");
}

}  // namespace sway
