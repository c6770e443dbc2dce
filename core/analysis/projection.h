#pragma once

#include <memory>
#include <vector>

#include "core/analysis/structure.h"
#include "core/base/cached.h"
#include "core/constraints/coupling.h"

namespace sway {

/// The stages from a basis to a model: it adds the static shapes that joints and moving supports need,
/// projects the loads, and builds the model. Only the last is repeated when a slider sets the size or the
/// wind's strength, and its cost does not grow with the structure.
class GalerkinProjection {
public:
    struct Request {
        SharedStructure structure;
        SharedBasis basis;
        Index size = 0;
        Loads loads;
        Excitation excitation;
        Rayleigh rayleigh;
        std::shared_ptr<const Matrix> moreForces;  ///< Their static shapes are added too. It may be null.
    };
    /// Of the scene it reads the bodies, the joints, the constraint settings and the basis's static nodes and
    /// enrichment.
    std::shared_ptr<const CoupledModel> model(const Request& request, const Scene& scene,
                                              const Progress& progress);

    struct ProjectedLoads {
        Matrix patterns;                      ///< BᵀP
        Vector norms;                         ///< Those of the columns of P.
        std::shared_ptr<const Matrix> whole;  ///< P itself, which only a reduced nonlinear model keeps.
    };

private:
    Cached<Basis(SharedStructure, SharedBasis, std::vector<Index>, std::shared_ptr<const Matrix>)> enriched_;
    Cached<ProjectedLoads(SharedStructure, SharedBasis, Loads)> loads_;
};

/// The matrix P in the unknowns, for the loads of a UnitLoads and then the moving supports.
Matrix patternsInUnknowns(const System& system, const Loads& unitLoads);

/// Throws InputError if the linkage's equations, which are dense, would be too large.
void requireSmallLinkage(std::size_t attachedUnknowns, const Bodies& bodies);

}  // namespace sway
