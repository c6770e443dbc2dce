#include "core/model/into_space.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/model/beams.h"
#include "core/model/column_edits.h"
#include "core/model/copies.h"
#include "core/model/edits.h"
#include "core/model/member_edits.h"
#include "core/model/support_types.h"
#include "core/model/topology.h"

namespace sway {
namespace {

/// A quarter turn about x, which serves forces and moments alike.
Vec3 stoodUp(const Vec3& vector) {
    return {vector[0], 0 - vector[2], vector[1]};
}

/// For what has no sign, such as a stiffness or an inertia.
Vec3 withYAndZSwapped(const Vec3& sizes) {
    return {sizes[0], sizes[2], sizes[1]};
}

void standUp(Load& load, const Truss& plane, const Truss& space) {
    if (const double* direction = load.windDirection(); direction != nullptr && heading(*direction)[1] != 0) {
        throw InputError(
            formatted("the {} blows toward {}°, which is not level, and a wind in space is. Turn it to 0° or "
                      "remove it.",
                      lowercase(labelOf(load.kind)), formatNumber(*direction)));
    }
    const auto turnForces = [&](Shared<Table>* forces) {
        std::vector<double> values(space.layout().size());
        for (int node = 0; node < plane.nodeCount(); ++node) {
            space.layout().add(values, node, stoodUp(plane.layout().at((*forces)->values, node)));
        }
        *forces = share(Table{.rows = values.size(), .columns = 1, .values = values});
    };
    for (const LoadKey& key : keysOf(load.kind)) {
        std::visit(Overloaded{[](auto) {}, [](Vec3* vector) { *vector = stoodUp(*vector); },
                              [](MomentKey moment) { *moment.value = stoodUp(*moment.value); }, turnForces},
                   key.value);
    }
}

/// Every support also holds its nodes across the plane, and a clamp holds every rotation.
Supports stoodUp(const Supports& plane) {
    Supports supports;
    for (Support support : plane) {
        support.fixed = Directions().set(0, support.fixed[0]).set(2, support.fixed[1]);
        support.fixedRotations = support.fixedRotations[2] ? allRotations(3) : Directions{};
        support.displacement = stoodUp(support.displacement);
        support.rotation = stoodUp(support.rotation);
        if (support.normal) {
            support.normal = stoodUp(*support.normal);
        }
        if (support.stiffness) {
            support.stiffness = Vec3{(*support.stiffness)[0], 0, (*support.stiffness)[1]};
        }
        if (support.rotationalStiffness) {
            support.rotationalStiffness = Vec3{0, (*support.rotationalStiffness)[2], 0};
        }
        if (support.isPlain()) {
            support.fixed.set(1);
        } else {
            supports.push_back({.set = support.set, .nodes = support.nodes, .fixed = 0b010});
        }
        supports.push_back(support);
    }
    return supports;
}

bool isHingedTwice(const Beam& beam) {
    return beam.releases[0][5] && beam.releases[1][5];
}

/// The default orientation in space keeps a section's depth in the plane, so none is needed.
MemberGroups stoodUpMembers(const Scene& plane, const std::vector<Beam>& beams) {
    std::vector<MemberSettings> settings = settingsOfEach(plane);
    for (MemberSettings& own : settings) {
        own.orientation.reset();
        if (own.offsets) {
            own.offsets = {stoodUp(own.offsets->front()), stoodUp(own.offsets->back())};
        }
    }
    for (const Beam& beam : beams) {
        if (faultForBeam(beam.section, 3)) {
            throw InputError(formatted(
                "member {} has a section for bending in the plane only. Give it a shape, or Iy and J.",
                plane.truss().barNumbers()[beam.index]));
        }
        // A hinge stays a pin across the plane, but a link with two of them must not spin its nodes.
        if (std::optional<Releases>& releases = settings[beam.index].releases) {
            releases = isHingedTwice(beam) ? Releases{beam.releases[0] | hinge, beam.releases[1] | hinge}
                                           : beam.releases;
        }
    }
    return groupedSettings(plane.truss(), settings);
}

Scene stoodUp(const Scene& plane, const std::vector<Beam>& beams) {
    const Truss& flat = plane.truss();
    Scene scene = plane;
    copyToEdit(scene.model).truss = {3, transformed(flat.nodes(), withYAndZSwapped), flat.bars(),
                                     flat.nodeNumbers(), flat.barNumbers()};
    scene.material.members = stoodUpMembers(plane, beams);
    scene.supports = stoodUp(plane.supports.value_or(Supports{}));
    for (Load& load : scene.loads.emplace(plane.loads.value_or(Loads{}))) {
        standUp(load, flat, scene.truss());
    }
    if (scene.material.pointMasses) {
        for (PointMass& point : *scene.material.pointMasses) {
            const Directions moves = point.directions;
            point.directions = Directions(moves).set(1, moves[0]).set(2, moves[1]);
            point.inertia = withYAndZSwapped(point.inertia);
            point.products = {};
            point.offset = stoodUp(point.offset);
        }
    }
    scene.view.camera.reset();
    scene.view.grid.reset();
    return scene;
}

/// Whether each bar has a triangle on both of its sides, as a truss's web has and its outline has not.
std::vector<bool> findInnerBars(const Truss& truss) {
    std::vector<NodeList> neighbours(truss.nodeCount());
    for (const auto& [from, to] : truss.bars()) {
        neighbours[from].push_back(to);
        neighbours[to].push_back(from);
    }
    return transformed(allIndices(truss.barCount()), [&](int bar) {
        const auto [from, to] = truss.bars()[bar];
        std::bitset<2> sides;
        for (const int third : neighbours[from]) {
            if (std::ranges::count(neighbours[to], third) > 0) {
                sides.set(cross(truss.span(bar), truss.nodes()[third] - truss.nodes()[from])[2] > 0 ? 1 : 0);
            }
        }
        return sides.all();
    });
}

/// Each plane holds its own nodes within it, so only their motion across it is left. Cross members make that
/// the same in all planes, and a brace or a rigid beam ties it at a member's two ends. So it is enough that
/// those connect every node to a support. The outline is braced first, which leaves a bridge's roadway clear.
std::vector<CrossMember> crossMembersOf(const Scene& plane, const std::vector<Beam>& beams) {
    const Truss& truss = plane.truss();
    std::vector<CrossMember> struts(truss.nodeCount());
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        for (const int node : truss.bars()[bar]) {
            struts[node] = {{node, node}, bar, ElementKind::PinnedBar};
        }
    }
    std::vector<bool> bends(truss.barCount());
    for (const Beam& beam : beams) {
        bends[beam.index] = !isHingedTwice(beam);
        for (const int end : {0, 1}) {
            if (const int node = truss.bars()[beam.index].at(end); !beam.releases.at(end)[5]) {
                struts[node] = {{node, node}, beam.index, ElementKind::Beam};
            }
        }
    }
    const std::vector<Motions> held = fixedMotions(truss, plane.supports.value_or(Supports{}));
    std::vector<CrossMember> members;
    for (const int node : truss.usedNodes()) {
        if (held[node] != allMotions(2) || struts[node].kind != ElementKind::Beam) {
            members.push_back(struts[node]);
        }
    }

