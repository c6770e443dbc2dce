#include "core/playback/snapshot.h"

namespace sway {

namespace {

/// For each node, the distance between its displacement and that in `reference`, which is zero if empty.
std::vector<float> distancesFrom(const Snapshot& snapshot, const std::vector<float>& reference) {
    std::vector<float> sizes(snapshot.layout.nodeCount());
    for (int node = 0; node < std::ssize(sizes); ++node) {
        const Vec3 from = reference.empty() ? Vec3{} : snapshot.layout.at(reference, node);
        sizes[node] = static_cast<float>(norm(snapshot.layout.at(snapshot.displacements, node) - from));
    }
    return sizes;
}

std::vector<float> ofEachMember(const Snapshot& snapshot, double MemberForces::* value) {
    return transformed(snapshot.members().forcesOfAll(),
                       [&](const MemberForces& forces) { return static_cast<float>(forces.*value); });
}

std::vector<float> eulerShares(const Snapshot& snapshot) {
    std::vector<float> shares(snapshot.axialForces.size());
    std::ranges::transform(
        snapshot.axialForces, snapshot.assembly->eulerLoads, shares.begin(),
        [](float force, double load) { return static_cast<float>(std::max(0.0, -force / load)); });
    return shares;
}

Vector inDoublePrecision(const std::vector<float>& values) {
    return Eigen::Map<const Eigen::VectorXf>(values.data(), std::ssize(values)).cast<double>();
}

struct FieldDefinition {
    FieldDescription description;
    std::vector<float> Snapshot::* source;  ///< A snapshot has the field if this is not empty.
    std::vector<float> (*compute)(const Snapshot&) = nullptr;  ///< Without it, the field is the source.
};

/// The register of result fields, in the order of ResultField.
const FieldDefinition& definitionOf(ResultField field) {
    using enum ResultField;
    static constexpr std::array<FieldDefinition, resultFieldCount> definitions{{
        {{"Displacement", Quantity::Length, false, false, &Peaks::displacement, Displacement},
         &Snapshot::displacements,
         [](const Snapshot& snapshot) { return distancesFrom(snapshot, {}); }},
        {{"Axial force", Quantity::Force, true, true, &Peaks::force, Force}, &Snapshot::axialForces},
        {{"Stress", Quantity::Stress, true, true, &Peaks::stress, Stress},
         &Snapshot::axialForces,
         [](const Snapshot& snapshot) { return snapshot.assembly->elements.stresses(snapshot.axialForces); }},
        {{"Error", Quantity::Length, false, false, &Peaks::displacement, Displacement},
         &Snapshot::ghost,
         [](const Snapshot& snapshot) { return distancesFrom(snapshot, snapshot.ghost); }},
        {{"Peak force", Quantity::Force, true, true, &Peaks::force, Force}, &Snapshot::peakForces},
        {{"Bending moment", Quantity::Moment, true, false, &Peaks::moment, Displacement},
         &Snapshot::axialForces,
         [](const Snapshot& snapshot) { return ofEachMember(snapshot, &MemberForces::largestMoment); }},
        {{"Largest stress", Quantity::Stress, true, false, &Peaks::maxStress, MaxStress},
         &Snapshot::axialForces,
         [](const Snapshot& snapshot) { return ofEachMember(snapshot, &MemberForces::largestStress); }},
        {{"Share of Euler load", Quantity::Ratio, true, false, &Peaks::eulerShare, Force},
         &Snapshot::axialForces,
         eulerShares},
    }};
    return definitions.at(static_cast<std::size_t>(field));
}

Snapshot snapshotWith(const std::shared_ptr<const Assembly>& assembly, const Vector& displacements,
                      const Vector& forces, const MemberLaw& law) {
    constexpr double largest = 1e30;  // This is well within single precision.
    if (!(displacements.array().abs() < largest).all() || !(forces.array().abs() < largest).all()) {
        throw SolveError("the motion is too large to draw; check the loads and the units.");
    }
    const DofLayout layout = assembly->layout();
    return {.assembly = assembly,
            .layout = layout,
            .displacements = {displacements.begin(), displacements.end()},
            .axialForces = {forces.begin(), forces.end()},
            .largestDisplacement = layout.largestDisplacement(displacements),
            .exactDisplacements =
                layout.hasRotations() || law.isLarge ? std::make_shared<Vector>(displacements) : nullptr,
            .law = law};
}

}  // namespace

const FieldDescription& describe(ResultField field) {
    return definitionOf(field).description;
}

bool Snapshot::has(ResultField name) const {
    return !(this->*definitionOf(name).source).empty() && (name != ResultField::Moment || hasBeams()) &&
           (name != ResultField::EulerShare || (assembly && !assembly->eulerLoads.empty()));
}

MemberResults Snapshot::members() const {
    assertThat(assembly != nullptr, "the snapshot knows its members");
    MemberResults results(assembly->elements,
                          exactDisplacements ? *exactDisplacements : inDoublePrecision(displacements),
                          spanLoads ? spanLoads() : SpanLoads{}, law);
    if (strainedDisplacements) {
        results.takeForcesFrom(*strainedDisplacements);
    }
    return results;
}

MemberResults Snapshot::membersOfGhost() const {
    assertThat(assembly != nullptr && std::ssize(ghost) == layout.size(), "the snapshot has a ghost");
    return {assembly->elements, inDoublePrecision(ghost), {}, {.isLarge = law.isLarge && !ghostIsKept}};
}

std::vector<float> Snapshot::field(ResultField name) const {
    const FieldDefinition& definition = definitionOf(name);
    if (!has(name)) {
        return {};
    }
    return definition.compute != nullptr ? definition.compute(*this) : this->*definition.source;
}

double swingOf(const BodyGroup& group, const Snapshot& snapshot, const Truss& truss) {
    const double length = group.reach > 0 ? group.reach : 0.25 * truss.bounds().size();
    const Vec3 carried = group.carriedBy([&](int node) { return snapshot.displacementOf(node); });
    double swing = 0;
    for (const int body : group.bodies) {
        const BodyState& state = snapshot.linkage.bodies[body];
        swing = std::max({swing, norm(state.displacement - carried) / length, norm(state.rotation.vector())});
    }
    return swing;
}

Snapshot makeSnapshot(const std::shared_ptr<const Assembly>& assembly, const Vector& nodalDisplacements,
                      const MemberLaw& law) {
    return snapshotWith(assembly, nodalDisplacements, assembly->elements.axialForces(nodalDisplacements, law),
                        law);
}

Snapshot makeSnapshot(const ReducedModel& model, const State& state, const Vector& nodalDisplacements) {
    const std::shared_ptr<const Assembly>& assembly = model.system->assembly;
    const MemberLaw law = model.lawOf(state);
    if (&state.strained() == &state) {
        return makeSnapshot(assembly, nodalDisplacements, law);
    }
    const auto strained = std::make_shared<const Vector>(model.displacements(state.strained()));
    Snapshot snapshot =
        snapshotWith(assembly, nodalDisplacements, assembly->elements.axialForces(*strained, law), law);
    snapshot.strainedDisplacements = strained;
    return snapshot;
}

}  // namespace sway
