#pragma once

#include <vtkSmartPointer.h>

#include <filesystem>

class vtkDataSet;

namespace sway {

/// A legacy .vtk, a .vtp or a .vtu file, as VTK reads it. Throws InputError with VTK's own complaint.
vtkSmartPointer<vtkDataSet> readVtkDataset(const std::filesystem::path& path);

}  // namespace sway
