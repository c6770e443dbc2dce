#pragma once

#include "core/io/sheet.h"
#include "ui/session/session.h"

namespace sway {

/// A column that cannot be edited.
struct ResultColumn {
    /// Gives the value for a node or a member, in the scene's units, or NaN if it has none.
    using Values = std::function<double(int index)>;

    SheetColumn column;
    const char* tip = "";
    Values values;
};

/// The results of the nodes or the members at the instant that is shown, in the picture's units.
std::vector<ResultColumn> resultColumns(Session& session, bool ofMembers);

}  // namespace sway
