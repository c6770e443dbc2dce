#include "core/assembly/system.h"

#include <utility>

namespace sway {

System::System(std::shared_ptr<const Assembly> assembled, Supports held)
    : assembly(std::move(assembled)),
      supports(std::move(held)),
      dofs(truss(), supports),
      stiffness(dofs.eliminate(assembly->stiffness)),
      mass(dofs.eliminate(assembly->mass)),
      stiffnessScale(dofs.toUnknowns(nodeTraces(assembly->stiffness, truss().dimension()))) {}

Matrix System::translations() const {
    Matrix shapes = Matrix::Zero(size(), truss().dimension());
    for (Index unknown = 0; unknown < size(); ++unknown) {
        shapes(unknown, dofs.directionOf(unknown)) = 1;
    }
    return shapes;
}

}  // namespace sway
