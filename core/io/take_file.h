#pragma once

#include <filesystem>

#include "core/model/take.h"

namespace sway {

// A take as JSON. Each edit is written as its difference from the one before, and the first from `scene`.

void saveTake(const Take& take, const Scene& scene, const std::filesystem::path& path);
/// Throws InputError.
Take readTake(const std::filesystem::path& path, const Scene& scene);

}  // namespace sway
