#include "core/io/models/model_rows.h"

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/model/beams.h"
#include "core/model/geometry.h"

namespace sway {
namespace {

/// Collects cells, and makes a column only for one that is not 0.
class SparseColumns {
public:
    explicit SparseColumns(int rows) : rows_(rows) {}

    void add(Column column, int row, double value) {
        if (value != 0) {
            columns_.try_emplace(column, rows_).first->second[row] += value;
        }
    }
    void add(Column ofX, int row, const Vec3& vector) {
        for (int axis = 0; axis < 3; ++axis) {
            add(along(ofX, axis), row, vector[axis]);
        }
    }
    [[nodiscard]] std::vector<ColumnValues> all() const {
        return transformed(columns_,
                           [](const auto& entry) { return ColumnValues{entry.first, entry.second}; });
    }

private:
    std::size_t rows_;
    std::map<Column, std::vector<double>> columns_;
};

bool isSteadyOnNodes(const Load& load) {
    return load.enabled && load.signal.type == Signal::Type::Constant && load.isNodalForce();
}

std::vector<ColumnValues> columnsOfFrameNodes(const Scene& scene, const MaterialInUse& material) {
    SparseColumns columns(scene.truss().nodeCount());
    const std::vector<Directions> held = fixedRotations(scene.truss(), scene.supports.value_or(Supports{}));
    for (int node = 0; node < std::ssize(held); ++node) {
        for (int axis = 0; axis < 3; ++axis) {
            columns.add(along(Column::FixRx, axis), node, held[node][axis] ? 1 : 0);
        }
    }
    for (const Load& load : scene.loads.value_or(Loads{})) {
        if (const auto* point = std::get_if<PointLoad>(&load.kind);
            point != nullptr && isSteadyOnNodes(load)) {
            columns.add(Column::MomentX, point->node, point->moment);
        }
    }
    for (const PointMass& point : material.pointMasses) {
        columns.add(Column::InertiaX, point.node, point.inertia);
    }
    return columns.all();
}

std::vector<ColumnValues> columnsOfBeams(const Truss& truss, const std::vector<Beam>& beams) {
    using enum Column;
    SparseColumns columns(truss.barCount());
    for (const Beam& beam : beams) {
        Section section = beam.section;
        if (truss.dimension() == 2) {
            section.iy = section.j = std::nullopt;
        }
        const auto add = [&](Column column, std::optional<double> value) {
            columns.add(column, beam.index, value.value_or(0));
        };
        add(Element, static_cast<int>(ElementKind::Beam));
        add(ShearModulus, beam.shearModulus);
        add(Shape, static_cast<int>(section.shape));
        for (const auto& [column, value] : {std::pair{Iy, section.iy},
                                            {Iz, section.iz},
                                            {J, section.j},
                                            {Diameter, section.diameter},
                                            {Width, section.width},
                                            {Depth, section.depth},
                                            {Thickness, section.thickness},
                                            {Flange, section.flange},
                                            {Web, section.web}}) {
            add(column, value);
        }
        add(ShearAreaY, beam.constants.shearAreas[0]);
        add(ShearAreaZ, beam.constants.shearAreas[1]);
        add(ReleaseStart, static_cast<double>(beam.releases[0].to_ulong()));
        add(ReleaseEnd, static_cast<double>(beam.releases[1].to_ulong()));
        if (truss.dimension() == 3) {
            columns.add(OrientationX, beam.index, beam.axes[1]);
        }
    }
    return columns.all();
}

/// Lists what only a frame can lose.
std::vector<std::pair<bool, const char*>> lossesOfFrame(const Scene& scene, const std::vector<Beam>& beams) {
    const Material& material = scene.material;
    const auto anyGroup = [&](auto key) {
        return std::ranges::any_of(
            material.members, [&](const MemberGroup& group) { return (group.settings.*key).has_value(); });
    };
    const auto isEccentric = [](const PointMass& point) {
        return point.offset != Vec3{} || point.products != Vec3{};
    };
    const bool isFrame = !beams.empty();
    return {
        {!isFrame && (material.section || anyGroup(&MemberSettings::section)),
         "the bars' sections, but for their areas"},
        {!material.width && anyGroup(&MemberSettings::width), "the bars' widths"},
        {isFrame && material.massMatrix == MassMatrix::Lumped, "the choice of mass matrix"},
        {isFrame && material.divisions, "the divisions of the beams"},
        {std::ranges::any_of(beams, [](const Beam& beam) { return beam.offsets != Offsets{}; }),
         "the offsets of beams"},
        {isFrame && std::ranges::any_of(material.pointMasses.value_or(std::vector<PointMass>{}), isEccentric),
         "the offsets and the products of inertia of masses"}};
}

std::vector<std::pair<bool, const char*>> lossesOf(const Scene& given, const Scene& scene) {
    return {{!scene.model->storedStiffness.empty(), "the stored stiffness matrix"},
            {scene.material.massMatrix == MassMatrix::Consistent, "the choice of mass matrix"},
            {scene.damping != Damping{}, "the damping"},
            {!traitsOf(scene).empty(), "which members are cables, and their prestress and strength"},
            {scene.geometry.value_or(Geometry::Linear) != Geometry::Linear, "the choice of geometry"},
            {given.initial.has_value(), "the state at the start"},
            {scene.material.width.has_value(), "the bars' widths"},
            {!scene.bodies.empty() || !scene.joints.empty(), "bodies and joints"},
            {scene.supports && !std::ranges::all_of(*scene.supports, &Support::isPlain),
             "rollers, springs or the displacements of supports"},
            {scene.supports && scene.supports->empty(), "that there are no supports"},
            {scene.loads && scene.loads->empty(), "that there are no loads"}};
}

}  // namespace

Scene wholeSceneOf(const Scene& scene) {
    Scene whole = selfContained(scene);
    if (whole.supports && !hasBeams(whole)) {
        whole.supports = withoutRotations(*whole.supports);
    }
    return whole;
}

ModelRows rowsOf(const Scene& given) {
    const Scene scene = wholeSceneOf(given);
    const Truss& truss = scene.truss();
    ModelRows rows{.forces = std::vector<Vec3>(truss.nodeCount()),
                   .masses = std::vector<double>(truss.nodeCount()),
                   .material = materialOf(scene),
                   .units = scene.units};
    if (scene.supports) {
        rows.fixed = fixedDirections(truss, *scene.supports);
    }
    std::vector<std::string> leftOut;
    for (const Load& load : scene.loads.value_or(Loads{})) {
        if (isSteadyOnNodes(load)) {
            forEachNodalForce(load.kind, truss, [&](int node, const Vec3& force) {
                rows.forces[node] = rows.forces[node] + force;
            });
        } else {
            leftOut.emplace_back("loads other than steady forces on nodes");
        }
    }
    for (const PointMass& point : rows.material.pointMasses) {
        if ((~point.directions & allDirections(truss.dimension())).none()) {
            rows.masses[point.node] += point.mass;
        } else {
            leftOut.emplace_back("masses that act in some directions only");
        }
    }
    if (rows.material.stiffness == StiffnessSource::Unit) {
        rows.material.youngsModulus.resize(truss.barCount());
        for (int bar = 0; bar < truss.barCount(); ++bar) {  // This makes EA/L = 1.
            rows.material.youngsModulus[bar] =
                truss.hasLength(bar) ? norm(truss.span(bar)) / valueFor(rows.material.area, bar) : 1;
        }
    }
    const std::vector<Beam> beams = beamsOf(scene);
    if (!beams.empty()) {
        rows.ofFrameNodes = columnsOfFrameNodes(scene, rows.material);
        rows.ofBeams = columnsOfBeams(truss, beams);
    }
    for (const auto& losses : {lossesOf(given, scene), lossesOfFrame(scene, beams)}) {
        for (const auto& [applies, what] : losses) {
            if (applies) {
                leftOut.emplace_back(what);
            }
        }
    }
    leftOut.erase(std::ranges::unique(leftOut).begin(), leftOut.end());
    if (!leftOut.empty()) {
        rows.warnings = {
            formatted("Left out, since only a scene (.json) can hold it: {}.", joined(leftOut, "; "))};
    }
    return rows;
}

}  // namespace sway
