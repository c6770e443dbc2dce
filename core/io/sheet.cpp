#include "core/io/sheet.h"

#include <cmath>

#include "core/model/column_edits.h"

namespace sway {

std::string SheetColumn::heading() const {
    return unit.symbol.empty() ? name : formatted("{} ({})", name, unit.symbol);
}

std::string SheetColumn::textOf(double value, int digits) const {
    if (std::isnan(value)) {
        return "";
    }
    if (!holdsWords()) {
        return formatNumber(unit.factor * value, quantity || kind == Column::Ignore ? digits : 16);
    }
    const auto code = static_cast<unsigned>(value);
    if (kind == Column::Element) {
        return nameOf(static_cast<ElementKind>(code));
    }
    if (kind == Column::Hinges) {
        return std::array{"", "start", "end", "both", "other"}.at(code);
    }
    std::vector<std::string> words{motionWords(code)};
    for (const auto& [bit, word] :
         {std::pair(OnSprings, "spring"), {OnIncline, "incline"}, {Settling, "moving"}}) {
        words.emplace_back((code >> bit & 1U) != 0 ? word : "");
    }
    std::erase(words, "");
    return joined(words, " ");
}

std::vector<SheetColumn> modelColumns(const Scene& scene, bool ofMembers, bool ofFrame) {
    const int dimension = scene.truss().dimension();
    DisplayUnits units = scene.view.units;
    units.length.reset();  // That one is for displacements.
    std::vector<SheetColumn> columns{{Column::Id, ofMembers ? "Member" : "Node"}};
    const auto add = [&](Column kind, const std::string& name, Quantity quantity) {
        const bool isLoad = quantity == Quantity::Force || quantity == Quantity::Moment;
        columns.push_back(
            {kind, name, quantity, isLoad ? loadUnit(scene, quantity) : shownUnit(scene, units, quantity)});
    };
    const auto addEach = [&](Column first, const std::string& stem, Quantity quantity, Directions axes) {
        for (const int axis : filtered(allIndices(3), [&](int one) { return axes[one]; })) {
            add(along(first, axis), stem + "xyz"[axis], quantity);
        }
    };
    if (!ofMembers) {
        addEach(Column::X, "", Quantity::Length, allDirections(dimension));
        columns.push_back({Column::Fix, "Support"});
        addEach(Column::ForceX, "F", Quantity::Force, allDirections(dimension));
        addEach(Column::MomentX, "M", Quantity::Moment, ofFrame ? allRotations(dimension) : Directions{});
        add(Column::Mass, "Mass", Quantity::Mass);
        return columns;
    }
    columns.insert(columns.end(), {{Column::From, "From"}, {Column::To, "To"}, {Column::Element, "Kind"}});
    add(Column::Area, "Area", Quantity::Area);
    add(Column::Modulus, "E", Quantity::Stress);
    if (ofFrame) {
        add(Column::Iz, "Iz", Quantity::SecondMoment);
        if (dimension == 3) {
            add(Column::Iy, "Iy", Quantity::SecondMoment);
            add(Column::J, "J", Quantity::SecondMoment);
        }
        columns.push_back({Column::Hinges, "Hinges"});
    }
    return columns;
}

}  // namespace sway
