#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "core/model/scene.h"

namespace sway {

/// Whether the file's name says that it holds a model rather than a scene.
bool isModelFile(const std::filesystem::path& path);

/// Reads or generates the model that `source` names. Several files may come in any order. Throws InputError.
std::shared_ptr<const Model> loadModel(const ModelSource& source);

}  // namespace sway
