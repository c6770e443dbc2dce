#pragma once

#include <optional>
#include <vector>

#include "core/assembly/assembly.h"
#include "core/model/linkage_state.h"

namespace sway {

/// What holds a structure, against what loads it. The rest is inertia and damping.
struct Balance {
    std::vector<std::pair<int, Vec3>> reactions;  ///< by node
    Vec3 held;                                    ///< their sum, with that of the joints to the ground
    Vec3 loads;                                   ///< on the truss and the bodies
};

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
    LinkageState linkage;
    std::vector<double> swings;  ///< for each group of bodies, the largest swingOf() so far
    std::optional<Pull> pull;
    std::optional<Balance> balance;  ///< if it was asked for

    [[nodiscard]] Vec3 displacementOf(int node, int dimension) const;
};

Frame makeFrame(const Assembly& assembly, const Vector& nodalDisplacements);

/// How far the group is from moving rigidly with what it hangs on: in radians, or as a part of its reach.
double swingOf(const BodyGroup& group, const Frame& frame, const Truss& truss);

/// The longest of the nodes' vectors.
double largestNodalNorm(const Vector& nodal, int dimension);

}  // namespace sway
