#pragma once

#include "core/io/models/draft.h"
#include "core/io/tables/conditions.h"

namespace sway {

struct TableDraft {
    Draft draft{Draft::Kind::Mesh};
    ConditionTables::Outcome conditions;
};

/// Reads every cell that the layout gives a meaning, in the units that the headers name. Throws InputError
/// with the cell's place.
TableDraft draftFromTables(const Layout& layout, const ConditionTables& conditions,
                           const ImportOptions& options);

}  // namespace sway
