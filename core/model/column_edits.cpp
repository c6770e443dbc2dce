#include "core/model/column_edits.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.h"
#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/model/edits.h"
#include "core/model/section_catalogue.h"

namespace sway {
namespace {

using NewValues = std::map<int, double>;

/// The axis of a column, if it is one of the three from `first` on.
std::optional<int> axisOf(Column column, Column first) {
    const int axis = static_cast<int>(column) - static_cast<int>(first);
    return axis >= 0 && axis < 3 ? std::optional(axis) : std::nullopt;
}

/// The edits of a column that differ from what it has by more than a number does when it is written out.
NewValues changesOf(const Scene& scene, const ColumnEdits& edits, Column column) {
    const auto given = edits.values.find(column);
    if (given == edits.values.end()) {
        return {};
    }
    const std::vector<double> now = (fitsNodes(column) ? columnOfNodes : columnOfMembers)(scene, column);
    NewValues changes = given->second;
    std::erase_if(changes, [&](const auto& change) {
        const auto [row, value] = change;
        return row < std::ssize(now) && std::abs(value - now[row]) <= 1e-13 * std::abs(value);
    });
    return changes;
}

Numbering extended(const Numbering& numbers, int count, const std::vector<std::int64_t>& added) {
    std::vector<std::int64_t> all = numbers.of(allIndices(count));
    all.insert(all.end(), added.begin(), added.end());
    return Numbering(all, std::max(numbers.next(count), all.empty() ? 1 : all.back() + 1));
}

Scene withCheckedTruss(const Scene& scene, const Truss& truss) {
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        if (const auto [from, to] = truss.bars()[bar];
            !truss.hasLength(bar) && (bar >= scene.truss().barCount() || scene.truss().hasLength(bar))) {
            throw InputError(formatted("member {}, from node {} to node {}, would have no length.",
                                       truss.barNumbers()[bar], truss.numberOf(from), truss.numberOf(to)));
        }
    }
    return withTruss(scene, truss);
}

/// Unlike supportsOf(), it keeps the clamps of nodes whose beams are yet to come.
Supports supportsAsGiven(const Scene& scene) {
    return scene.supports && scene.truss().barCount() == 0 ? *scene.supports : supportsOf(scene);
}

/// Unlike nodesOf(), it keeps the nodes whose members are yet to come.
NodeList listedNodesOf(const Truss& truss, const Support& support) {
    return support.set == Support::Set::Listed ? support.nodes : nodesOf(truss, support);
}

std::vector<double> supportCodes(const Scene& scene) {
    std::vector<std::bitset<9>> codes(scene.truss().nodeCount());
    for (const Support& support : supportsAsGiven(scene)) {
        std::bitset<9> code((support.fixed.to_ulong() | support.fixedRotations.to_ulong() << 3U) &
                            allMotions(scene.truss().dimension()).to_ulong());
        code[OnSprings] = support.stiffness || support.rotationalStiffness;
        code[OnIncline] = support.normal.has_value();
        code[Settling] = support.moves();
        std::ranges::for_each(listedNodesOf(scene.truss(), support), [&](int node) { codes[node] |= code; });
    }
    return transformed(codes, [](const auto& code) { return static_cast<double>(code.to_ulong()); });
}

Supports withSupportCodes(const Scene& scene, const NewValues& codes) {
    Supports supports;
    for (const Support& support : supportsAsGiven(scene)) {
        NodeList nodes = listedNodesOf(scene.truss(), support);
        if (std::erase_if(nodes, [&](int node) { return codes.contains(node); }) == 0) {
            supports.push_back(support);
        } else if (!nodes.empty()) {
            supports.push_back(support.onNodes(nodes));
        }
    }
    std::map<unsigned, NodeList> nodesByCode;
    for (const auto& [node, code] : codes) {
        nodesByCode[static_cast<unsigned>(code)].push_back(node);
    }
    for (const auto& [code, nodes] : nodesByCode) {
        if (code != 0) {
            supports.push_back({.nodes = nodes, .fixed = code, .fixedRotations = code >> 3U});
        }
    }
    return supports;
}

/// The sum of the forces, or of the moments, on each node.
std::vector<Vec3> nodalLoads(const Scene& scene, bool moments) {
    std::vector<Vec3> sums(scene.truss().nodeCount());
    const auto add = [&](int node, const Vec3& load) { sums[node] = sums[node] + load; };
    for (const Load& load : filtered(loadsOf(scene), &Load::enabled)) {
        if (const auto* point = std::get_if<PointLoad>(&load.kind); point != nullptr && moments) {
            add(point->node, point->moment);
        } else if (load.isNodalForce() && !moments) {
            forEachNodalForce(load.kind, scene.truss(), add);
        }
    }
    return sums;
}

/// A node's first point load takes the value, and keeps its signal. A point load needs a member at its node,
/// and many of them are slow, so the other forces go into a load vector.
Loads withNodalLoads(const Scene& scene, NewValues values, bool moments, int axis) {
    constexpr std::size_t mostPointLoads = 200;
    const Truss& truss = scene.truss();
    const bool areMany = values.size() > mostPointLoads && !moments;
    Loads loads = loadsOf(scene);
    const auto takeFrom = [&](Load& load) {
        if (auto* point = std::get_if<PointLoad>(&load.kind);
            point != nullptr && values.contains(point->node)) {
            (moments ? point->moment : point->force)[axis] = std::exchange(values[point->node], 0);
        } else if (auto* vector = std::get_if<VectorLoad>(&load.kind); vector != nullptr && !moments) {
            std::vector<double> forces = vector->forces->values;
            for (auto& [node, value] : values) {
                if (double& force = forces[truss.layout().row(node, axis)];
                    force != 0 || (load.signal == Signal{} && (areMany || !truss.isUsed(node)))) {
                    force = std::exchange(value, 0);
                }
            }
            if (forces != vector->forces->values) {
                vector->forces = share(Table{.rows = forces.size(), .columns = 1, .values = forces});
            }
        }
    };
    for (Load& load : loads) {
        if (load.enabled) {
            takeFrom(load);
        }
    }
    const auto size = static_cast<std::size_t>(truss.layout().size());
    takeFrom(loads.emplace_back(
        Load{VectorLoad{share(Table{.rows = size, .columns = 1, .values = std::vector<double>(size)})}}));
    for (const auto& [node, value] : values) {
        const Vec3 load = Vec3{} + value * unitAxis(axis);
        loads.push_back({moments ? PointLoad{.node = node, .moment = load} : PointLoad{node, load}});
    }
    std::erase_if(loads, [&](const Load& load) {
        const auto* point = std::get_if<PointLoad>(&load.kind);
        const auto* vector = std::get_if<VectorLoad>(&load.kind);
        return point != nullptr ? values.contains(point->node) && *point == PointLoad{point->node}
                                : vector != nullptr && vector->forces->values == std::vector<double>(size);
    });
    return loads;
}

/// Forces that waited in a load vector for their nodes' members become point loads.
Scene withWaitingForces(Scene scene, const Truss& before) {
    const std::vector<Vec3> forces = nodalLoads(scene, false);
    for (int axis = 0; axis < before.dimension(); ++axis) {
        NewValues waiting;
        NewValues zeros;
        for (const int node : scene.truss().usedNodes()) {
            if (!before.isUsed(node) && forces[node][axis] != 0) {
                waiting[node] = forces[node][axis];
                zeros[node] = 0;
            }
        }
        if (!waiting.empty()) {
            scene.loads = withNodalLoads(scene, zeros, false, axis);
            scene.loads = withNodalLoads(scene, waiting, false, axis);
        }
    }
    return scene;
}

std::vector<PointMass> withMasses(const Scene& scene, NewValues values) {
    std::vector<PointMass> masses = materialOf(scene).pointMasses;
    for (PointMass& point : masses) {
        point.mass = values.contains(point.node) ? std::exchange(values[point.node], 0) : point.mass;
    }
    for (const auto& [node, mass] : values) {
        masses.push_back({node, mass});
    }
    std::erase_if(masses, [](const PointMass& point) { return point.mass == 0 && point.inertia == Vec3{}; });
    return masses;
}

Releases releasesOfCode(unsigned code) {
    return {(code & 1U) != 0 ? hinge : Motions{}, (code & 2U) != 0 ? hinge : Motions{}};
}

double valueOfBeam(const Beam& beam, Column column, int dimension) {
    if (column != Column::Hinges) {
        return column == Column::J ? beam.constants.j
                                   : (column == Column::Iy ? beam.constants.iy : beam.constants.iz);
    }
    const unsigned code = (beam.releases[0].any() ? 1U : 0U) | (beam.releases[1].any() ? 2U : 0U);
    const auto isPlain = [&](Motions end) { return end.none() || end == (hinge & allMotions(dimension)); };
    return std::ranges::all_of(beam.releases, isPlain) ? code : otherReleases;
}

/// `change` is called with each of these columns that has a new value for a member.
Scene withSettingsFrom(Scene scene, const ColumnEdits& edits, std::initializer_list<Column> columns,
                       const std::function<void(int, MemberSettings&, Column, double)>& change) {
    std::vector<MemberSettings> settings;
    for (const Column column : columns) {
        for (const auto& [bar, value] : changesOf(scene, edits, column)) {
            settings.resize(scene.truss().barCount());
            change(bar, settings[bar], column, value);
        }
    }
    const MemberGroups added = groupedSettings(scene.truss(), settings);
    MemberGroups& groups = scene.material.members;
    if (added.size() == 1) {
        groups = withGroup(groups, added.front(), scene.truss());
    } else {
        groups.insert(groups.end(), added.begin(), added.end());
    }
    return scene;
}

}  // namespace

