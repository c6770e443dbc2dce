#pragma once

#include "core/io/models/draft.h"
#include "core/io/models/nastran_bulk.h"
#include "core/io/models/nastran_case_control.h"

namespace sway {

/// The subcase that `options` choose, with its sets filled in. If the case control selects no loads or no
/// supports at all, the bulk data's own sets are offered. Throws InputError.
NastranSubcase chooseNastranSubcase(std::vector<NastranSubcase> subcases, NastranBulk& bulk,
                                    const ImportOptions& options, Draft& draft);

/// Gives the draft, which has its nodes, the supports and loads of `subcase`. Throws InputError.
void readNastranActions(const NastranSubcase& subcase, NastranBulk& bulk, Draft& draft);

}  // namespace sway
