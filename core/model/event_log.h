#pragma once

#include "core/model/linkage_state.h"
#include "core/model/scene.h"

namespace sway {

/// An equilibrium under a multiple of the mean loads.
struct PathPoint {
    double factor = 0;
    std::vector<double> displacements;  ///< They are in nodal rows.
    bool isStable = true;

    bool operator==(const PathPoint&) const = default;
};

/// Something to look at: the run, or a shape in its place.
struct ShownResult {
    enum class Kind : std::uint8_t { Run, Static, Mode, BasisVector, Buckling, OnPath };

    Kind kind = Kind::Run;
    std::ptrdiff_t index = 0;  ///< It chooses the mode or the basis vector.
    double amplitude = 1;      ///< The shape's largest displacement is scaled to this.
    Shared<Loads> loads;       ///< The static shape is under these, if they are set, and not the scene's.
    Shared<PathPoint> point;   ///< It is what Kind::OnPath shows.

    [[nodiscard]] bool isShape() const {
        return kind == Kind::Mode || kind == Kind::BasisVector || kind == Kind::Buckling;
    }
    bool operator==(const ShownResult&) const = default;
};

/// Something that was done to a run.
struct Event {
    enum class Kind : std::uint8_t {
        Edit,     ///< The run goes on with `scene`.
        Restart,  ///< It starts from the scene's initial state. This occurs only at time 0.
        Gust,     ///< A gust blows for `duration`.
        Release,  ///< The structure is released from rest in `shape`.
        Keep,     ///< A copy of the run goes on for comparison, untouched by later edits.
        Forget,   ///< That copy is dropped.
        Pull,     ///< It starts `pull`, or moves its target.
        LetGo,
        Break,  ///< The member with the number `bar` breaks.
    };

    double time = 0;
    Kind kind = Kind::Edit;
    Scene scene;
    double duration = 0;
    ShownResult shape;
    sway::Pull pull;
    std::int64_t bar = 0;
};

/// All that was done to a run since time 0, in order. Playing it again gives the same motion.
using EventLog = std::vector<std::shared_ptr<const Event>>;

}  // namespace sway