std::vector<double> columnOfNodes(const Scene& scene, Column column) {
    const Truss& truss = scene.truss();
    const auto components = [](const std::vector<Vec3>& vectors, int axis) {
        return transformed(vectors, [&](const Vec3& vector) { return vector[axis]; });
    };
    if (const std::optional<int> axis = axisOf(column, Column::X)) {
        return components(truss.nodes(), *axis);
    }
    for (const Column first : {Column::ForceX, Column::MomentX}) {
        if (const std::optional<int> axis = axisOf(column, first)) {
            return components(nodalLoads(scene, first == Column::MomentX), *axis);
        }
    }
    if (column == Column::Mass) {
        std::vector<double> masses(truss.nodeCount());
        for (const PointMass& point : materialOf(scene).pointMasses) {
            masses[point.node] += point.mass;
        }
        return masses;
    }
    return column == Column::Fix ? supportCodes(scene)
                                 : transformed(allIndices(truss.nodeCount()), [&](int node) {
                                       return static_cast<double>(truss.numberOf(node));
                                   });
}

std::vector<double> columnOfMembers(const Scene& scene, Column column) {
    const Truss& truss = scene.truss();
    const auto ofEach = [&](const auto& valueOf) {
        return transformed(allIndices(truss.barCount()),
                           [&](int bar) { return static_cast<double>(valueOf(bar)); });
    };
    if (column == Column::Id) {
        return ofEach([&](int bar) { return truss.barNumbers()[bar]; });
    }
    if (column == Column::From || column == Column::To) {
        return ofEach(
            [&](int bar) { return truss.numberOf(truss.bars()[bar][column == Column::To ? 1 : 0]); });
    }
    if (column == Column::Element) {
        return ofEach([kinds = elementKindsOf(scene)](int bar) { return kinds[bar]; });
    }
    if (column == Column::Area || column == Column::Modulus) {
        const MaterialInUse material = materialOf(scene);
        return ofEach([&](int bar) {
            return valueFor(column == Column::Area ? material.area : material.youngsModulus, bar);
        });
    }
    std::vector<double> values(truss.barCount(), NAN);
    for (const Beam& beam : beamsOf(scene)) {
        values[beam.index] = valueOfBeam(beam, column, truss.dimension());
    }
    return values;
}

