#pragma once

#include <memory>
#include <optional>

#include "core/analysis/setup.h"
#include "core/base/cached.h"

namespace sway {

/// The terms of the equations of motion at one instant, in nodal rows.
struct NodalTerms {
    Vector strained;  ///< u + βu̇, at which the internal force includes its damping.
    Vector loads;
    Vector inertia;  ///< M (ü + αu̇); empty in statics.
};

/// What holds a structure, against what loads it. The difference is inertia and damping.
struct Balance {
    std::vector<std::pair<int, Vec3>> reactions;  ///< Each held node, with the force of its support on it.
    std::vector<Vec3> moments;                ///< The moment of each of those supports; empty for a truss.
    Vec3 held;                                ///< Their sum, with that of the joints to the ground.
    Vec3 loads;                               ///< The sum of those on the truss and the bodies.
    std::shared_ptr<const NodalTerms> nodal;  ///< Only the balance of a CoupledModel has them.
};

/// The supports take what the internal force leaves unbalanced, f(u) − force, along the directions that they
/// hold. Their springs add −k u. `force` is all else that acts on the nodes, and `loads` the applied part of
/// it.
Balance balanceOf(const System& system, const Vector& displacements, const Vector& force,
                  const Vector& loads);

/// The same with the bodies and joints of a model, under these amplitudes of its loads. `inertia` is M ü, and
/// empty in statics.
Balance balanceOf(const CoupledModel& model, const Vector& displacements, const Vector& loads,
                  const LinkageState& linkage, const Vector& amplitudes, const Vector& inertia = {});

/// The forces of the supports on a moving structure: their rows of M ü + C u̇ + K u − f. With joints they are
/// the means over the last step.
class ReactionMeter {
public:
    /// `state` is that of a run of `setup` at `time`.
    Balance read(const std::shared_ptr<const Setup>& setup, const State& state, const Excitation& excitation,
                 double time);

private:
    struct Prepared {
        Matrix patterns;
        /// It stands in for the modes of a large full model whose mass couples the supports to the rest.
        std::optional<Factorisation> mass;
    };
    static Prepared prepare(const std::shared_ptr<const Setup>& setup);

    Cached<Prepared(std::shared_ptr<const Setup>)> prepared_;
};

}  // namespace sway
