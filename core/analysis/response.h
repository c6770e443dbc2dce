#pragma once

#include <optional>
#include <vector>

#include "core/analysis/comparison.h"
#include "core/dynamics/history.h"

namespace sway {

/// A run from 0 to the scene's duration, at every step.
struct Response {
    Vector times;
    Vector energies;                    ///< The sum of the kinetic and the elastic energy.
    std::vector<Matrix> probes;         ///< Each probed node has a column of d displacements per step.
    std::vector<Matrix> bodies;         ///< So has each probed body.
    std::vector<Matrix> rotations;      ///< A body's rotation is its axis times its angle in degrees.
    std::vector<Matrix> nodeRotations;  ///< Each probed node of a frame has its own, with one row in a plane.
    double constraintError = 0;         ///< The largest violation, as a length or in radians.
    std::optional<NonlinearState> nonlinear;  ///< That at the end of a nonlinear run.
    std::optional<EnergyBalance> balance;     ///< A nonlinear run has it too.
    ErrorEstimate estimate;                   ///< It is empty if the truss has mechanisms.
    /// The total estimate. A comparison measures only the basis, so there it is the basis's part.
    std::optional<double> errorEstimate;
    std::optional<Errors> errors;  ///< They are against the set-up's reference, if it has one.
    /// The same about the dead load's equilibrium, if other loads act beside a dead one.
    std::optional<Errors> vibrationErrors;
    std::optional<Errors> difference;  ///< How far the user's own result is from this run.
    Warnings warnings;
};

/// Counts the numbers that a Response with so many probes holds.
double numbersInRun(const Setup& setup, std::size_t probes);

/// `estimator` may be null. Throws BlowUp.
Response simulate(const Setup& setup, const NodeList& probes,
                  const std::shared_ptr<const ErrorEstimator>& estimator = {},
                  const std::vector<int>& bodies = {});

}  // namespace sway
