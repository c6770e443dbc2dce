#pragma once

#include <filesystem>

#include "core/io/models/draft.h"

namespace sway {

// One function for each format that holds a whole model in one file. All throw InputError with the place.

Draft readObj(const std::filesystem::path& path);
Draft readDxf(const std::filesystem::path& path);
Draft readGmsh(const std::filesystem::path& path);
/// Legacy .vtk, .vtp and .vtu.
Draft readVtk(const std::filesystem::path& path);
Draft readAbaqus(const std::filesystem::path& path);
Draft readNastran(const std::filesystem::path& path);

}  // namespace sway
