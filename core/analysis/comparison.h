#pragma once

#include <optional>
#include <vector>

#include "core/analysis/analysis.h"
#include "core/analysis/running_estimate.h"

namespace sway {

/// The sums for relative root-mean-square errors: of all displacements, of all member forces, and in the
/// strain-energy norm.
struct Errors {
    SquaredError displacement;
    SquaredError force;
    SquaredError energy;

    void add(const Errors& other, double memory = 1);
};

/// A nodal displacement that others are measured against.
class ReferenceSolution {
public:
    /// The system must outlive it.
    ReferenceSolution(const System& system, Vector displacement, const SharedBreaks& breaks = {});

    /// The approximation may have only the translations of the user's nodes. Its other rows then count as
    /// right.
    [[nodiscard]] Errors measure(const Vector& approximation, const SharedBreaks& breaks = {}) const;

private:
    struct Squares {
        double displacement = 0;
        double force = 0;
        double energy = 0;
    };

    [[nodiscard]] Squares squaresOf(const Vector& nodal) const;

    const Assembly* assembly_;
    const NonlinearForce* large_;  ///< With it, forces are not in proportion to displacements.
    Vector displacement_;
    Vector stresses_;
    Squares own_;
};

/// The reference run of a scene, kept at up to 64 instants, against which any basis can then be measured
/// cheaply.
class ReferenceRun {
public:
    explicit ReferenceRun(Analysis& analysis);

    /// Runs `model` under the reference's integrator and step, so that the errors are the basis's alone.
    [[nodiscard]] Errors measure(std::shared_ptr<const CoupledModel> model) const;

private:
    Dynamics dynamics_;
    std::vector<double> times_;
    std::vector<ReferenceSolution> instants_;
};

/// The true error against the size, for one type of basis.
struct Convergence {
    BasisType type = BasisType::Auto;
    std::vector<Index> sizes;
    std::vector<Errors> errors;
};

/// Measures every type that applies to the scene, at sizes up to `largest`.
std::vector<Convergence> studyConvergence(const Scene& scene, Index largest, const Progress& progress = {});

struct SizeChoice {
    Index size = 0;
    double error = 0;      ///< The true error, in the strain-energy norm.
    bool reached = false;  ///< Otherwise `size` is the largest that was tried.
};

/// The smallest size, up to 240, at which the scene's basis has an energy-norm error within `tolerance`.
SizeChoice chooseSize(Analysis& analysis, double tolerance);

/// Puts the choice into a sentence.
std::string describe(const SizeChoice& choice, double tolerance);

/// A user's result at `time`, in nodal rows; empty outside its times. Instants with no times are `step`
/// apart.
std::optional<Vector> ownResultAt(const OwnResult& result, double time, double step);

}  // namespace sway
