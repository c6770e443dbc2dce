#pragma once

#include <memory>

#include "core/assembly/assembly.h"
#include "core/assembly/dof_map.h"

namespace sway {

/// An assembly on its supports: K and M in the unknowns.
struct System {
    System(std::shared_ptr<const Assembly> assembled, Supports held);

    [[nodiscard]] const Truss& truss() const { return assembly->truss(); }
    [[nodiscard]] Index size() const { return dofs.unknownCount(); }
    /// A column for each axis: every free node moves by 1 along it.
    [[nodiscard]] Matrix translations() const;

    std::shared_ptr<const Assembly> assembly;
    Supports supports;
    DofMap dofs;
    SparseMatrix stiffness;
    SparseMatrix mass;
    Vector stiffnessScale;  ///< S, from nodeTraces
};

}  // namespace sway
