#pragma once

#include "core/io/tables/condition_words.h"
#include "core/io/tables/node_index.h"

namespace sway {

/// The headers that a table of supports or loads with none could have, the likeliest first. Each comes with
/// the table, which is transposed for some.
std::vector<Grid> withGuessedHeaders(const Grid& table, Topic topic, const NodeIndex& index);

/// One table from a list of loaded nodes and their forces, a row for each or one for all. Empty if they are
/// not.
std::optional<Grid> joinNodesAndForces(const Grid& nodes, const Grid& forces, const NodeIndex& index);

}  // namespace sway
