#pragma once

#include <filesystem>

#include "core/io/json_fields.h"
#include "core/model/scene.h"

// The values in a scene that are more than a number or a name.

namespace sway::codec {

/// [x, y] or [x, y, z].
struct Point {
    int dimension = 3;

    [[nodiscard]] Vec3 read(const JsonPlace& place) const;
    [[nodiscard]] Json write(const Vec3& point) const;
};

/// One value that is not negative for each direction, or one for all.
struct PerDirection {
    int dimension = 3;

    [[nodiscard]] Vec3 read(const JsonPlace& place) const;
    [[nodiscard]] Json write(const Vec3& values) const { return Point{dimension}.write(values); }
};

/// A node's number in the file, its index in memory.
struct Node {
    const Truss* truss = nullptr;
    bool mustBeUsed = false;

    [[nodiscard]] int read(const JsonPlace& place) const;
    [[nodiscard]] Json write(int node) const { return truss->numberOf(node); }
};

/// Two node numbers.
struct BarEnds {
    const Numbering* numbers = nullptr;
    int nodeCount = 0;

    [[nodiscard]] Bar read(const JsonPlace& place) const;
    [[nodiscard]] Json write(const Bar& bar) const { return {(*numbers)[bar[0]], (*numbers)[bar[1]]}; }
};

/// [row, column, value] of a square matrix, from 1.
struct Entry {
    int size = 0;

    [[nodiscard]] MatrixEntry read(const JsonPlace& place) const;
    [[nodiscard]] static Json write(const MatrixEntry& entry) {
        return {entry.row + 1, entry.column + 1, entry.value};
    }
};

/// A list of nodes, "base" or "all". Leaves the support's directions empty.
struct NodeSet {
    const Truss* truss = nullptr;

    [[nodiscard]] Support read(const JsonPlace& place) const;
    [[nodiscard]] Json write(const Support& support) const;
};

/// "xz".
struct Axes {
    int dimension = 3;

    [[nodiscard]] Directions read(const JsonPlace& place) const;
    [[nodiscard]] static Json write(Directions directions) { return directionLetters(directions); }
};

/// One number, or one for each bar.
struct BarValues {
    int barCount = 0;
    Number number;

    [[nodiscard]] PerBar read(const JsonPlace& place) const;
    [[nodiscard]] Json write(const PerBar& values) const;
};

/// Relative to the scene's folder in the file, absolute in memory.
struct Path {
    std::filesystem::path folder;
    /// Those that were read through this codec or its copies.
    std::shared_ptr<std::vector<Shared<Record>>> records = std::make_shared<std::vector<Shared<Record>>>();

    [[nodiscard]] std::filesystem::path read(const JsonPlace& place) const;
    [[nodiscard]] Json write(const std::filesystem::path& path) const;
};

/// A file of numbers, which `load` reads.
struct TableFile {
    Path path;
    std::function<Table(const std::filesystem::path&)> load;

    [[nodiscard]] Shared<Table> read(const JsonPlace& place) const;
    [[nodiscard]] Json write(const Shared<Table>& table) const { return path.write(table->file); }
};

/// "full", "none", or the files of the user's own result.
struct Compared {
    Path path;
    const Truss* truss = nullptr;

    [[nodiscard]] Comparison read(const JsonPlace& place) const;
    [[nodiscard]] Json write(const Comparison& comparison) const;
};

/// A bar's number in the file, its index in memory.
struct BarNumber {
    const Truss* truss = nullptr;

    [[nodiscard]] int read(const JsonPlace& place) const;
    [[nodiscard]] Json write(int bar) const { return truss->barNumbers()[bar]; }
};

/// One of some names, kept as it is.
struct Name {
    std::vector<std::string> names;

    [[nodiscard]] std::string read(const JsonPlace& place) const { return names[readChoice(place, names)]; }
    [[nodiscard]] static Json write(const std::string& name) { return name; }
    [[nodiscard]] std::string values() const { return joined(names); }
};

/// An object of dotted keys in the file, KEY=VALUE in memory.
struct Overrides {
    [[nodiscard]] static std::vector<std::string> read(const JsonPlace& place);
    [[nodiscard]] static Json write(const std::vector<std::string>& assignments);
};

struct UnitName {
    const std::vector<Unit>* units = nullptr;

    [[nodiscard]] Unit read(const JsonPlace& place) const;
    [[nodiscard]] static Json write(const Unit& unit) { return unit.name; }
    [[nodiscard]] std::string values() const;
};

/// Rows of two or three coordinates, all alike.
struct Coordinates {
    struct Table {
        int dimension = 0;
        std::vector<Vec3> nodes;
    };

    [[nodiscard]] static Table read(const JsonPlace& place);
    [[nodiscard]] static Json write(const Table& table);
};

}  // namespace sway::codec
