#pragma once

#include <memory>
#include <optional>

#include "core/analysis/setup.h"
#include "core/base/cached.h"

namespace sway {

/// The terms of the equations of motion at one instant, in nodal rows.
struct NodalTerms {
    /// u + βu̇, at which a linear force includes its damping. Under nonlinear geometry it is u.
    Vector strained;
    Vector loads;
    Vector inertia;  ///< M (ü + αu̇), with any damping that `strained` leaves out; empty in statics.
};

/// What holds a structure, against what loads it. The difference is inertia and damping.
struct Balance {
    std::vector<std::pair<int, Vec3>> reactions;  ///< Each held node, with the force of its support on it.
    std::vector<Vec3> moments;                ///< The moment of each of those supports; empty for a truss.
    Vec3 held;                                ///< Their sum, with that of the joints to the ground.
    Vec3 loads;                               ///< The sum of those on the truss and the bodies.
    std::shared_ptr<const NodalTerms> nodal;  ///< Only the balance of a CoupledModel has them.
};

/// A nodal displacement, and how the members' forces follow from it.
struct Strained {
    const Vector& displacements;
    MemberLaw law;
};

/// The supports take what the internal force leaves unbalanced, f(u) − force, along the directions that they
/// hold. Their springs add −k u. `force` is all else that acts on the nodes, and `loads` the applied part of
/// it.
Balance balanceOf(const System& system, const Strained& strained, const Vector& force, const Vector& loads);

/// The same with the bodies and joints of a model, under these amplitudes of its loads. `inertia` is M ü, and
/// empty in statics.
Balance balanceOf(const CoupledModel& model, const Strained& strained, const Vector& loads,
                  const LinkageState& linkage, const Vector& amplitudes, const Vector& inertia = {});

/// The forces of the supports on a moving structure: their rows of M ü + C u̇ + K u − f. With joints they are
/// the means over the last step.
class ReactionMeter {
public:
    /// `state` is that of a run of `setup` at `time`.
    Balance read(const std::shared_ptr<const Setup>& setup, const State& state, const Excitation& excitation,
                 double time);
    /// The same for a linear run, in which the forces are an affine function of `loading` and the joints'
    /// forces.
    Balance readLinear(const std::shared_ptr<const Setup>& setup, const Loading& loading,
                       const LinkageState& linkage);

private:
    struct Prepared {
        Matrix patterns;
        /// It stands in for the modes of a large full model whose mass couples the supports to the rest.
        std::optional<Factorisation> mass;
    };
    static Prepared prepare(const std::shared_ptr<const Setup>& setup);

    /// The nodal force M (ü + αu̇) that goes with a net force on the coordinates.
    [[nodiscard]] static Vector inertiaOf(const CoupledModel& model, const Prepared& prepared,
                                          const Vector& net, const Vector& amplitudes);

    [[nodiscard]] static Balance readLarge(const CoupledModel& model, const Prepared& prepared,
                                           const State& state, const Vector& amplitudes);

    Cached<Prepared(std::shared_ptr<const Setup>)> prepared_;
};

}  // namespace sway
