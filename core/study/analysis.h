#pragma once

#include <memory>
#include <optional>

#include "core/dynamics/simulation.h"
#include "core/reduction/smooth_space.h"
#include "core/study/structure.h"

namespace sway {

/// Everything needed to run a scene. Its parts are shared and never change, so any thread may hold one.
struct Setup {
    Scene scene;  ///< with its loads written out and sized
    std::shared_ptr<const Structure> structure;
    Dynamics dynamics;
    double period = 1;    ///< s: the first natural one
    double duration = 0;  ///< s: of a command or an export
    Warnings warnings;

    /// The truss has mechanisms that the basis hides, so the motion only shows the kind of thing it would do.
    [[nodiscard]] bool isQualitative() const { return structure->mechanismCount() > 0; }
    [[nodiscard]] std::int64_t stepCount() const;
};

/// Takes a scene through assembly, the stability check, the basis and the projection. It keeps each stage's
/// result, and for the next scene repeats only the stages that the change reaches. For one thread.
class Analysis {
public:
    /// `reserve` basis vectors are computed even if the scene asks for fewer, so that growing is instant.
    explicit Analysis(Index reserve = 0) : reserve_(reserve) {}

    /// Sets what the other calls work on.
    void setScene(Scene scene, Progress progress = {});

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Progress& progress() const { return progress_; }
    const std::shared_ptr<const Structure>& structure();
    const SmoothSpace& smoothSpace();
    /// The scene's loads or the guessed ones, with any classroom wind that lacks a gradient sized.
    Loads sizedLoads(Warnings& warnings);
    /// The lowest that is not zero, in Hz; of the smooth space for a drawing. Empty if nothing vibrates.
    std::optional<double> firstFrequency();
    /// Whether the scene is a drawing that is to be solved in its smooth space.
    bool worksInSmoothSpace();
    Setup setup();

private:
    const std::shared_ptr<const Basis>& basisFor(const Loads& loads);
    const Matrix& projectedLoads(const Loads& loads);
    Rayleigh rayleigh();

    /// All that depends on the structure, and goes when it does.
    struct Derived {
        std::shared_ptr<const Structure> structure;
        std::shared_ptr<const SmoothSpace> smoothSpace;
        std::optional<std::optional<double>> firstFrequency;
        std::shared_ptr<const Basis> basis;
        Loads basisLoads;
        std::optional<Loads> projectedFor;
        Matrix projectedLoads;
    };

    Index reserve_;
    Scene scene_;
    Progress progress_;
    std::shared_ptr<const Assembly> assembly_;
    Derived derived_;
    Excitation excitation_;
};

/// Why a smooth basis is in use, and what that means for the result.
std::string explainQualitative(const Structure& structure);

}  // namespace sway
