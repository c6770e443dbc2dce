#include "core/io/tables/mat_tables.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/io/number_text.h"
#include "core/model/errors.h"
#include "core/model/text.h"

namespace sway {
namespace {

/// In any letter case, and inside a struct or not.
const MatVariable* named(const MatVariables& variables, const std::string& name) {
    const MatVariable* found = nullptr;
    for (const MatVariable& variable : variables) {
        if (variable.kind != MatVariable::Kind::Other &&
            lowercase(variable.name.substr(variable.name.rfind('.') + 1)) == name &&
            (found == nullptr || variable.rows * variable.columns > found->rows * found->columns)) {
            found = &variable;
        }
    }
    return found;
}

Grid::Origin originOf(const MatVariable& variable, const std::string& name) {
    return {.kind = Grid::Kind::Array,
            .file = variable.file,
            .name = name,
            .place = variable.file + ": variable " + name};
}

std::optional<Grid> coordinateVectors(const MatVariables& variables, const std::string& suffix) {
    std::vector<const MatVariable*> axes;
    std::vector<std::string> names;
    for (const char* axis : {"x", "y", "z"}) {
        const MatVariable* vector = named(variables, axis + suffix);
        if (vector == nullptr || !vector->isVector() ||
            (!axes.empty() && vector->values.size() != axes[0]->values.size())) {
            break;
        }
        axes.push_back(vector);
        names.push_back(vector->name);
    }
    if (axes.size() < 2) {
        return std::nullopt;
    }
    Grid table(originOf(*axes[0], joined(names, ",")));
    table.header = {"x", "y", "z"};
    table.header.resize(axes.size());
    for (std::size_t row = 0; row < axes[0]->values.size(); ++row) {
        table.beginRow(static_cast<std::int64_t>(row) + 1);
        for (int axis = 0; axis < std::ssize(axes); ++axis) {
            table.add(axis, axes[axis]->values[row]);
        }
    }
    return table;
}

void requireFinite(const MatVariable& variable) {
    sway::requireFinite(variable.values, variable.rows, variable.place());
}

/// The course's coordinate form.
std::vector<MatrixEntry> readCoordinateForm(const std::array<const MatVariable*, 3>& parts,
                                            std::size_t size) {
    const auto& [rows, columns, values] = parts;
    if (!std::ranges::all_of(parts, [&](const MatVariable* part) {
            return part->isVector() && part->values.size() == parts[0]->values.size();
        })) {
        throw InputError(
            formatted("{}: a stiffness matrix in coordinate form needs rows, cols and vals of one length. "
                      "Found: {}, {}, {}.",
                      rows->file, describe(*rows), describe(*columns), describe(*values)));
    }
    requireFinite(*values);
    const auto uses = [&](double number) {
        return std::ranges::count(parts[0]->values, number) + std::ranges::count(parts[1]->values, number) >
               0;
    };
    const int first = uses(0) && !uses(static_cast<double>(size)) ? 0 : 1;
    const auto indexAt = [&](const MatVariable& variable, std::size_t at) {
        const double number = variable.values[at];
        if (number < first || number - first >= static_cast<double>(size) || number != std::floor(number)) {
            throw InputError(formatted("{}, row {}: there is no unknown {}; they are numbered {} to {}.",
                                       variable.place(), at + 1, number, first, size - 1 + first));
        }
        return static_cast<int>(number) - first;
    };
    std::vector<MatrixEntry> entries(values->values.size());
    for (std::size_t at = 0; at < entries.size(); ++at) {
        entries[at] = {indexAt(*rows, at), indexAt(*columns, at), values->values[at]};
    }
    return entries;
}

std::vector<MatrixEntry> readSquareForm(const MatVariable& matrix) {
    std::vector<MatrixEntry> entries = matrix.entries;
    for (std::size_t at = 0; at < matrix.values.size(); ++at) {
        if (matrix.values[at] != 0) {
            entries.push_back(
                {static_cast<int>(at % matrix.rows), static_cast<int>(at / matrix.rows), matrix.values[at]});
        }
    }
    for (const MatrixEntry& entry : entries) {
        if (!std::isfinite(entry.value)) {
            throw InputError(formatted("{}, row {}, column {}: {} is not a finite number.", matrix.place(),
                                       entry.row + 1, entry.column + 1, entry.value));
        }
    }
    return entries;
}

}  // namespace

std::vector<Grid> tablesAmong(const MatVariables& variables) {
    constexpr std::size_t widest = 16;
    std::vector<Grid> tables;
    for (const MatVariable& variable : variables) {
        if (variable.kind != MatVariable::Kind::Dense) {
            continue;
        }
        for (const bool turned : {false, true}) {
            const std::size_t rows = turned ? variable.columns : variable.rows;
            const std::size_t width = turned ? variable.rows : variable.columns;
            if (width < 2 || width > widest) {
                continue;
            }
            Grid& table = tables.emplace_back(originOf(variable, variable.name));
            table.origin.transposed = turned;
            table.origin.name += turned ? "'" : "";
            for (std::size_t row = 0; row < rows; ++row) {
                table.beginRow(static_cast<std::int64_t>(row) + 1);
                for (std::size_t column = 0; column < width; ++column) {
                    table.add(static_cast<int>(column),
                              turned ? variable.at(column, row) : variable.at(row, column));
                }
            }
        }
    }
    for (const char* suffix : {"", "nod", "coord"}) {
        if (std::optional<Grid> table = coordinateVectors(variables, suffix)) {
            tables.push_back(std::move(*table));
        }
    }
    return tables;
}

std::vector<std::string> variablesOf(const Grid& table) {
    const std::vector<std::string_view> names = split(trimmed(table.origin.name, "'"), ",", false);
    return {names.begin(), names.end()};
}

std::vector<MatrixEntry> storedStiffnessAmong(const MatVariables& variables, std::size_t size,
                                              std::set<std::string>& used) {
    for (const char* name : {"k", "stiffness", "kglobal", "k_global", "a"}) {
        if (const MatVariable* matrix = named(variables, name);
            matrix != nullptr && matrix->rows == size && matrix->columns == size) {
            used.insert(matrix->name);
            return readSquareForm(*matrix);
        }
    }
    const std::array parts{named(variables, "rows"), named(variables, "cols"), named(variables, "vals")};
    if (std::ranges::count(parts, nullptr) > 0) {
        return {};
    }
    used.insert({parts[0]->name, parts[1]->name, parts[2]->name});
    return readCoordinateForm(parts, size);
}

bool isCourseLayout(const MatVariables& variables) {
    const auto has = [&](const char* name) { return named(variables, name) != nullptr; };
    return has("expression1") || has("xnod") || (has("rows") && has("cols") && has("vals"));
}

std::string describe(const MatVariable& variable) {
    constexpr std::array kinds{"", ", sparse", ", not a real matrix"};
    return formatted("{} ({} × {}{})", variable.name, variable.rows, variable.columns,
                     kinds.at(static_cast<std::size_t>(variable.kind)));
}

}  // namespace sway
