#include "core/io/tables/table_model.h"

#include <algorithm>

#include "core/io/tables/grid_files.h"
#include "core/io/tables/table_draft.h"
#include "core/io/text_file.h"
#include "core/model/text.h"

namespace sway {
namespace {

/// What the names of the two files share: "Eiffel" for EiffelPoints and EiffelLines.
std::string modelName(const Layout& layout) {
    std::string nodes = std::filesystem::path(layout.nodes->origin.file).stem().string();
    const std::string bars = std::filesystem::path(layout.bars->origin.file).stem().string();
    for (const std::string_view word : {"points", "coordinates", "coords", "coord", "nodes"}) {
        if (const std::size_t at = lowercase(nodes).find(word); at != std::string::npos && nodes != bars) {
            const std::string rest = nodes.substr(0, at) + nodes.substr(at + word.size());
            return trimmed(rest, " _-.").empty() ? nodes : std::string(trimmed(rest, " _-."));
        }
    }
    return nodes;
}

}  // namespace

TableFiles::TableFiles(const std::vector<std::filesystem::path>& paths, std::optional<DecimalMark> decimal) {
    for (const std::filesystem::path& path : paths) {
        files_ += (files_.empty() ? "" : ", ") + path.string();
        const std::string extension = extensionOf(path);
        if (extension == ".mat") {
            std::ranges::move(readMatFile(path), std::back_inserter(variables_));
            continue;
        }
        std::vector<Grid> sheets;
        if (extension == ".xlsx" || extension == ".xlsm") {
            sheets = readWorkbook(path, decimal, warnings_);
        } else {
            sheets.push_back(readTextGrid(path, decimal, warnings_));
        }
        for (const Grid& sheet : sheets) {
            std::ranges::move(splitIntoTables(sheet, strays_), std::back_inserter(tables_));
        }
    }
    for (std::size_t count = tables_.size(), i = 0; i < count; ++i) {
        if (tables_[i].header.empty() && tables_[i].rowCount() <= 4 && tables_[i].width() > 4) {
            tables_.push_back(tables_[i].transposed());
        }
    }
    std::ranges::move(tablesAmong(variables_), std::back_inserter(tables_));
}

std::string TableFiles::nameOf(const Grid& table) const {
    const bool shared = std::ranges::any_of(tables_, [&](const Grid& other) {
        return other.origin.name == table.origin.name && &other != &table;
    });
    return shared ? std::filesystem::path(table.origin.file).filename().string() + ":" + table.origin.name
                  : table.origin.name;
}

std::vector<std::string> TableFiles::listExcept(const std::set<const Grid*>& tables,
                                                const std::set<std::string>& variables) const {
    std::vector<std::string> list;
    for (const Grid& table : tables_) {
        const bool taken = std::ranges::any_of(tables, [&](const Grid* used) {
            return used->origin.file == table.origin.file &&
                   trimmed(used->origin.name, "'") == table.origin.name;
        });
        if (table.origin.kind != Grid::Kind::Array && !table.origin.transposed && !taken) {
            list.push_back(formatted("{} ({} × {}, from line {})", nameOf(table), table.rowCount(),
                                     table.width(), table.row(0).line));
        }
    }
    for (const MatVariable& variable : variables_) {
        if (!variables.contains(variable.name)) {
            list.push_back(describe(variable));
        }
    }
    return list;
}

Model TableFiles::model(const ImportOptions& options) const {
    const std::vector<std::string> held = listExcept({}, {});
    const Layout layout = at(files_, [&] {
        return chooseLayout(
            tables_, options,
            held.empty() ? "Found no numbers." : formatted("Found: {}.", joinedBriefly(held, 40)));
    });
    // Words amid a table split it, and the rest must not be lost for a mere warning.
    for (std::size_t i = 1; i < tables_.size(); ++i) {
        const Grid& above = tables_[i - 1];
        const Grid& rest = tables_[i];
        const auto isTaken = [&](const Grid& table) {
            return &table == layout.nodes || &table == layout.bars;
        };
        if (isTaken(above) != isTaken(rest) && rest.origin.kind != Grid::Kind::Array &&
            rest.origin.place == above.origin.place && rest.origin.firstColumn == above.origin.firstColumn &&
            rest.width() == above.width() && !rest.origin.transposed &&
            (rest.row(0).line == above.row(above.rowCount() - 1).line + 2 ||
             (isTaken(above) && rest.header.empty())) &&
            options.nodes.empty() && options.bars.empty()) {
            throw InputError(formatted(
                "{}, line {}: words interrupt the table. Remove them, or choose tables with "
                "model.import.nodes and model.import.bars ({} or {}).",
                rest.origin.place, rest.row(0).line - 1, inQuotes(nameOf(above)), inQuotes(nameOf(rest))));
        }
    }
    Draft draft = draftFromTables(layout, options);
    std::set<std::string> used;
    for (const Grid* table : {layout.nodes, layout.bars}) {
        std::ranges::move(variablesOf(*table), std::inserter(used, used.end()));
    }
    draft.stiffness =
        storedStiffnessAmong(variables_, static_cast<std::size_t>(draft.dimension) * draft.nodeCount(), used);
    append(draft.warnings, warnings_);
    if (const std::vector<std::string> unused = listExcept({layout.nodes, layout.bars}, used);
        !unused.empty()) {
        draft.warnings.push_back(
            formatted("The nodes are from {} and the bars from {}. These are not used: {}.",
                      nameOf(*layout.nodes), nameOf(*layout.bars), joinedBriefly(unused, 12)));
    }
    if (!strays_.empty()) {
        draft.warnings.push_back(formatted("Skipped, as part of no table: {}.", joinedBriefly(strays_, 3)));
    }
    Model model = at(files_, [&] { return std::move(draft).finish(modelName(layout), options); });
    model.preset = isCourseLayout(variables_) ? Preset::Classroom : Preset::Physical;
    model.imported = {.nodes = nameOf(*layout.nodes),
                      .bars = nameOf(*layout.bars),
                      .nodeColumns = layout.nodeColumns,
                      .barColumns = layout.barColumns,
                      .firstNumber = layout.firstNumber};
    return model;
}

}  // namespace sway
