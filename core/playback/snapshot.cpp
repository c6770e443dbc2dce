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
    }};
    return definitions.at(static_cast<std::size_t>(field));
}

}  // namespace

const FieldDescription& describe(ResultField field) {
    return definitionOf(field).description;
}

bool Snapshot::has(ResultField name) const {
    return !(this->*definitionOf(name).source).empty() && (name != ResultField::Moment || hasBeams());
}

MemberResults Snapshot::members() const {
    assertThat(assembly != nullptr, "the snapshot knows its members");
    return {assembly->elements, exactDisplacements ? *exactDisplacements : inDoublePrecision(displacements),
            spanLoads ? spanLoads() : SpanLoads{}};
}

MemberResults Snapshot::membersOfGhost() const {
    assertThat(assembly != nullptr && std::ssize(ghost) == layout.size(), "the snapshot has a ghost");
    return {assembly->elements, inDoublePrecision(ghost)};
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

Snapshot makeSnapshot(const std::shared_ptr<const Assembly>& assembly, const Vector& nodalDisplacements) {
    const Vector forces = assembly->elements.axialForces(nodalDisplacements);
    constexpr double largest = 1e30;  // This is well within single precision.
    if (!(nodalDisplacements.array().abs() < largest).all() || !(forces.array().abs() < largest).all()) {
        throw SolveError("the motion is too large to draw; check the loads and the units.");
    }
    const DofLayout layout = assembly->layout();
    return {
        .assembly = assembly,
        .layout = layout,
        .displacements = {nodalDisplacements.begin(), nodalDisplacements.end()},
        .axialForces = {forces.begin(), forces.end()},
        .largestDisplacement = layout.largestDisplacement(nodalDisplacements),
        .exactDisplacements = layout.hasRotations() ? std::make_shared<Vector>(nodalDisplacements) : nullptr};
}

}  // namespace sway
