#pragma once

#include "core/io/models/draft.h"
#include "core/io/tables/layout.h"

namespace sway {

/// Reads every cell that the layout gives a meaning, in the units that the headers name. Throws InputError
/// with the cell's place.
Draft draftFromTables(const Layout& layout, const ImportOptions& options);

}  // namespace sway
