#include "core/io/mat_model.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <set>

#include "core/model/text.h"

namespace sway {
namespace {

using Variables = std::vector<MatVariable>;
using Candidates = std::vector<const MatVariable*>;

struct Points {
    int dimension = 0;
    std::vector<Vec3> nodes;
    const MatVariable* source = nullptr;
};

[[noreturn]] void failListing(const Variables& variables, const std::string& problem) {
    std::vector<std::string> files;
    std::vector<std::string> held;
    for (const MatVariable& variable : variables) {
        if (files.empty() || files.back() != variable.file) {
            files.push_back(variable.file);
        }
        constexpr std::array kinds{"", ", sparse", ", not a real matrix"};
        held.push_back(std::format("{} ({} × {}{})", variable.name, variable.rows, variable.columns,
                                   kinds.at(static_cast<std::size_t>(variable.kind))));
    }
    throw InputError(std::format("{}: {} Found: {}.", joined(files), problem, joined(held)));
}

const MatVariable* named(const Variables& variables, const std::string& name) {
    const MatVariable* found = nullptr;
    for (const MatVariable& variable : variables) {
        if (variable.kind != MatVariable::Kind::Other && lowercase(variable.name) == name) {
            if (found != nullptr) {
                failListing(variables,
                            std::format("there are two variables named {}; open one model at a time.", name));
            }
            found = &variable;
        }
    }
    return found;
}

/// Whether the variable's name or, for Mathematica's "Expression1", its file's name has one of `words`.
bool nameHints(const MatVariable& variable, std::initializer_list<std::string_view> words) {
    const std::string name = lowercase(variable.name.starts_with("Expression")
                                           ? std::filesystem::path(variable.file).stem().string()
                                           : variable.name);
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

bool hintsAtBars(const MatVariable& variable) {
    return nameHints(variable, {"line", "bar", "edge", "conn", "member", "elem"});
}

bool hintsAtPoints(const MatVariable& variable) {
    return nameHints(variable, {"point", "node", "coord", "vert", "xy"});
}

/// 2 if every value is the number of a node, 1 if all but a few are or all are whole, else 0.
int fitAsNodeNumbers(const MatVariable& variable, std::size_t nodeCount) {
    const auto whole = [](double value) { return value >= 0 && value == std::floor(value); };
    const auto misfits = std::ranges::count_if(variable.values, [&](double value) {
        return !whole(value) || value > static_cast<double>(nodeCount);
    });
    if (misfits == 0) {
        return 2;
    }
    return 4 * misfits <= std::ssize(variable.values) || std::ranges::all_of(variable.values, whole) ? 1 : 0;
}

void requireFinite(const MatVariable& variable) {
    const auto bad =
        std::ranges::find_if_not(variable.values, [](double value) { return std::isfinite(value); });
    if (bad != variable.values.end()) {
        const auto at = static_cast<std::size_t>(bad - variable.values.begin());
        throw InputError(std::format("{}, row {}, column {}: {} is not a finite number.", variable.place(),
                                     at % variable.rows + 1, at / variable.rows + 1, *bad));
    }
}

/// The value at `at` as an index from 0, given the number that stands for the first of `count` things.
int indexAt(const MatVariable& variable, std::size_t at, int first, std::size_t count,
            std::string_view thing) {
    const double number = variable.values[at];
    const double index = number - first;
    if (std::isnan(number) || index < 0 || index >= static_cast<double>(count) ||
        number != std::floor(number)) {
        throw InputError(std::format("{}, row {}: there is no {} {}; they are numbered {} to {}.",
                                     variable.place(), (variable.rows == 1 ? at : at % variable.rows) + 1,
                                     thing, number, first, count - 1 + first));
    }
    return static_cast<int>(index);
}

/// Numbering from 0 shows in a 0, together with no use of the number `count`.
int firstNumber(std::initializer_list<const MatVariable*> indices, std::size_t count) {
    const auto uses = [&](double number) {
        return std::ranges::any_of(
            indices, [&](const MatVariable* v) { return std::ranges::count(v->values, number) > 0; });
    };
    return uses(0) && !uses(static_cast<double>(count)) ? 0 : 1;
}

Points pointsFromColumns(const MatVariable& table) {
    requireFinite(table);
    Points points{static_cast<int>(table.columns), std::vector<Vec3>(table.rows), &table};
    for (std::size_t row = 0; row < table.rows; ++row) {
        for (int axis = 0; axis < points.dimension; ++axis) {
            points.nodes[row][axis] = table.at(row, axis);
        }
    }
    return points;
}

/// The KTH layout: a vector for each coordinate.
Points pointsFromVectors(const Variables& variables) {
    Points points;
    for (const char* name : {"xnod", "ynod", "znod"}) {
        const MatVariable* coordinate = named(variables, name);
        if (coordinate == nullptr) {
            break;
        }
        requireFinite(*coordinate);
        if (!coordinate->isVector() ||
            (points.dimension > 0 && coordinate->values.size() != points.nodes.size())) {
            failListing(variables, "xnod and ynod must be vectors of one length.");
        }
        points.nodes.resize(coordinate->values.size());
        for (std::size_t node = 0; node < points.nodes.size(); ++node) {
            points.nodes[node][points.dimension] = coordinate->values[node];
        }
        ++points.dimension;
        points.source = coordinate;
    }
    return points;
}

/// The course's files both call their variable Expression1, so the two are told apart by what they hold, and
/// by their names only where that leaves a choice.
std::pair<const MatVariable*, const MatVariable*> findPointsAndBars(const Variables& variables) {
    Candidates tables;
    for (const MatVariable& variable : variables) {
        if (variable.kind == MatVariable::Kind::Dense && (variable.columns == 2 || variable.columns == 3)) {
            tables.push_back(&variable);
        }
    }
    std::vector<std::pair<const MatVariable*, const MatVariable*>> best;
    int bestScore = 0;
    for (const MatVariable* points : tables) {
        for (const MatVariable* bars : tables) {
            if (points == bars || bars->columns != 2 || points->rows < 2) {
                continue;
            }
            // A pair whose names or shapes fit but whose numbers do not is still chosen, to get a precise
            // error.
            const int score = fitAsNodeNumbers(*bars, points->rows) + (hintsAtBars(*bars) ? 3 : 0) +
                              (hintsAtPoints(*points) ? 3 : 0);
            if (score > bestScore) {
                best.clear();
                bestScore = score;
            }
            if (score == bestScore && score > 0) {
                best.emplace_back(points, bars);
            }
        }
    }
    if (best.empty()) {
        failListing(variables,
                    "no truss here. It takes points (N × 2 or N × 3, a row each) and lines (M × 2, whole "
                    "node numbers) as plain variables, in one file or in two opened together.");
    }
    if (best.size() > 1) {
        failListing(variables,
                    "it is not clear which array holds the points and which the lines; name them \"points\" "
                    "and \"lines\".");
    }
    return best.front();
}

std::vector<Bar> readBars(const MatVariable& table, std::size_t nodeCount, Warnings& warnings) {
    const int first = firstNumber({&table}, nodeCount);
    if (first == 0) {
        warnings.push_back(
            std::format("{} numbers the nodes from 0; Swaylab shows them from 1.", table.place()));
    }
    std::vector<Bar> bars(table.rows);
    for (std::size_t row = 0; row < table.rows; ++row) {
        bars[row] = {indexAt(table, row, first, nodeCount, "node"),
                     indexAt(table, table.rows + row, first, nodeCount, "node")};
    }
    return bars;
}

/// The course's coordinate form.
std::vector<MatrixEntry> readCoordinateForm(const Variables& variables, std::size_t size,
                                            std::set<const MatVariable*>& used) {
    const Candidates parts{named(variables, "rows"), named(variables, "cols"), named(variables, "vals")};
    if (std::ranges::count(parts, nullptr) == 3) {
        return {};
    }
    used.insert(parts.begin(), parts.end());
    if (!std::ranges::all_of(parts, [&](const MatVariable* part) {
            return part != nullptr && part->isVector() && parts[0] != nullptr &&
                   part->values.size() == parts[0]->values.size();
        })) {
        failListing(variables,
                    "a stiffness matrix in coordinate form needs rows, cols and vals of one length.");
    }
    requireFinite(*parts[2]);
    const int first = firstNumber({parts[0], parts[1]}, size);
    std::vector<MatrixEntry> entries(parts[2]->values.size());
    for (std::size_t at = 0; at < entries.size(); ++at) {
        entries[at] = {indexAt(*parts[0], at, first, size, "unknown"),
                       indexAt(*parts[1], at, first, size, "unknown"), parts[2]->values[at]};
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
            throw InputError(std::format("{}, row {}, column {}: {} is not a finite number.", matrix.place(),
                                         entry.row + 1, entry.column + 1, entry.value));
        }
    }
    return entries;
}

std::vector<MatrixEntry> readStiffness(const Variables& variables, std::size_t size,
                                       std::set<const MatVariable*>& used) {
    for (const char* name : {"k", "a"}) {
        if (const MatVariable* matrix = named(variables, name);
            matrix != nullptr && matrix->rows == size && matrix->columns == size) {
            used.insert(matrix);
            return readSquareForm(*matrix);
        }
    }
    return readCoordinateForm(variables, size, used);
}

}  // namespace

Model modelFromMat(const Variables& variables) {
    Points points = pointsFromVectors(variables);
    const MatVariable* barTable = nullptr;
    std::set<const MatVariable*> used;
    if (points.dimension >= 2) {
        barTable = named(variables, "bars");
        if (barTable == nullptr || barTable->kind != MatVariable::Kind::Dense || barTable->columns != 2) {
            failListing(variables, "xnod and ynod need an M × 2 array named bars.");
        }
        used = {named(variables, "xnod"), named(variables, "ynod")};
    } else {
        const auto [pointTable, lineTable] = findPointsAndBars(variables);
        points = pointsFromColumns(*pointTable);
        barTable = lineTable;
    }
    used.insert({points.source, barTable});

    Warnings warnings;
    std::vector<Bar> bars = readBars(*barTable, points.nodes.size(), warnings);
    std::vector<MatrixEntry> stiffness =
        readStiffness(variables, points.dimension * points.nodes.size(), used);
    std::vector<std::string> ignored;
    for (const MatVariable& variable : variables) {
        if (!used.contains(&variable)) {
            ignored.push_back(std::format("{} ({} × {})", variable.name, variable.rows, variable.columns));
        }
    }
    if (!ignored.empty()) {
        warnings.push_back(std::format("These variables are not used: {}.", joined(ignored)));
    }
    std::string name = std::filesystem::path(points.source->file).stem().string();
    if (name.size() > 6 && lowercase(name).ends_with("points")) {
        name.resize(name.size() - 6);
    }
    try {
        return {.truss = Truss(points.dimension, std::move(points.nodes), std::move(bars)),
                .name = name,
                .preset = Preset::Classroom,
                .storedStiffness = std::move(stiffness),
                .warnings = warnings};
    } catch (const InputError& error) {
        throw InputError(std::format("{}: {}", points.source->place(), error.what()));
    }
}

}  // namespace sway
