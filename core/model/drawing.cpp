#include "core/model/drawing.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/text.h"
#include "core/model/beams.h"
#include "core/model/defaults.h"
#include "core/model/edits.h"
#include "core/model/joint_edits.h"
#include "core/model/member_edits.h"
#include "core/model/node_sets.h"
#include "core/model/paths.h"
#include "core/model/reindexing.h"

namespace sway {
namespace {

/// A straight line between two places, which are at 0 and at 1 along it.
struct Stroke {
    Vec3 from;
    Vec3 span;

    [[nodiscard]] Vec3 at(double part) const { return from + part * span; }
    /// How far along it a point lies, if it lies on it and not at an end.
    [[nodiscard]] std::optional<double> partAt(const Vec3& point, double tolerance) const {
        const double part = dot(point - from, span) / dot(span, span);
        const bool isInside = std::min(part, 1 - part) * norm(span) > tolerance;
        return isInside && norm(at(part) - point) <= tolerance ? std::optional(part) : std::nullopt;
    }
    [[nodiscard]] std::optional<Vec3> crossing(const Stroke& other, double tolerance) const {
        const Vec3 normal = cross(span, other.span);
        if (norm(normal) <= 1e-6 * norm(span) * norm(other.span)) {
            return std::nullopt;
        }
        const Vec3 point = at(dot(cross(other.from - from, other.span), normal) / dot(normal, normal));
        return partAt(point, tolerance) && other.partAt(point, tolerance) ? std::optional(point)
                                                                          : std::nullopt;
    }
};

Stroke strokeOf(const Truss& truss, int bar) {
    return {truss.nodes()[truss.bars()[bar][0]], truss.span(bar)};
}

/// Places that are nearer than this are the same.
double drawingTolerance(const Scene& scene) {
    return 1e-7 * std::max(scene.truss().bounds().size(), gridOf(scene).spacing);
}

/// Several nodes may share a place, and then one that is in use comes first.
std::optional<int> nodeAtPlace(const Scene& scene, const Vec3& at, const NodeList& except = {}) {
    const Truss& truss = scene.truss();
    const double tolerance = drawingTolerance(scene);
    std::optional<int> found;
    for (int node = 0; node < truss.nodeCount() && !(found && truss.isUsed(*found)); ++node) {
        if (norm(truss.nodes()[node] - at) <= tolerance && !std::ranges::binary_search(except, node)) {
            found = node;
        }
    }
    return found;
}

std::vector<int> barsThrough(const Scene& scene, const Vec3& at) {
    const Truss& truss = scene.truss();
    const double tolerance = drawingTolerance(scene);
    return filtered(allIndices(truss.barCount()), [&](int bar) {
        return truss.hasLength(bar) && strokeOf(truss, bar).partAt(at, tolerance);
    });
}

/// Adds a member with the material of `like`, and gives the members `settings`, of which its own are last.
Scene withBarLike(const Scene& scene, const Bar& ends, std::optional<int> like,
                  const std::vector<MemberSettings>& settings) {
    Scene added = detached(withBar(scene, ends));
    for (const auto property : perBarProperties) {
        if (std::optional<PerBar>& values = added.material.*property; like && values && values->size() > 1) {
            values->back() = (*values)[*like];
        }
    }
    added.material.members = groupedSettings(added.truss(), settings);
    return added;
}

/// Of the members of this kind, the last that meets `ends`, or else the last of all.
std::optional<int> neighbourOf(const Scene& scene, const Bar& ends, ElementKind kind) {
    const std::vector<ElementKind> kinds = elementKindsOf(scene);
    const std::vector<int> alike =
        filtered(allIndices(scene.truss().barCount()), [&](int bar) { return kinds[bar] == kind; });
    const std::vector<int> meeting = filtered(alike, [&](int bar) {
        return std::ranges::find_first_of(ends, scene.truss().bars()[bar]) != ends.end();
    });
    return alike.empty() ? std::nullopt : std::optional((meeting.empty() ? alike : meeting).back());
}

Scene withBarOfKind(Scene scene, const Bar& ends, ElementKind kind) {
    if (scene.truss().barCount() == 0) {
        scene.material.element = kind;
    }
    const std::optional<int> like = neighbourOf(scene, ends, kind);
    std::vector<MemberSettings> settings = settingsOfEach(scene);
    MemberSettings own = like ? settings[*like] : MemberSettings{};
    own.orientation.reset();
    own.releases.reset();
    own.offsets.reset();
    if (kind != scene.material.element.value_or(ElementKind::PinnedBar)) {
        own.element = kind;
    }
    if (const std::optional<Section>& ofAll = scene.material.section;
        kind == ElementKind::Beam && !own.section && ofAll &&
        faultForBeam(*ofAll, scene.truss().dimension())) {
        own.section = tubeOfArea(constantsOf(*ofAll).area);
    }
    settings.push_back(own);
    return withBarLike(scene, ends, like, settings);
}

/// Node `gone` becomes `kept`. Members that this leaves with no length, or doubles, go.
Scene withNodesMerged(const Scene& scene, int gone, int kept) {
    const Truss& truss = scene.truss();
    Remainder remainder(truss);
    remainder.successors[gone] = kept;
    std::set<int> reached{kept};
    for (const int node : {kept, gone}) {
        for (int bar = 0; bar < truss.barCount(); ++bar) {
            if (const auto [from, to] = truss.bars()[bar]; from == node || to == node) {
                remainder.keepsBar[bar] = reached.insert(from + to - node).second || node == kept;
            }
        }
    }
    const Scene merged =
        withNodesReindexed(detached(scene), remainder.of(truss), remainder.successors, "edit");
    return withoutUnusedLoads(withJoints(merged, merged.joints));
}

/// Its lines are about a metre apart.
DrawingGrid emptyGrid(int dimension, const Units& units) {
    const double spacing = roundDown125(1.001 * units.fromSi(1, Quantity::Length));
    return {spacing, {{}, spacing * (dimension == 2 ? Vec3{12, 6} : Vec3{5, 5, 8})}};
}

/// Splits each member that passes through the node.
void joinToMembers(Scene& scene, int node) {
    const Vec3 at = scene.truss().nodes().at(node);
    for (std::vector<int> bars = barsThrough(scene, at); !bars.empty(); bars = barsThrough(scene, at)) {
        scene = withBarSplit(scene, bars.front(), at);
        scene = withNodesMerged(scene, scene.truss().nodeCount() - 1, node);
    }
}

}  // namespace

Scene newScene(int dimension, const Units& units) {
    return {.model = std::make_shared<Model>(Model{.truss = Truss(dimension, {}, {}), .name = "Untitled"}),
            .units = units,
            .supports = Supports{},
            .loads = Loads{},
            .initial = InitialState::Static,
            .view = {.colour = ResultField::Force,
                     .reactions = true,
                     .values = true,
                     .grid = emptyGrid(dimension, units)}};
}

DrawingGrid gridOf(const Scene& scene) {
    const Box& bounds = scene.truss().bounds();
    if (scene.view.grid) {
        return *scene.view.grid;
    }
    return bounds.size() > 0 ? DrawingGrid{roundDown125(bounds.size() / 12), bounds}
                             : emptyGrid(scene.truss().dimension(), unitsOf(scene));
}

Box sheetOf(const Scene& scene) {
    Box sheet = gridOf(scene).extent;
    if (const Truss& truss = scene.truss(); truss.nodeCount() > 0) {
        sheet.include(truss.bounds().low);
        sheet.include(truss.bounds().high);
    }
    return sheet;
}

Scene withBarSplit(const Scene& scene, int bar, const Vec3& at) {
    const Scene whole = withNode(scene, at);
    const int node = whole.truss().nodeCount() - 1;
    const auto [from, to] = whole.truss().bars().at(bar);
    std::vector<MemberSettings> settings = settingsOfEach(whole);
    const double part = norm(at - whole.truss().nodes()[from]) / norm(whole.truss().span(bar));
    settings.push_back(settingsOfStretch(settings[bar], {part, 1}));
    settings[bar] = settingsOfStretch(settings[bar], {0, part});

    Scene split = withBarLike(whole, {node, to}, bar, settings);
    Truss& truss = copyToEdit(split.model).truss;
    std::vector<Bar> bars = truss.bars();
    bars[bar][1] = node;
    truss = {truss.dimension(),   truss.nodes(),      std::move(bars),
             truss.nodeNumbers(), truss.barNumbers(), jointedNodes(split.joints)};

    Loads loads = loadsOf(split);
    for (Load& load : loads) {
        if (auto* line = std::get_if<LineLoad>(&load.kind);
            line != nullptr && line->bars.numbers &&
            std::ranges::count(*line->bars.numbers, truss.barNumbers()[bar]) > 0) {
            line->bars.numbers->push_back(truss.barNumbers()[truss.barCount() - 1]);
        }
    }
    split.loads = withPathsThrough(std::move(loads), from, to, node);
    return split;
}

int placeNode(Scene& scene, const Vec3& at) {
    if (const std::optional<int> node = nodeAtPlace(scene, at); node && scene.truss().isUsed(*node)) {
        return *node;
    }
    if (!nodeAtPlace(scene, at)) {
        const std::vector<int> bars = barsThrough(scene, at);
        scene = bars.empty() ? withNode(scene, at) : withBarSplit(scene, bars.front(), at);
    }
    const int node = nodeAtPlace(scene, at).value_or(0);
    joinToMembers(scene, node);
    return node;
}

Scene withMember(Scene scene, const Vec3& from, const Vec3& to, ElementKind kind) {
    const double tolerance = drawingTolerance(scene);
    if (norm(to - from) <= 2 * tolerance) {
        throw InputError("a member needs two different ends.");
    }
    const Stroke stroke{from, to - from};
    const Scene before = scene;
    const Truss& old = before.truss();
    std::vector<Vec3> places{from, to};
    for (const int node : old.usedNodes()) {
        if (stroke.partAt(old.nodes()[node], tolerance)) {
            places.push_back(old.nodes()[node]);
        }
    }
    const std::vector<ElementKind> kinds = elementKindsOf(before);
    for (int bar = 0; bar < old.barCount() && kind == ElementKind::Beam; ++bar) {
        if (const auto crossing = stroke.crossing(strokeOf(old, bar), tolerance);
            crossing && kinds[bar] == kind) {
            places.push_back(*crossing);
        }
    }
    std::ranges::sort(places, {}, [&](const Vec3& place) { return dot(place - from, stroke.span); });

    scene = detached(scene);
    const NodeList nodes = transformed(places, [&](const Vec3& place) { return placeNode(scene, place); });
    for (std::size_t next = 1; next < nodes.size(); ++next) {
        const Bar ends{nodes[next - 1], nodes[next]};
        if (ends[0] != ends[1] && std::ranges::none_of(scene.truss().bars(), [&](const Bar& bar) {
                return std::ranges::is_permutation(bar, ends);
            })) {
            scene = withBarOfKind(scene, ends, kind);
        }
    }
    return scene.truss().barCount() == old.barCount() ? before : scene;
}

Scene withNodesDropped(Scene scene, const std::vector<std::pair<int, Vec3>>& positions) {
    const Scene before = scene;
    const Truss& old = before.truss();
    const NodeList moved = sortedUnique(transformed(positions, &std::pair<int, Vec3>::first));
    const auto indexNow = [&](int node) { return scene.truss().indexOf(old.numberOf(node)); };
    std::vector<std::pair<int, Vec3>> apart;
    for (const auto& [node, place] : positions) {
        const std::optional<int> other = nodeAtPlace(before, place, moved);
        if (other && old.isUsed(*other)) {
            scene = withNodesMerged(scene, indexNow(node), indexNow(*other));
        } else {
            apart.emplace_back(node, place);
        }
    }
    for (auto& [node, place] : apart) {
        node = indexNow(node);
    }
    scene = withNodesAt(scene, apart);
    for (const auto& [node, place] : apart) {
        joinToMembers(scene, node);
    }
    return scene;
}

Scene withMembersErased(const Scene& scene, const std::vector<int>& bars) {
    const Scene erased = withoutBars(scene, bars);
    const NodeList left =
        filtered(scene.truss().usedNodes(), [&](int node) { return !erased.truss().isUsed(node); });
    return left.empty() ? erased : withoutNodes(erased, left);
}

Scene withNodesErased(const Scene& scene, const NodeList& nodes) {
    const Truss& truss = scene.truss();
    const NodeList sorted = sortedUnique(nodes);
    return withMembersErased(scene, filtered(allIndices(truss.barCount()), [&](int bar) {
                                 return std::ranges::any_of(truss.bars()[bar], [&](int node) {
                                     return std::ranges::binary_search(sorted, node);
                                 });
                             }));
}

Scene withLineForce(Scene scene, int bar, const Vec3& forcePerLength) {
    const Truss& truss = scene.truss();
    Loads loads;
    for (Load& load : loadsOf(scene)) {
        auto* line = std::get_if<LineLoad>(&load.kind);
        if (std::vector<int> bars = line != nullptr ? line->bars.in(truss) : std::vector<int>{};
            std::erase(bars, bar) > 0) {
            if (bars.empty()) {
                continue;
            }
            line->bars = BarSet::of(truss, bars);
        }
        loads.push_back(std::move(load));
    }
    if (forcePerLength != Vec3{}) {
        loads.push_back({.kind = LineLoad{BarSet::of(truss, {bar}), forcePerLength}});
    }
    scene.loads = std::move(loads);
    return scene;
}

Scene withPointForce(Scene scene, int node, const Vec3& force) {
    Loads loads = loadsOf(scene);
    PointLoad* kept = nullptr;
    for (Load& load : loads) {
        if (auto* point = std::get_if<PointLoad>(&load.kind); point != nullptr && point->node == node) {
            point->force = {};
            kept = load.enabled ? point : kept;
        }
    }
    if (kept != nullptr) {
        kept->force = force;  // It keeps its signal and its moment.
    } else {
        loads.push_back({.kind = PointLoad{.node = node, .force = force}});
    }
    std::erase_if(loads, [&](const Load& load) { return load.kind == LoadKind(PointLoad{.node = node}); });
    scene.loads = std::move(loads);
    return scene;
}

Scene withPointMass(Scene scene, int node, double mass) {
    std::vector<PointMass> masses = materialOf(scene).pointMasses;
    std::erase_if(masses, [&](const PointMass& point) { return point.node == node; });
    if (mass > 0) {
        masses.push_back({.node = node, .mass = mass});
    }
    scene.material.pointMasses = std::move(masses);
    return scene;
}

}  // namespace sway
