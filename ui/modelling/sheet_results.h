#pragma once

#include "core/io/sheet.h"
#include "core/playback/snapshot.h"

namespace sway {

/// A column that cannot be edited.
struct ResultColumn {
    /// Gives the value for a node or a member, in the scene's units, or NaN if it has none.
    using Values = std::function<double(int index)>;

    SheetColumn column;
    Values values;
    std::string tip;
};

/// The results of a scene's nodes or members. With no snapshot they are empty, and so are the forces unless
/// they `haveMeaning`.
std::vector<ResultColumn> resultColumns(const Scene& scene, bool ofMembers,
                                        const std::shared_ptr<const Snapshot>& snapshot, bool haveMeaning);

}  // namespace sway
