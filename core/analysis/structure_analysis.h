#pragma once

#include <memory>
#include <optional>

#include "core/analysis/structure.h"
#include "core/analysis/timing.h"
#include "core/assembly/excitation.h"
#include "core/base/cached.h"
#include "core/reduction/smooth_space.h"

namespace sway {

/// Gives what follows from a scene before any basis is chosen: the structure, its loads, its damping and its
/// time scales. Each costly stage is a pure function behind a Cached, whose type lists all that the stage
/// depends on, so a new scene repeats only the stages that its change reaches. It is for one thread.
class StructureAnalysis {
public:
    /// From so many unknowns on, a rebuild takes long enough to be seen.
    static constexpr Index largeSize = 10'000;

    /// Sets what the other calls work on.
    void setScene(Scene scene, Progress progress = {});
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Progress& progress() const { return progress_; }

    /// It has the stiffness of the scene's geometry. Under nonlinear geometry, that is the tangent at rest
    /// under the weight and the prestress, or under all loads if it takes those to give it any.
    const SharedStructure& structure();

    /// It has the linear stiffness of the drawn shape, whatever the geometry.
    const SharedStructure& drawnStructure();

    /// The part of the scene that a Linkage reads.
    [[nodiscard]] Scene linkageInputs() const;
    /// The same with its supports left to the scene's constraint method. It is null if they are eliminated.
    SharedStructure withSupportsAsRows(Warnings* warnings = nullptr);
    /// Whether the full model has bodies, joints, or supports that are not eliminated.
    bool needsLinkage(Warnings* warnings);
    bool isLarge() { return structure()->system->size() >= largeSize; }

    const SmoothSpace& smoothSpace();
    /// Whether the scene is an underbraced model that is to be solved in its smooth space.
    bool worksInSmoothSpace();

    /// The scene's loads or the guessed ones. A classroom wind that lacks a gradient gets one.
    Loads sizedLoads(Warnings* warnings = nullptr);
    const Excitation& excitation();

    /// The lowest frequency that is not zero, in Hz, or empty if nothing vibrates. An underbraced model has
    /// that of its smooth space, and a nonlinear one with mechanisms that of a swing under its loads, if that
    /// is lower.
    std::optional<double> firstFrequency();
    /// The structure's lowest modes. They also settle firstFrequency(), which saves a second solve.
    LowestEigenpairs modes(const EigenOptions& options);
    const Eigenpairs& slowestTwoModes();
    Rayleigh rayleigh();
    TimeDemands timeDemands();
    /// A default step is no longer than `longestStep`.
    Timing timing(double longestStep = HUGE_VAL);

protected:
    /// While a node is dragged, the wind keeps its gusts, which would take long to fit to each shape.
    void setDragged(bool isDragged) { isDragged_ = isDragged; }
    [[nodiscard]] bool isDragged() const { return isDragged_; }
    /// Settles firstFrequency() with a value that came about anyway.
    void assumeFirstFrequency(std::optional<double> frequency);

private:
    SharedStructure restingStructure();

    /// The structure without the bracing that stands for its joints, where there is such a one.
    const SharedStructure& withoutJoints();

    /// The lowest frequency of the structure's elastic motion.
    std::optional<double> elasticFrequency();

    Scene scene_;
    Progress progress_;
    bool isDragged_ = false;
    SharedStructure structure_;  ///< It is null until structure() has been called for this scene.
    SharedStructure drawn_;

    Cached<Assembly(Scene)> assembly_;
    Cached<Structure(std::shared_ptr<const Assembly>, Supports, Warnings)> bare_;
    Cached<Structure(SharedStructure, Scene, Warnings)> jointed_;
    Cached<Structure(SharedStructure, Scene, bool)> asRows_;
    Cached<Structure(SharedStructure, Scene, Loads)> stiffened_;
    Cached<Structure(SharedStructure, Scene, Loads, bool)> underWeight_;
    Cached<Structure(SharedStructure, Scene, Loads, bool)> underAllLoads_;
    Cached<SmoothSpace(SharedStructure)> smoothSpace_;
    Cached<Loads(SharedStructure, std::shared_ptr<const SmoothSpace>, Loads)> sizedLoads_;
    Cached<Excitation(std::shared_ptr<const Assembly>, Loads, PrescribedMotions, bool)> excitation_;
    Cached<std::optional<double>(SharedStructure, SharedStructure)> firstFrequency_;
    Cached<Eigenpairs(SharedStructure)> slowestTwoModes_;
    Cached<double(SharedStructure, Loads)> suddenLoadPeriod_;
    Cached<std::optional<double>(SharedStructure, Scene, Loads, bool)> linkagePeriod_;
};

}  // namespace sway
