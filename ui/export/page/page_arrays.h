#pragma once

#include <string>

#include "core/io/json_text.h"
#include "ui/export/wireframe.h"

namespace sway {

/// The long lists of numbers of a web page, packed as ui/export/player/arrays.ts reads them. A list that
/// occurs twice is stored once.
class PageArrays {
public:
    /// Returns the list's number.
    int add(const std::vector<int>& values);

    /// Each column is rounded to whole parts of its largest entry, of which that has `parts`. An entry is
    /// stored as its difference from the one before, which is small and so packs well.
    Json addSeries(const Matrix& columns, int parts);
    /// The same for shapes with three rows for each point, whose differences are from a neighbouring point.
    Json addShapes(const Matrix& columns, int parts, const Wireframe& wireframe);

    [[nodiscard]] const std::vector<std::string>& packed() const { return packed_; }

private:
    Json add(const Matrix& columns, int parts, const std::function<Index(Index)>& before);

    std::vector<std::string> packed_;
};

}  // namespace sway
