#pragma once

#include <memory>
#include <optional>

#include "core/analysis/buckling.h"
#include "core/analysis/lazy.h"
#include "core/analysis/structure.h"
#include "core/analysis/timing.h"
#include "core/constraints/constraint_report.h"
#include "core/constraints/vibration.h"
#include "core/dynamics/simulation.h"

namespace sway {

/// Everything needed to run a scene. Its parts are shared and never change, so any thread may hold one.
struct Setup {
    Scene scene;  ///< Its loads are written out and sized.
    std::shared_ptr<const Structure> structure;
    Dynamics dynamics;
    /// If the scene asks for a comparison: the full model, or an underbraced one's largest polynomial basis.
    /// It has the integrator and the step of `dynamics`, so that the two differ by their bases alone.
    std::optional<Dynamics> reference;
    double period = 1;    ///< The first natural period, in s.
    double duration = 0;  ///< The duration of a command or an export, in s.
    Warnings warnings;
    bool isDragged = false;  ///< A node is on its way, so the next set-up is near.

    ConstraintReport constraintReport;
    /// The modes of the truss and its linkage together. It is null without a linkage, without an equilibrium,
    /// or in a large full basis.
    std::shared_ptr<const Vibration> vibration;

    SharedStructure drawnStructure;
    /// If the scene asks for it, the same under linear geometry, which runs beside this one as a ghost.
    std::shared_ptr<const Setup> linearTwin;

    /// These are found only on request. The signals are all at their highest or all at their lowest,
    /// whichever is worse.
    struct Later {
        Lazy<Buckling> safety;  ///< It has only the first mode.
        Lazy<Buckling> bucklingModes;
    };
    std::shared_ptr<Later> later = std::make_shared<Later>();

    /// The natural frequencies in this basis, in Hz. They are empty if they are not known.
    [[nodiscard]] Vector frequencies() const;
    /// The truss has mechanisms, so the motion only shows the kind of thing it would do.
    [[nodiscard]] bool isQualitative() const {
        return structure->mechanismCount() > 0 && !structure->isNonlinear();
    }
    [[nodiscard]] std::int64_t stepCount() const {
        return Timing{period, duration, dynamics.step}.stepCount();
    }
};

/// So many buckling modes of a set-up can be shown.
constexpr Index shownBucklingModes = 10;

/// These fill in Setup::Later. A structure that has no buckling analysis gets a refusal.
const Buckling& safetyOf(const Setup& setup, const Progress& progress = {});
const Buckling& bucklingModesOf(const Setup& setup, const Progress& progress = {});

/// Warns if a run stands although its loads are past buckling. A nonlinear one does that only if nothing
/// disturbs it.
std::optional<std::string> bucklingWarning(const Setup& setup, const Progress& progress = {});

/// Says what a reduced nonlinear run has found amiss with its basis.
Warnings warningsAbout(const NonlinearState& state);

/// Collects the warnings about the basis, the damping, the step and the integrator.
Warnings warningsAbout(const Setup& setup);

/// Warns if a run which stops at `time` leaves out part of a load.
std::optional<std::string> explainCutLoad(const Setup& setup, double time);

/// Says why the result is qualitative, and what that means.
std::string explainQualitative(const Structure& structure, BasisType type = BasisType::Polynomial);

/// Says that an underbraced model has mechanisms even among its smooth shapes.
std::string explainSmoothMechanisms(Index mechanisms);

/// Says that a basis of this size takes only some of the modes of a repeated frequency.
std::string explainSplit(Index size);

/// Runs `steps` steps, and calls `visit` after at most `most` of them, evenly spread. Throws InputError if
/// the run would be absurdly long.
void sampleRun(const Dynamics& dynamics, std::int64_t steps, std::int64_t most, const Progress& progress,
               const std::function<void(const Simulation&)>& visit);

}  // namespace sway
