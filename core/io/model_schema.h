#pragma once

#include <filesystem>

#include "core/io/json_fields.h"
#include "core/model/repairs.h"

namespace sway {

/// The scene's key "model". Reading loads the model, unless `known` has the same source, and returns the
/// repairs that are to follow once the rest of the scene has been read.
std::vector<Repair> describeModel(Fields& fields, Scene& scene, const std::filesystem::path& folder,
                                  const Scene& known);

/// The keys that `describe` looks for.
std::vector<std::string> keysOfScene(const std::function<void(Fields&, Scene&)>& describe);

}  // namespace sway
