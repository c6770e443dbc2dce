#pragma once

#include <vector>

#include "core/model/scene.h"

// These give the value in force for each option: the scene's own, else the model's, else the preset's.

namespace sway {

struct MaterialInUse {
    PerBar youngsModulus;
    PerBar area;
    PerBar density;
    PerBar width;
    StiffnessSource stiffness = StiffnessSource::Physical;  ///< It is File only if the scene asks for that.
    std::optional<MassMatrix> massMatrix;  ///< If it is unset, beams are consistent and bars lumped.
    std::vector<PointMass> pointMasses;
};

Preset presetOf(const Scene& scene);
bool isClassroom(const Scene& scene);
Units unitsOf(const Scene& scene);
/// Tells whether labels show SI although neither the scene nor the model names any units.
bool unitsAreAssumed(const Scene& scene);

/// The scene's material, with the model's own for what it leaves unset. An area that overrules a section
/// scales it.
Material givenMaterial(const Scene& scene);
/// The values of each bar, with those of its section and its groups.
MaterialInUse materialOf(const Scene& scene);
InitialState initialStateOf(const Scene& scene);
/// The result has either a ratio or both coefficients.
Damping dampingOf(const Scene& scene);

/// A guess is announced in `warnings`. The supports of a truss have no rotations.
Supports supportsOf(const Scene& scene, Warnings* warnings = nullptr);
/// Adds to `others` a support that keeps a flat model in its plane, except where that would hide a load.
Supports withPlaneHeld(const Scene& scene, Supports others, Warnings* warnings = nullptr);
Loads loadsOf(const Scene& scene, Warnings* warnings = nullptr);

/// Whether nothing that acts on the structure changes with time, so that statics says all.
bool hasSteadyLoads(const Scene& scene);

/// The default wind blows across a span, which in a plane is upward. Scripts keep that meaning, but the
/// window writes the span's own weight into the scene instead. The classroom's unit springs could not carry
/// that, so they keep the wind.
Scene withWeightOnBareSpan(Scene scene);

/// Writes all that came from the model's files or generator into the scene itself.
Scene selfContained(Scene scene);

/// Tells whether the scenes differ so much that a run of `before` cannot go on with `after`.
bool startsAfresh(const Scene& before, const Scene& after);

/// Throws InputError for an empty model, which can be edited and saved but has no motion.
void requireSomethingToAnalyse(const Scene& scene);

}  // namespace sway
