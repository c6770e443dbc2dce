#pragma once

#include <vector>

#include "core/assembly/assembly.h"

namespace sway {

/// One instant of a run, at full size and in single precision, for drawing.
struct Frame {
    double time = 0;
    std::vector<float> displacements;  ///< dN
    std::vector<float> ghost;          ///< dN, or empty: what the displacements are compared with
    std::vector<float> axialForces;    ///< per bar
    std::vector<float> peakForces;     ///< per bar and signed, or empty
    double largestDisplacement = 0;    ///< of any node
    std::vector<double> loadFactors;   ///< each load's signal; empty if all are at 1
    double windFactor = 0;             ///< see Excitation::windFactor
};

Frame makeFrame(const Assembly& assembly, const Vector& nodalDisplacements);

/// The longest of the nodes' vectors.
double largestNodalNorm(const Vector& nodal, int dimension);

}  // namespace sway
