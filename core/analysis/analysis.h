#pragma once

#include <memory>
#include <optional>

#include "core/analysis/projection.h"
#include "core/analysis/setup.h"
#include "core/analysis/structure_analysis.h"
#include "core/reduction/error_estimator.h"

namespace sway {

/// Goes on from the structure to a basis, a reduced model and its error estimator, with the same caching.
class Analysis : public StructureAnalysis {
public:
    /// `reserve` basis vectors are computed even if the scene asks for fewer, so that growing is instant.
    explicit Analysis(Index reserve = 0) : reserve_(reserve) {}

    /// The model in the scene's basis.
    std::shared_ptr<const CoupledModel> reducedModel() { return reducedModel(basisSize()); }
    /// What a run is compared with: the full model, or the largest polynomial basis of an underbraced one,
    /// under an integrator that is stable.
    Dynamics reference(double step);
    /// Statics and modes use that model too, but with the supports held by the scene's constraint method.
    std::shared_ptr<const CoupledModel> fullModel();
    /// It belongs to reducedModel(), and is null if K is singular, if nothing is reduced, or under nonlinear
    /// geometry, whose run has its own.
    std::shared_ptr<const ErrorEstimator> errorEstimator();

    Setup setup();
    /// It skips settleBasisSize(), and so uses the size that this structure last had.
    Setup quickSetup();
    /// Doubles a basis that chooses its own size until a trial run finds it good. Returns whether the size
    /// has changed.
    bool settleBasisSize();

    /// Call it before each scene. During a drag, a new automatic basis is the static response of the new
    /// structure to the forces K B of the basis before the drag. That costs one solve for each vector. It
    /// keeps the loads' shapes, and is a step of inverse iteration for the modes.
    void followDrag(bool on);

    /// The scene in a few Ritz vectors, to play while its own basis is made; empty if that would save little.
    std::optional<Scene> provisionalScene();
    /// Computes the reserve of a large model, which setup() leaves out.
    void fillReserve();

private:
    struct Reduction {
        Cached<Basis(BasisInputs)> basis;
        GalerkinProjection projection;
    };
    /// The stages of one structure. They are dropped with it, since their results take most of the memory.
    struct Stages {
        SharedStructure structure;
        Reduction chosen;
        Reduction reference;
        Reduction withSupportRows;
        Cached<ErrorEstimator(SharedStructure, SharedBasis, Loads, std::vector<Index>,
                              std::vector<ErrorEstimator::Sine>)>
            estimator;
        Cached<int(Scene)> settledSize;
        Cached<Matrix(Loads)> largeDeflection;
    };
    Stages& stages();

    /// Whether the basis is not used. Under nonlinear geometry only a stable truss is reduced, and by default
    /// only a large one that cannot break.
    bool runsInFull();

    /// It is null unless the basis is to get the shapes of a large deflection.
    std::shared_ptr<const Matrix> largeDeflectionForces(BasisType type);

    /// Adds the set-up's linear twin, or a warning that there is none.
    void addLinearTwin(Setup& setup);

    /// The least size of a basis that chooses its own: the usual one, and the shapes of any moving loads.
    int leastOwnSize();
    int basisSize();
    std::shared_ptr<const CoupledModel> reducedModel(int size);
    std::shared_ptr<const CoupledModel> modelIn(Reduction& reduction, const SharedStructure& checked,
                                                BasisType type, int size);
    BasisInputs basisInputs(const SharedStructure& checked, BasisType type);
    /// Gives at most `count` displacements of the reference run, in the unknowns.
    Matrix sampleReference(Index count);
    std::shared_ptr<const ErrorEstimator> estimatorOf(const CoupledModel& model);
    double trialError(int size);
    /// Whether a load at this frequency, in Hz, drives more than the lowest modes.
    bool isFast(double frequency) { return frequency > 2 * firstFrequency().value_or(HUGE_VAL); }
    Index affordableReserve();

    Index reserve_;
    Stages stages_;
    std::shared_ptr<Analysis> linearTwin_;
    Matrix dragForces_;  ///< It is empty unless a drag has a basis to follow.
};

}  // namespace sway
