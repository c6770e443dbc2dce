#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/analysis/comparison.h"
#include "core/analysis/peaks.h"
#include "core/analysis/reactions.h"
#include "core/elements/member_results.h"

namespace sway {

/// What a run knows of its own accuracy and cost. Errors are root-mean-square over about the last two
/// periods.
struct Readings {
    std::optional<double> estimate;
    /// They measure the reduced run against the reference, or the user's result against this run.
    std::optional<Errors> errors;
    double largestError = 0;  ///< That of any node's displacement, since the last change.
    double secondsPerStep = 0;
    double referenceSecondsPerStep = 0;
};

/// What a result field is, for colour bars, plots and files.
struct FieldDescription {
    const char* label;
    Quantity quantity;
    bool isOnMembers;      ///< Otherwise it has a value for each node.
    bool isSigned;         ///< Tension is positive.
    double Peaks::* peak;  ///< The colour bar is fitted to it.
    ResultField fallback;  ///< It is shown instead when a snapshot lacks this field.
};
constexpr int resultFieldCount = 8;
const FieldDescription& describe(ResultField field);

/// One instant of a run, or a shape, at full size and in single precision. It is all that a picture, a plot
/// or an exported file may know of the result.
struct Snapshot {
    std::shared_ptr<const Assembly> assembly;  ///< Only the methods below read it. It may be null.
    DofLayout layout;
    double time = 0;
    std::vector<float> displacements;  ///< They are in the rows of the layout.
    std::vector<float> ghost;          ///< What the displacements are compared with, if anything.
    std::vector<float> axialForces;    ///< There is one for each bar.
    std::vector<float> peakForces;     ///< They keep their signs, and are empty unless tracked.
    double largestDisplacement = 0;    ///< That of the node that moves furthest.

    /// A shear is a third difference of displacements, so a frame or a nonlinear result keeps them in double
    /// precision too.
    std::shared_ptr<const Vector> exactDisplacements;
    MemberLaw law;
    /// If they are set, the members' forces are theirs.
    std::shared_ptr<const Vector> strainedDisplacements;
    /// Gives the loads along the members, which only a picture of their forces or curves needs. It may be
    /// null.
    std::function<SpanLoads()> spanLoads;
    std::vector<Axle> axles;          ///< Those of the moving loads that are on their paths.
    Shared<Loads> loads;              ///< If these are set, they act in place of the scene's.
    std::vector<double> loadFactors;  ///< Each load's signal; empty if all are at 1.
    double windFactor = 0;            ///< See Excitation::windFactor().
    AirState air;
    std::optional<double> drivingFrequency;  ///< It is in Hz.
    double groundTime = 0;                   ///< See Excitation::groundTime().
    std::optional<Peaks> shapePeaks;         ///< A mode reaches these at the end of its swing.
    LinkageState linkage;
    std::vector<double> swings;  ///< Each group of bodies has its largest swingOf() so far.
    std::optional<Pull> pull;
    std::optional<Balance> balance;  ///< It is there if it was asked for.
    std::optional<State> state;      ///< It is there if the run is what is shown.
    Readings readings;
    std::string title;         ///< It names what is shown, unless that is the run.
    bool isFullOrder = false;  ///< It was solved in full, whatever the basis.
    Warnings notes;            ///< They tell what happened on the way to a static result.
    bool ghostIsKept = false;
    double peaksSince = 0;  ///< The peak forces count from this time.

    /// Zero in an empty snapshot.
    [[nodiscard]] Vec3 displacementOf(int node) const {
        return displacements.empty() ? Vec3{} : layout.at(displacements, node);
    }
    /// Whether its values on members are for the members of this model.
    [[nodiscard]] bool isOf(const Model& model) const { return assembly && assembly->model.get() == &model; }
    [[nodiscard]] bool hasBeams() const { return assembly && layout.hasRotations(); }
    /// The forces and the deflected curves of its members. It must have an assembly, and outlive the result.
    [[nodiscard]] MemberResults members() const;
    /// The curves of the ghost, which it must have.
    [[nodiscard]] MemberResults membersOfGhost() const;

    /// The error needs a ghost, peak forces need a run that tracks them, and shares of the Euler load need
    /// sections.
    [[nodiscard]] bool has(ResultField name) const;
    /// Computed on request, since a picture needs only one. Empty unless has().
    [[nodiscard]] std::vector<float> field(ResultField name) const;
};

Snapshot makeSnapshot(const std::shared_ptr<const Assembly>& assembly, const Vector& nodalDisplacements,
                      const MemberLaw& law = {});

/// `nodalDisplacements` are those of the state.
Snapshot makeSnapshot(const ReducedModel& model, const State& state, const Vector& nodalDisplacements);

/// How far the group is from moving rigidly with what it hangs on: in radians, or as a part of its reach.
double swingOf(const BodyGroup& group, const Snapshot& snapshot, const Truss& truss);

}  // namespace sway
