#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/model/scene.h"
#include "core/model/unit_labels.h"

namespace sway {

struct SheetColumn {
    Column kind = Column::Ignore;  ///< A result is of no kind, and cannot be edited.
    std::string name;
    std::optional<Quantity> quantity;
    ShownUnit unit;

    /// Gives text such as "Fx (kN)".
    [[nodiscard]] std::string heading() const;
    [[nodiscard]] bool holdsWords() const {
        return kind == Column::Fix || kind == Column::Element || kind == Column::Hinges;
    }
    /// A new row needs a value in such a column.
    [[nodiscard]] bool isRequired() const {
        return (kind >= Column::X && kind <= Column::Z) || kind == Column::From || kind == Column::To;
    }
    /// `value` is as column_edits.h has it. NaN gives an empty text.
    [[nodiscard]] std::string textOf(double value, int digits) const;
};

/// The layout of a table of a scene's nodes or members, with a row for each.
struct Sheet {
    bool ofMembers = false;
    std::vector<SheetColumn> columns;
    std::vector<int> order;  ///< It has the index of the node or the member in each row.
};

/// The columns that describe the model, with its numbers first. With `ofFrame` they include those of beams.
std::vector<SheetColumn> modelColumns(const Scene& scene, bool ofMembers, bool ofFrame);

struct Paste {
    std::string_view text;  ///< Tabs or semicolons part the cells.
    int row = 0;            ///< The first cell goes here, unless there are headings or numbers to go by.
    int column = 0;
    bool prefersComma = false;  ///< It settles whether 1,234 has a decimal comma, if no other cell does.
};

/// Writes the cells into the scene, and adds nodes or members for the rows past the last. Cells over results
/// are passed over. Throws InputError, which names the bad cells.
Scene withCellsPasted(const Scene& scene, const Sheet& sheet, const Paste& paste, Warnings& warnings);

}  // namespace sway
