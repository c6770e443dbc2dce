#pragma once

#include <functional>

#include "core/constraints/equilibrium.h"
#include "core/reduction/reduced_model.h"

namespace sway {

/// How a linkage and a reduced truss act on each other. The linkage sees only the interface coordinates
/// z = Q v, so a step costs it nothing that grows with the truss. If the basis cannot move the attached
/// unknowns independently, z has fewer entries than they have.
struct Coupling {
    /// Throws SolveError if the scene's constraint method does not apply.
    Coupling(const Scene& scene, const Loads& loads, const ReducedModel& model);

    /// Joins a stiffness and a force on z with the bodies' weights under these amplitudes of the loads.
    [[nodiscard]] CondensedSystem condensedSystem(const Matrix& stiffness, const Vector& force,
                                                  const Vector& amplitudes) const;
    /// The matrix from z to a node's displacement. It is empty if the node is not attached.
    [[nodiscard]] Matrix nodeFromInterface(const ReducedModel& model, int node) const;
    /// Fills in all but the work done and the energy dissipated. `stored` is the energy in the held rows.
    [[nodiscard]] LinkageState describe(const ConstraintState& constraints, double stored) const;
    /// The joints' forces on the attached unknowns, less that of the bracing at z = `strained`.
    [[nodiscard]] Vector forcesOnTruss(const ReducedModel& model, const LinkageState& state,
                                       const Vector& strained) const;

    Matrix fromInterface;      ///< The attached unknowns are Y z. Its columns are orthonormal.
    SparseMatrix toInterface;  ///< Q
    Matrix bracing;            ///< The system's bracing, in z.
    Linkage linkage;
    ConstraintMethod method;
    Matrix accelerations;  ///< A column for each load pattern, with the acceleration of a free body.
    double rate = 0;       ///< A typical ω² of the bodies.
};

/// The reduced truss together with its bodies and joints. Without any, the linkage is empty, and what is
/// summed over it is zero, so only a choice of method needs to ask isCoupled().
struct CoupledModel : ReducedModel {
    /// Reads the scene's bodies, joints and constraint settings. `patternLoads` are those that made the
    /// patterns.
    CoupledModel(Parts parts, const Scene& scene, const Loads& patternLoads)
        : ReducedModel(std::move(parts)), coupling(scene, patternLoads, *this) {}

    const Coupling coupling;

    [[nodiscard]] const Linkage& linkage() const { return coupling.linkage; }
    /// Whether bodies, joints or a constraint method take part in the motion.
    [[nodiscard]] bool isCoupled() const {
        return !linkage().bodies.empty() || !linkage().connections.empty();
    }
    /// The exact step where it applies, and otherwise Newmark's. Both are stable at any step.
    [[nodiscard]] Integrator defaultIntegrator() const {
        return hasModes() && !isCoupled() ? Integrator::Exact : Integrator::Newmark;
    }
};

/// Guyan's condensation of a matrix Z of the truss onto z. It is exact: Z Δv = g + Qᵀf gives
/// Δv = Z⁻¹g + shapes · (Δz − Q Z⁻¹g) and f = stiffness · (Δz − Q Z⁻¹g), with stiffness = (Q Z⁻¹Qᵀ)⁻¹.
struct Condensed {
    /// `solve` applies Z⁻¹.
    Condensed(const SparseMatrix& toInterface, const std::function<Matrix(const Matrix&)>& solve);

    Matrix stiffness;
    Matrix shapes;
};

/// The pose that a state describes. Bodies and joints that the state lacks are as at the start.
Pose poseOf(const CoupledModel& model, const State& state, Vector signals);

/// A static equilibrium of a reduced model.
struct StaticState {
    State state;
    Vector amplitudes;                ///< Those of the loads, with the supports standing still.
    ConstraintState constraintState;  ///< It is empty unless the model is coupled.
};

/// Under these amplitudes of the loads and values of the prescribed motions, a mechanism of the truss stays
/// where it is. Throws SolveError if the bodies have no equilibrium.
StaticState staticStateOf(const CoupledModel& model, Vector amplitudes, const Vector& signals);
/// The same with every signal at 1 and the wind at its mean.
StaticState meanStaticStateOf(const CoupledModel& model);

/// What the joints would add to K if they held no body back, with entries of order 1: see System::bracing.
SparseMatrix bracingShape(const Scene& scene, const System& system);

}  // namespace sway
