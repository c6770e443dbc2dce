#pragma once

#include <set>

#include "core/io/tables/condition_words.h"
#include "core/io/tables/layout.h"
#include "core/io/tables/node_index.h"

namespace sway {

/// Whether a table's header or name says that it holds supports or loads, which makes it unlikely as nodes or
/// bars.
bool suggestsConditions(const Grid& table);

/// The tables of supports and loads that come with those of nodes and bars.
class ConditionTables {
public:
    /// `arrays` are from MAT files. They are taken by their names alone, and of each topic only the first
    /// that can be read, since a workspace holds the same loads in several forms.
    ConditionTables(const std::vector<Grid>& tables, const std::vector<Grid>& arrays, const Layout& layout);

    [[nodiscard]] bool includes(const Grid& table) const;
    /// The first unit of force that a header names; empty if none does.
    [[nodiscard]] std::string forceUnit() const;

    struct Outcome {
        std::set<const Grid*> accountedFor;  ///< read, or named in a warning
        bool givesLoads = false;             ///< so that no default load may be put in, even if none was read
    };

    /// A table whose layout is not clear is named in a warning. Throws InputError for a bad cell under a
    /// header.
    Outcome applyTo(Draft& draft, NodeIndex index, const Units& units, const ImportOptions& options) const;

    struct Entry {
        const Grid* source = nullptr;
        Grid cells;  ///< with any header that it has from the table above, or in its first column
        Topic topic = Topic::Other;
    };

private:
    std::vector<Entry> entries_;
};

}  // namespace sway
