#include "core/io/tables/table_draft.h"

#include <algorithm>
#include <set>

#include "core/io/number_text.h"
#include "core/io/tables/headings.h"
#include "core/model/text.h"

namespace sway {
namespace {

using enum Column;

std::optional<Quantity> quantityOf(Column column) {
    static const std::map<Column, Quantity> quantities{
        {X, Quantity::Length},        {Y, Quantity::Length},       {Z, Quantity::Length},
        {ForceX, Quantity::Force},    {ForceY, Quantity::Force},   {ForceZ, Quantity::Force},
        {Mass, Quantity::Mass},       {Area, Quantity::Area},      {Radius, Quantity::Length},
        {Diameter, Quantity::Length}, {Modulus, Quantity::Stress}, {Density, Quantity::Density}};
    return quantities.contains(column) ? std::optional(quantities.at(column)) : std::nullopt;
}

/// One table, read by what its columns mean. It remembers the last cell, for an error's place.
class Cells {
public:
    Cells(const Grid& table, std::vector<Column> columns)
        : table_(&table), columns_(std::move(columns)), factors_(columns_.size(), 1) {
        for (int column = 0; column < table.width(); ++column) {
            bool empty = true;
            for (int row = 0; row < table.rowCount() && empty; ++row) {
                empty = table.isBlank(row, column);
            }
            if (columns_[column] == Ignore && !empty) {
                unread_.push_back(column);
            }
            columns_[column] =
                empty && columns_[column] != From && columns_[column] != To ? Ignore : columns_[column];
        }
    }

    [[nodiscard]] int rowCount() const { return table_->rowCount(); }
    [[nodiscard]] bool has(Column column) const { return positionOf(columns_, column) >= 0; }
    [[nodiscard]] std::string place() const { return table_->placeOf(row_, column_); }

    /// As its header writes it; empty if there is none.
    [[nodiscard]] std::string unitOf(Column column) const {
        return has(column) && !table_->header.empty()
                   ? readHeading(table_->header[positionOf(columns_, column)]).unit
                   : "";
    }

    /// Makes number() convert each column whose header has a unit. Returns whether any has.
    bool convertTo(const Units& units, const Unit& ofCoordinates, Warnings& warnings) {
        bool any = false;
        for (std::size_t position = 0; position < columns_.size(); ++position) {
            const std::optional<Quantity> quantity = quantityOf(columns_[position]);
            const std::string unit = unitOf(columns_[position]);
            if (!quantity || unit.empty()) {
                continue;
            }
            if (const std::optional<double> size = unitInSi(unit, *quantity)) {
                const bool isCoordinate = columns_[position] >= X && columns_[position] <= Z;
                const double factor =
                    isCoordinate ? *size / ofCoordinates.inSi : units.fromSi(*size, *quantity);
                factors_[position] = std::abs(factor - 1) < 1e-14 ? 1 : factor;
                any = true;
            } else {
                warnings.push_back(formatted(
                    "The unit in {} of {} is not known, so the values are taken as {}.",
                    inQuotes(table_->header[position]), table_->origin.name, units.symbol(*quantity)));
            }
        }
        return any;
    }

    /// `blank` stands for an empty cell or a missing column; without it, an empty cell is an error.
    double number(int row, Column column, std::optional<double> blank = {}) {
        if (!moveTo(row, column) ||
            (blank && (table_->isBlank(row_, column_) || table_->word(row_, column_) == "-"))) {
            return blank.value_or(0);
        }
        return factors_[column_] * table_->requireNumber(row_, column_);
    }

    std::string text(int row, Column column) {
        return moveTo(row, column) ? table_->text(row_, column_) : "";
    }

    [[nodiscard]] bool hasLabels(Column column) const {
        int words = 0;
        for (int row = 0; row < rowCount() && has(column); ++row) {
            words += table_->word(row, positionOf(columns_, column)).empty() ? 0 : 1;
        }
        return 2 * words > rowCount();
    }

    void warnOfUnread(const char* key, Warnings& warnings) const {
        std::vector<std::string> names;
        for (const int column : unread_) {
            const bool named = !table_->header.empty() && !table_->header[column].empty();
            names.push_back(named ? inQuotes(table_->header[column])
                                  : std::to_string(table_->origin.firstColumn + column + 1));
        }
        if (!names.empty()) {
            warnings.push_back(
                formatted("Skipped in {}: column {}. model.import.{} says what each column holds.",
                          table_->origin.name, joinedBriefly(names), key));
        }
    }

private:
    bool moveTo(int row, Column column) {
        const int position = positionOf(columns_, column);
        if (position >= 0) {
            row_ = row;
            column_ = position;
        }
        return position >= 0;
    }

