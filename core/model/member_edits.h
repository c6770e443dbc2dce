#pragma once

#include <vector>

#include "core/model/scene.h"

// These read and change the settings of several members at once. A change throws InputError as beamsOf()
// does.

namespace sway {

/// The settings in force that all of `bars` share; one in which they differ is unset. Each member has an
/// element, a modulus, releases, a prestress and a strength, and a beam has a section. A shear modulus or an
/// orientation is set only if it was given.
MemberSettings commonSettings(const Scene& scene, const std::vector<int>& bars);

/// What the groups of a self-contained scene give to each member.
std::vector<MemberSettings> settingsOfEach(const Scene& scene);

/// Those of the stretch of a member between two parts of its length, from 0 to 1. It keeps the releases of
/// the member's own ends alone.
MemberSettings settingsOfStretch(MemberSettings whole, const std::array<double, 2>& stretch);

/// Gives every member what `settings` sets of the element, the section, the moduli and the density, in place
/// of whatever the scene gave to single members.
Scene withSettingsForAll(Scene scene, const MemberSettings& settings);

/// The same for one of perBarProperties. An area scales the sections. Without `values`, the model's own
/// apply.
Scene withValuesForAll(Scene scene, std::optional<PerBar> Material::* property,
                       const std::optional<PerBar>& values);

/// Goes back to the model's own sections.
Scene withoutSections(Scene scene);

/// Keeps only what holds under any preset: the point masses, and how members are joined, turned and divided.
Material withoutSubstance(const Material& material);

/// Takes back the orientation that the scene gave to `bars`.
Scene withoutOrientation(Scene scene, const std::vector<int>& bars);

/// Turns the section of each beam among `bars` by a right angle about the beam's own axis.
Scene withSectionsTurned(const Scene& scene, const std::vector<int>& bars);

}  // namespace sway
