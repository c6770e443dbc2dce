#pragma once

#include "core/io/models/abaqus_mesh.h"

namespace sway {

/// A step's keywords, with those of at most one of its load cases.
struct AbaqusStep {
    const AbaqusKeyword* keyword = nullptr;
    std::vector<AbaqusMesh::Other> contents;
    bool isPerturbation = false;  ///< it neither inherits loads nor passes its own on
    bool isModal = false;         ///< it works with the modes, and so the supports, of an earlier step
};

/// What leads up to one load case.
struct AbaqusHistory {
    std::vector<AbaqusMesh::Other> modelData;  ///< outside every step
    std::vector<AbaqusStep> steps;             ///< the chosen one last
};

/// Whether the keyword loads the structure, be it read or not.
bool isAbaqusLoad(const AbaqusKeyword& keyword);

/// Each *LOAD CASE is a case, and each other step that has a load or moves a support; if there is none, every
/// step is. Throws InputError.
AbaqusHistory chooseAbaqusCase(const std::vector<AbaqusMesh::Other>& keywords, const ImportOptions& options,
                               Draft& draft);

}  // namespace sway