    const Grid* table_;
    std::vector<Column> columns_;
    std::vector<double> factors_;
    std::vector<int> unread_;
    int row_ = 0;
    int column_ = 0;
};

/// The unit among `known` that a header names.
std::optional<Unit> declared(const std::string& text, Quantity quantity, const std::vector<Unit>& known) {
    const auto unit = std::ranges::find(known, unitInSi(text, quantity).value_or(0), &Unit::inSi);
    return unit == known.end() ? std::nullopt : std::optional(*unit);
}

void takeUnits(Cells& nodes, Cells& bars, const std::optional<Units>& given, Draft& draft) {
    Units units;
    const std::optional<Unit> length = declared(nodes.unitOf(X), Quantity::Length, lengthUnits());
    units.length = length.value_or(units.length);
    std::string force = usualUnitsWith(units.length).force.name;
    for (const Column column : {ForceZ, ForceY, ForceX}) {
        force = nodes.unitOf(column).empty() ? force : nodes.unitOf(column);
    }
    units.force = declared(force, Quantity::Force, forceUnits()).value_or(units.force);
    const bool inNodes = nodes.convertTo(given.value_or(units), units.length, draft.warnings);
    const bool inBars = bars.convertTo(given.value_or(units), units.length, draft.warnings);
    for (const auto& [cells, column, name] :
         {std::tuple(&bars, Modulus, "modulus"), std::tuple(&bars, Density, "density"),
          std::tuple(&nodes, Mass, "mass")}) {
        if (!given && units != Units{} && cells->has(column) && cells->unitOf(column).empty()) {
            draft.warnings.push_back(formatted("The {} has no unit in its header, so it is taken as {}.",
                                               name,
                                               units.symbol(quantityOf(column).value_or(Quantity::Mass))));
        }
    }
    if (length || units != Units{}) {
        draft.units = units;
    }
    if (!length && !given && (inNodes || inBars)) {
        draft.warnings.emplace_back(
            "Some columns have units but the coordinates have none, so those are taken as metres. A header "
            "such as \"x (mm)\" says otherwise.");
    }
}

/// Empty if the word says neither.
std::optional<bool> asFlag(const std::string& word) {
    const auto among = [&](std::string_view list) {
        return std::ranges::count(split(list, " ", false), word) > 0;
    };
    if (word.empty() || among("0 - no n false f free none nein falsch frei non faux libre falso")) {
        return false;
    }
    return among(
               "1 yes true t fixed fix pin pinned hinge hinged ja wahr fest oui vrai fixe si sí verdadero "
               "fijo ✓")
               ? std::optional(true)
               : std::nullopt;
}

/// With `yesOrNo`, a y is a yes and not an axis.
Directions readFixed(Cells& nodes, int row, int up, bool yesOrNo) {
    Directions fixed;
    const std::string kind = lowercase(nodes.text(row, Fix));
    if (const std::optional<bool> flag = asFlag(yesOrNo && kind == "y" ? "yes" : kind)) {
        fixed = *flag ? 0b111 : 0;
    } else if (kind == "roller") {
        fixed.set(up);
    } else if (kind.find_first_not_of("xyz") == std::string::npos) {
        for (const char letter : kind) {
            fixed.set(letter - 'x');
        }
    } else {
        throw InputError(
            formatted("{} is not a known support; write the fixed directions (xy), pin, roller, 1 or 0.",
                      inQuotes(kind)));
    }
    for (int axis = 0; axis < 3; ++axis) {
        const std::string word = lowercase(nodes.text(row, along(FixX, axis)));
        const std::optional<bool> flag = word == "x" || word == "y" ? std::optional(true) : asFlag(word);
        if (!flag) {
            throw InputError(formatted("{} says neither fixed nor free; write 1 or 0.", inQuotes(word)));
        }
        fixed[axis] = fixed[axis] || *flag;
    }
    return fixed;
}

using NodeNames = std::unordered_map<std::string, int>;

void readNodes(Cells& nodes, std::optional<int> up, Draft& draft, NodeNames& labels) {
    std::set<std::string> supportWords;
    const bool labelled = nodes.hasLabels(Id);
    bool flatInZ = true;
    for (int row = 0; row < nodes.rowCount(); ++row) {
        const Vec3 position{nodes.number(row, X), nodes.number(row, Y), nodes.number(row, Z)};
        if (labelled && !labels.emplace(nodes.text(row, Id), row).second) {
            throw InputError(formatted("node {} is defined twice.", inQuotes(nodes.text(row, Id))));
        }
        draft.addNode(position, nodes.has(Id) && !labelled
                                    ? std::optional(requireWhole(nodes.number(row, Id)))
                                    : std::nullopt);
        supportWords.insert(lowercase(nodes.text(row, Fix)));
        flatInZ = flatInZ && position[2] == draft.position(0)[2];
    }
    for (int row = 0; row < nodes.rowCount(); ++row) {
        draft.fix(row, readFixed(nodes, row, up.value_or(flatInZ ? 1 : 2), supportWords.contains("n")));
        draft.addForce(
            row, {nodes.number(row, ForceX, 0), nodes.number(row, ForceY, 0), nodes.number(row, ForceZ, 0)});
        draft.addMass(row, requireNonNegative(nodes.number(row, Mass, 0), "mass"));
    }
    for (const std::string letter : {"x", "y"}) {
        if (supportWords == std::set<std::string>{"", letter}) {
            draft.warnings.push_back(
                formatted("{0} {1} in the support column holds the direction {1} only; write 1 or pin to "
                          "hold a node fully.",
                          letter == "x" ? "An" : "A", letter));
        }
    }
    if (labelled) {
        draft.warnings.emplace_back(
            "The nodes have names; Swaylab numbers them from 1, in the order of their table.");
    }
}

void readSection(Cells& bars, int row, Draft& draft) {
    if (bars.has(Area)) {
        draft.area.push_back(requirePositive(bars.number(row, Area), "area"));
    } else if (bars.has(Radius) || bars.has(Diameter)) {
        const double radius = bars.has(Radius) ? requirePositive(bars.number(row, Radius), "radius")
                                               : requirePositive(bars.number(row, Diameter), "diameter") / 2;
        draft.area.push_back(pi * radius * radius);
    }
    if (bars.has(Modulus)) {
        draft.youngsModulus.push_back(requirePositive(bars.number(row, Modulus), "modulus"));
    }
    if (bars.has(Density)) {
        draft.density.push_back(requireNonNegative(bars.number(row, Density), "density"));
    }
}

}  // namespace

Draft draftFromTables(const Layout& layout, const ImportOptions& options) {
    Draft draft(Draft::Kind::Mesh);
    Cells nodes(*layout.nodes, layout.nodeColumns);
    Cells bars(*layout.bars, layout.barColumns);
    draft.dimension = nodes.has(Z) ? 3 : 2;
    draft.warnings = layout.guesses;
    takeUnits(nodes, bars, options.units, draft);
    NodeNames labels;
    atCurrent([&] { return nodes.place(); }, [&] { readNodes(nodes, options.up, draft, labels); });

    const int first = layout.firstNumber;
    const auto endOf = [&](int row, Column end) {
        if (!labels.empty()) {
            const auto found = labels.find(bars.text(row, end));
            if (found == labels.end()) {
                throw InputError(formatted("node {} does not exist.", inQuotes(bars.text(row, end))));
            }
            return found->second;
        }
        const std::int64_t number = requireWhole(bars.number(row, end));
        if (!nodes.has(Id) && (number < first || number >= first + draft.nodeCount())) {
            throw InputError(formatted("node {} does not exist; the nodes are numbered {} to {}.", number,
                                       first, first + draft.nodeCount() - 1));
        }
        return nodes.has(Id) ? draft.indexOf(number) : static_cast<int>(number - first);
    };
    const bool numbered = bars.has(Id) && !bars.hasLabels(Id);
    atCurrent([&] { return bars.place(); },
              [&] {
                  for (int row = 0; row < bars.rowCount(); ++row) {
                      const Bar ends{endOf(row, From), endOf(row, To)};
                      draft.addBar(
                          ends[0], ends[1],
                          numbered ? std::optional(requireWhole(bars.number(row, Id))) : std::nullopt);
                      readSection(bars, row, draft);
                  }
              });

    if (!nodes.has(Id) && !options.firstNumber) {
        bool namesLast = false;
        for (int row = 0; row < bars.rowCount(); ++row) {
            namesLast =
                namesLast || std::max(bars.number(row, From), bars.number(row, To)) == draft.nodeCount();
        }
        if (first == 0) {
            draft.warnings.push_back(formatted("{} numbers the nodes from 0; Swaylab shows them from 1.",
                                               layout.bars->origin.place));
        } else if (!namesLast && draft.unusedNodeCount() == 1) {
            draft.warnings.push_back(
                formatted("{} is taken to number the nodes from 1, which leaves the last unused; "
                          "model.import.first_number = 0 says otherwise.",
                          layout.bars->origin.place));
        }
    }
    if (options.nodeColumns.empty()) {
        nodes.warnOfUnread("node_columns", draft.warnings);
    }
    if (options.barColumns.empty()) {
        bars.warnOfUnread("bar_columns", draft.warnings);
    }
    return draft;
}

}  // namespace sway
