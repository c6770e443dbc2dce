#include "core/io/tables/member_cells.h"

#include <algorithm>

#include "core/io/lexicon.h"
#include "core/io/messages.h"
#include "core/io/number_text.h"

namespace sway {
namespace {

using enum Column;

std::optional<double> givenIn(const MemberCells& cells, Column column) {
    const double value = cells.number(column);
    return value != 0 ? std::optional(requirePositive(value, nameOf(column))) : std::nullopt;
}

/// With no name, a shape is known by the dimensions that it has.
Section::Shape shapeOf(const MemberCells& cells, const Section& given) {
    using Form = Section::Shape;
    const std::string word = cells.word(Shape);
    const std::optional<Form> named = shapeNamed(word);
    // The constants from a table of rolled sections include the fillets.
    if (given.area && given.iz) {
        return Form::General;
    }
    if (named) {
        return *named;
    }
    if (!word.empty()) {
        refuse("the shape {} is not known; write one of {}, or give the area and the inertia.",
               inQuotes(word), joined(enumNames(Form{})));
    }
    if (given.diameter && !given.iz) {
        return given.thickness ? Form::Tube : Form::Rod;
    }
    if (!given.width || !given.depth || given.iz) {
        return Form::General;
    }
    return given.flange ? Form::I : (given.thickness ? Form::Box : Form::Rectangle);
}

/// Returns nothing for a member that has no more than an area.
std::optional<Section> sectionIn(const MemberCells& cells) {
    Section given{.area = givenIn(cells, Area),
                  .iy = givenIn(cells, Iy),
                  .iz = givenIn(cells, Iz),
                  .j = givenIn(cells, J),
                  .diameter = givenIn(cells, Diameter),
                  .width = givenIn(cells, Width),
                  .depth = givenIn(cells, Depth),
                  .thickness = givenIn(cells, Thickness),
                  .flange = givenIn(cells, Flange),
                  .web = givenIn(cells, Web)};
    if (const std::optional<double> radius = givenIn(cells, Radius)) {
        given.diameter = 2 * *radius;
    }
    Section section{.shape = shapeOf(cells, given)};
    if (section.shape == Section::Shape::General && !given.iy && !given.iz) {
        return std::nullopt;
    }
    for (const SectionKey& key : keysOf(section.shape)) {
        section.*key.value = given.*key.value;
    }
    if (const std::array areas{givenIn(cells, ShearAreaY).value_or(0),
                               givenIn(cells, ShearAreaZ).value_or(0)};
        areas != std::array<double, 2>{}) {
        section.shearAreas = areas;
    }
    return section;
}

Motions releasedIn(const std::string& text) {
    Motions released;
    const std::string lower = lowercase(text);
    for (const std::string_view word : split(lower, " ,;+", false)) {
        if (isAmong(word, "rx ry rz mx my mz")) {
            released.set(3 + word[1] - 'x');
        } else if (trimmed(word, "xyz").empty()) {
            std::ranges::for_each(word, [&](char letter) { released.set(letter - 'x'); });
        } else if (isAmong(word, "hinge pin pinned yes true 1")) {
            released |= hinge;
        } else if (!isAmong(word, "none no false rigid fixed 0 -")) {
            refuse(R"({} is not a release; write motions such as "ry rz", or hinge, or nothing.)",
                   inQuotes(text));
        }
    }
    return released;
}

Releases releasesIn(const MemberCells& cells) {
    const std::string hinges = lowercase(cells.word(Hinges));
    if (!hinges.empty() && !isAmong(hinges, "start i end j both none no 0 -")) {
        refuse("{} does not say where the hinges are; write start, end, both or none.", inQuotes(hinges));
    }
    return {releasedIn(cells.word(ReleaseStart)) | (isAmong(hinges, "start i both") ? hinge : Motions{}),
            releasedIn(cells.word(ReleaseEnd)) | (isAmong(hinges, "end j both") ? hinge : Motions{})};
}

}  // namespace

void readMemberCells(const MemberCells& cells, bool bendsWithSection, Draft& draft) {
    const std::string kind = cells.word(Element);
    if (!kind.empty() && !elementNamed(kind)) {
        refuse("{} is not a kind of element; write beam, bar or cable.", inQuotes(kind));
    }
    MemberSettings member{.section = sectionIn(cells)};
    if (elementNamed(kind) ? elementNamed(kind) == ElementKind::Beam : bendsWithSection && member.section) {
        member.element = ElementKind::Beam;
        member.shearModulus = givenIn(cells, ShearModulus);
        if (const Releases releases = releasesIn(cells); releases != Releases{}) {
            member.releases = releases;
        }
        const Vec3 orientation{cells.number(OrientationX), cells.number(OrientationY),
                               cells.number(OrientationZ)};
        if (orientation != Vec3{}) {
            member.orientation = orientation;
        }
        if (draft.dimension == 2 && orientation[2] != 0) {
            draft.skip("orientation out of the plane");
        }
    } else if (elementNamed(kind) == ElementKind::Cable) {
        member.element = ElementKind::Cable;
    }
    draft.frame.setMember(draft.barCount() - 1, draft.lastBar(), member);
    const std::optional<double> area = givenIn(cells, Area);
    if (member.section) {
        draft.area.push_back(constantsOf(*member.section).area);
        if (area && std::abs(*area / draft.area.back() - 1) > 1e-3) {
            draft.skip("area that differs from that of the member's shape");
        }
    } else if (area) {
        draft.area.push_back(*area);
    }
    if (!draft.area.empty() && std::ssize(draft.area) != draft.barCount()) {
        throw InputError("some members have an area or a shape, and others have neither.");
    }
}

std::optional<ElementKind> elementNamed(std::string_view word) {
    static const Glossary<ElementKind> kinds{{ElementKind::Beam, "beam frame column"},
                                             {ElementKind::PinnedBar, "bar truss rod"},
                                             {ElementKind::Cable, "cable guy stay"}};
    return meaningOf(simplified(word), kinds);
}

std::optional<Section::Shape> shapeNamed(std::string_view word) {
    using Form = Section::Shape;
    static const Glossary<Form> shapes{
        {Form::General, "general"},    {Form::Rod, "rod round circle circular"},
        {Form::Tube, "tube pipe chs"}, {Form::Rectangle, "rectangle rect rectangular"},
        {Form::Box, "box rhs shs"},    {Form::I, "i h"}};
    return meaningOf(simplified(word), shapes);
}

bool holdsWords(Column column) {
    return column == Element || column == Shape || column >= Hinges;
}

std::string wordForCode(Column column, double code) {
    std::vector<std::string> names{"none", "start", "end", "both"};
    if (column == Element || column == Shape) {
        names = column == Element ? enumNames(ElementKind{}) : enumNames(Section::Shape{});
    }
    const std::int64_t count = column > Hinges ? 64 : std::ssize(names);
    const std::int64_t number = requireWhole(code);
    if (number < 0 || number >= count) {
        refuse("{} is {}, and must be from 0 to {}.", nameOf(column), number, count - 1);
    }
    return column > Hinges ? motionWords(Motions(number)) : names[number];
}

}  // namespace sway