    const std::vector<bool> isInner = findInnerBars(truss);
    const auto isOuter = [&](int bar) { return bends[bar] || !isInner[bar]; };
    const NodeList pieces =
        firstConnected(truss.nodeCount(), transformed(filtered(allIndices(truss.barCount()), isOuter),
                                                      [&](int bar) { return truss.bars()[bar]; }));
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        const auto [from, to] = truss.bars()[bar];
        if (!bends[bar] && (isOuter(bar) || pieces[from] != pieces[to])) {
            // With single braces, a load that is the same on all planes would twist the structure.
            members.push_back({{from, to}, bar, ElementKind::PinnedBar});
            members.push_back({{to, from}, bar, ElementKind::PinnedBar});
        }
    }
    return members;
}

/// Crossed braces stretch with the chords. Thin ones leave those nearly the forces that they had in the
/// plane.
Scene withThinBraces(const Scene& space) {
    constexpr double shareOfArea = 0.1;
    const std::vector<double> old = columnOfMembers(space, Column::Area);
    std::vector<std::pair<int, double>> areas;
    for (int bar = 0; bar < space.truss().barCount(); ++bar) {
        if (const Vec3 span = space.truss().span(bar); span[1] != 0 && (span[0] != 0 || span[2] != 0)) {
            areas.emplace_back(bar, shareOfArea * old[bar]);
        }
    }
    return withAreas(space, areas);
}

}  // namespace

Scene inSpace(const Scene& scene, int planes, double spacing) {
    if (scene.truss().dimension() == 3) {
        throw InputError("the structure is in space already.");
    }
    if (scene.truss().barCount() == 0) {
        throw InputError("there is no member yet.");
    }
    if (!scene.bodies.empty() || !scene.joints.empty()) {
        throw InputError(formatted(
            "bodies and joints cannot be carried into space. Remove {} first.",
            scene.bodies.empty() ? "the " + describeJoint(scene.joints.front(), scene.truss(), scene.bodies)
                                 : joinedBriefly(namesOf(scene.bodies))));
    }
    const Scene plane = withTruss(scene, scene.truss());
    const std::vector<Beam> beams = beamsOf(plane);
    Copies copies = repetition(plane.truss(), plane.truss().usedNodes(), {0, spacing, 0}, planes - 1);
    copies.crossMembers = crossMembersOf(plane, beams);
    copies.haveTraffic = true;
    Scene space = withThinBraces(withCopies(stoodUp(plane, beams), copies));
    if (scene.view.grid) {
        space.view.grid = {scene.view.grid->spacing, space.truss().bounds()};
    }
    return space;
}

}  // namespace sway
