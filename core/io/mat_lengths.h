#pragma once

#include <filesystem>

namespace sway {

/// Throws InputError unless this is a MAT file that is as long as its variables say. matio trusts those
/// lengths: it allocates them, and does not check that the last variable is whole.
void checkMatLengths(const std::filesystem::path& path);

}  // namespace sway