Scene withNodeColumns(Scene scene, const ColumnEdits& edits) {
    const Truss old = scene.truss();
    std::vector<Vec3> nodes = old.nodes();
    nodes.resize(nodes.size() + edits.added.size());
    for (int axis = 0; axis < old.dimension(); ++axis) {
        for (const auto& [node, coordinate] : changesOf(scene, edits, along(Column::X, axis))) {
            nodes[node][axis] = coordinate;
        }
    }
    if (nodes != old.nodes()) {
        scene = withCheckedTruss(
            scene, {old.dimension(), nodes, old.bars(),
                    extended(old.nodeNumbers(), old.nodeCount(), edits.added), old.barNumbers()});
    }
    if (const NewValues codes = changesOf(scene, edits, Column::Fix); !codes.empty()) {
        scene.supports = withSupportCodes(scene, codes);
    }
    for (const Column first : {Column::ForceX, Column::MomentX}) {
        for (int axis = 0; axis < 3; ++axis) {
            if (const NewValues loads = changesOf(scene, edits, along(first, axis)); !loads.empty()) {
                scene.loads = withNodalLoads(scene, loads, first == Column::MomentX, axis);
            }
        }
    }
    if (const NewValues masses = changesOf(scene, edits, Column::Mass); !masses.empty()) {
        scene.material.pointMasses = withMasses(scene, masses);
    }
    return scene;
}

