#include "core/io/tables/frame_columns.h"

#include <algorithm>
#include <map>

#include "core/io/containers.h"
#include "core/io/lexicon.h"
#include "core/io/tables/member_cells.h"

namespace sway {
namespace {

using enum Column;

std::optional<Column> frameColumnOfNodes(const Heading& heading) {
    const std::string& key = heading.key;
    for (int axis = 0; axis < 3; ++axis) {
        const std::string letter(1, "xyz"[axis]);
        const std::string rotation = formatted("r{0} rot{0} rotation{0} theta{0} θ{0} phi{0}", letter);
        if (isAmong(key, rotation) || joins(key, rotation, fixWords)) {
            return along(FixRx, axis);
        }
        if (joins(key, formatted("{0} {0}{0}", letter), "m moment")) {
            return along(MomentX, axis);
        }
        if (joins(key, formatted("{0} {0}{0}", letter), "i j inertia rotaryinertia")) {
            return along(InertiaX, axis);
        }
    }
    if (isAmong(key, "rot rotation theta θ") || joins(key, "r rot rotation", fixWords)) {
        return FixRz;
    }
    // A bare M may as well be a mass.
    const bool isMoment = key == "moment" || (key == "m" && unitInSi(heading.unit, Quantity::Moment));
    return isMoment ? std::optional(MomentZ) : std::nullopt;
}

bool hasAny(const std::vector<Column>& columns, std::initializer_list<Column> wanted) {
    return std::ranges::find_first_of(columns, wanted) != columns.end();
}

/// A heading such as "type" or "section" counts only if its cells are words that Swaylab knows.
bool cellsSuit(const Grid& table, int position, Column column) {
    const auto count = [&](const auto& test) {
        return table.countRows([&](int row) { return test(table.text(row, position)); });
    };
    const int filled = count([](const std::string& cell) { return !cell.empty(); });
    if (column == Element) {
        return count([](const std::string& cell) { return elementNamed(cell).has_value(); }) == filled &&
               count([](const std::string& cell) {
                   return elementNamed(cell).value_or(ElementKind::PinnedBar) != ElementKind::PinnedBar;
               }) > 0;
    }
    if (column == Shape && readHeading(table.heading(position)).key != "shape") {
        return filled > 0 &&
               count([](const std::string& cell) { return shapeNamed(cell).has_value(); }) == filled;
    }
    return filled > 0;
}

/// Ix is the torsion constant beside Iy and Iz, and else the strong axis, as in American tables of sections.
/// A lone Iy is the strong axis too, as in European ones.
void settleInertias(const Grid& table, std::vector<Column>& columns) {
    for (int position = 0; position < table.width(); ++position) {
        if (columns[position] == Ignore && isAmong(readHeading(table.heading(position)).key, "ix ixx")) {
            columns[position] = !contains(columns, Iz) ? Iz : (contains(columns, J) ? Ignore : J);
        }
    }
    if (!contains(columns, Iz)) {
        std::ranges::replace(columns, Iy, Iz);
    }
}

std::vector<Column> withFrameColumns(const Grid& table, std::vector<Column> columns, bool ofBars) {
    for (int position = 0; position < table.width(); ++position) {
        const Heading heading = readHeading(table.heading(position));
        const std::optional<Column> column =
            ofBars && heading.key == "a" ? Area : frameColumnOf(heading, ofBars);
        // With no other column of supports, Rx and Ry are reactions or held directions.
        const bool isDoubtful =
            !ofBars && isAmong(heading.key, "rx ry rz") && !hasAny(columns, {Fix, FixX, FixY});
        // A column headed "element" was taken for the ids, if nothing else gives those.
        const bool isOpen = columns[position] == Ignore || (columns[position] == Id && column == Element);
        if (isOpen && column && !isDoubtful && !contains(columns, *column) &&
            cellsSuit(table, position, *column)) {
            columns[position] = *column;
        }
    }
    if (ofBars) {
        settleInertias(table, columns);
    }
    return columns;
}

/// Returns the columns that give a truss whole sections.
std::vector<Column> sectionsOfTruss(const Layout& layout, const std::vector<Column>& found) {
    const Grid& bars = *layout.bars;
    if (!contains(layout.barColumns, Area)) {
        const int shape = positionOf(found, Shape);
        const bool areNamed = shape >= 0 && hasAny(found, {Width, Thickness}) && bars.allRows([&](int row) {
            return shapeNamed(bars.text(row, shape)).has_value();
        });
        return areNamed ? std::vector{Shape, Width, Depth, Thickness, Flange, Web} : std::vector<Column>{};
    }
    const int z = positionOf(layout.nodeColumns, Z);
    const auto isWhole = [&](Column inertia) {
        const int position = positionOf(found, inertia);
        return position >= 0 && bars.allRows([&](int row) { return bars.number(row, position) > 0; });
    };
    // In space a section is not whole without J, which would have made the table a frame's.
    if (!isWhole(Iz) || (z >= 0 && layout.nodes->count(z, 0) < layout.nodes->rowCount())) {
        return {};
    }
    return isWhole(Iy) ? std::vector{Iy, Iz} : std::vector{Iz};
}

}  // namespace

std::optional<Column> frameColumnOf(const Heading& heading, bool ofBars) {
    static const Glossary<Column> ofMembers{
        {Element, "element type kind elementtype membertype"},
        {ShearModulus, "g shearmodulus gmodul schubmodul"},
        {Iy, "iy iyy i22 iminor iweak"},
        {Iz, "iz izz i i33 imajor istrong inertia momentofinertia secondmoment secondmomentofarea"},
        {J, "j jx jxx it torsion torsionconstant torsionalconstant"},
        {ShearAreaY, "shearareay sheararea as asy av avy"},
        {ShearAreaZ, "shearareaz asz avz"},
        {Shape, "shape section profile sectiontype"},
        {Width, "width b bf"},
        {Depth, "depth height h"},
        {Thickness, "thickness wall wallthickness t"},
        {Flange, "flange flangethickness tf"},
        {Web, "web webthickness tw"},
        {OrientationX, "orientationx"},
        {OrientationY, "orientationy"},
        {OrientationZ, "orientationz"},
        {Hinges, "hinges hinge"},
        {ReleaseStart, "releasestart startrelease releasei"},
        {ReleaseEnd, "releaseend endrelease releasej"}};
    return ofBars ? meaningOf(heading.key, ofMembers) : frameColumnOfNodes(heading);
}

bool describeBeams(const std::vector<Column>& columns, bool conditionsTurn) {
    const bool needsRigidJoints =
        conditionsTurn ||
        hasAny(columns, {FixRx, FixRy, FixRz, MomentX, MomentY, MomentZ, J, ShearAreaY, ShearAreaZ,
                         OrientationX, OrientationY, OrientationZ, Hinges, ReleaseStart, ReleaseEnd});
    return contains(columns, Element) || (needsRigidJoints && hasAny(columns, {Iz, Shape, Depth}));
}

void addFrameColumns(Layout& layout, const ImportOptions& options, bool conditionsTurn) {
    const std::vector<Column> ofNodes = options.nodeColumns.empty()
                                            ? withFrameColumns(*layout.nodes, layout.nodeColumns, false)
                                            : layout.nodeColumns;
    std::vector<Column> ofBars = options.barColumns.empty()
                                     ? withFrameColumns(*layout.bars, layout.barColumns, true)
                                     : layout.barColumns;
    // With no section, a "type" such as "beam" is only what the member is called.
    if (const int type = positionOf(ofBars, Element);
        type >= 0 && options.barColumns.empty() && readHeading(layout.bars->heading(type)).key != "element" &&
        !hasAny(ofBars, {Iz, Shape})) {
        ofBars[type] = Ignore;
    }
    std::vector<Column> all = ofNodes;
    appendAll(all, ofBars);
    if (describeBeams(all, conditionsTurn)) {
        layout.nodeColumns = ofNodes;
        layout.barColumns = ofBars;
        return;
    }
    for (const Column column : sectionsOfTruss(layout, ofBars)) {
        if (const int position = positionOf(ofBars, column); position >= 0) {
            layout.barColumns[position] = column;
        }
    }
}

std::optional<Quantity> quantityOf(Column column) {
    static const std::vector<std::pair<Quantity, std::vector<Column>>> quantities{
        {Quantity::Length, {X, Y, Z, Radius, Diameter, Width, Depth, Thickness, Flange, Web}},
        {Quantity::Force, {ForceX, ForceY, ForceZ}},
        {Quantity::Moment, {MomentX, MomentY, MomentZ}},
        {Quantity::Mass, {Mass}},
        {Quantity::Inertia, {InertiaX, InertiaY, InertiaZ}},
        {Quantity::Area, {Area, ShearAreaY, ShearAreaZ}},
        {Quantity::SecondMoment, {Iy, Iz, J}},
        {Quantity::Stress, {Modulus, ShearModulus}},
        {Quantity::Density, {Density}}};
    for (const auto& [quantity, columns] : quantities) {
        if (contains(columns, column)) {
            return quantity;
        }
    }
    return std::nullopt;
}

std::string headingOf(Column column, const std::optional<Units>& units) {
    const std::optional<Quantity> quantity = quantityOf(column);
    return units && quantity && column != Area
               ? formatted("{} ({})", nameOf(column), units->symbol(*quantity))
               : nameOf(column);
}

}  // namespace sway