Scene withMemberColumns(Scene scene, const ColumnEdits& edits) {
    const Truss old = scene.truss();
    std::vector<Bar> bars = old.bars();
    bars.resize(bars.size() + edits.added.size());
    for (const int end : {0, 1}) {
        for (const auto& [bar, number] : changesOf(scene, edits, end == 0 ? Column::From : Column::To)) {
            bars[bar].at(end) = old.indexOf(static_cast<std::int64_t>(number));
        }
    }
    if (bars != old.bars()) {
        const Numbering numbers = extended(old.barNumbers(), old.barCount(), edits.added);
        scene = withWaitingForces(
            withCheckedTruss(scene, {old.dimension(), old.nodes(), bars, old.nodeNumbers(), numbers}), old);
    }
    const NewValues areas = changesOf(scene, edits, Column::Area);
    scene = withAreas(scene, {areas.begin(), areas.end()});
    scene = withSettingsFrom(scene, edits, {Column::Element, Column::Modulus},
                             [](int, MemberSettings& settings, Column column, double value) {
                                 if (column == Column::Element) {
                                     settings.element = static_cast<ElementKind>(value);
                                 } else {
                                     settings.youngsModulus = value;
                                 }
                             });
    // An area scales the section, so the constants that were given with it come afterward.
    const std::vector<Beam> beams = beamsOf(scene);
    const auto changeBeam = [&](int bar, MemberSettings& settings, Column column, double value) {
        const auto beam = std::ranges::lower_bound(beams, bar, {}, &Beam::index);
        if (beam == beams.end() || beam->index != bar) {
            return;
        }
        if (column == Column::Hinges) {
            settings.releases = releasesOfCode(static_cast<unsigned>(value));
            return;
        }
        Section section = settings.section.value_or(reshaped(beam->section, Section::Shape::General));
        (column == Column::J ? section.j : (column == Column::Iy ? section.iy : section.iz)) = value;
        section.width = section.depth = std::nullopt;  // The old outline does not go with another inertia.
        settings.section = section;
    };
    scene = withSettingsFrom(scene, edits, {Column::Iy, Column::Iz, Column::J, Column::Hinges}, changeBeam);
    return bars != old.bars() ? detached(scene) : scene;
}

}  // namespace sway
