#include "core/model/reindexing.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/model/node_sets.h"

namespace sway {
namespace {

constexpr int gone = Remainder::gone;

/// Maps each bar of `to` to the bar of `from` with its number, else the first that meets it, else the first.
std::vector<int> sourceBars(const Truss& from, const Truss& to) {
    const int none = from.barCount();
    std::vector<int> firstAt(std::max(from.nodeCount(), to.nodeCount()), none);
    for (int bar = none - 1; bar >= 0; --bar) {
        firstAt[from.bars()[bar][0]] = firstAt[from.bars()[bar][1]] = bar;
    }
    return transformed(allIndices(to.barCount()), [&](int bar) {
        const int meeting = std::min(firstAt[to.bars()[bar][0]], firstAt[to.bars()[bar][1]]);
        return from.barNumbers().find(to.barNumbers()[bar], none).value_or(meeting == none ? 0 : meeting);
    });
}

/// Carries references to nodes and to their rows from one truss to the next.
class NodeMap {
public:
    NodeMap(const Truss& from, const Truss& to, NodeList successors)
        : from_(from.layout()), to_(to.layout()), indices_(std::move(successors)) {
        for (int& node : indices_) {
            node = node == gone ? gone
                                : to.nodeNumbers().find(from.numberOf(node), to.nodeCount()).value_or(gone);
        }
    }

    /// These carry one thing, and return whether anything is left of it.
    bool carry(int& node) const { return (node = indices_[node]) != gone; }
    bool carry(PointMass& point) const { return carry(point.node); }
    bool carry(JointEnd& end) const { return end.kind != JointEnd::Kind::Node || carry(end.index); }
    bool carry(Joint& joint) const { return carry(joint.a) && carry(joint.b); }
    bool carry(MatrixEntry& entry) const { return carryRow(entry.row) && carryRow(entry.column); }

    bool carry(Support& support) const {
        carryAll(support.nodes);
        support.nodes = sortedUnique(support.nodes);
        return support.set != Support::Set::Listed || !support.nodes.empty();
    }

    bool carry(Load& load) const {
        return std::ranges::all_of(keysOf(load.kind), [&](const LoadKey& key) {
            return std::visit(Overloaded{[](auto) { return true; }, [&](int* node) { return carry(*node); },
                                         [&](NodeList* path) { return carryPath(*path); },
                                         [&](Shared<Table>* forces) { return carry(*forces); }},
                              key.value);
        });
    }

    /// The forces on merged nodes add up.
    bool carry(Shared<Table>& forces) const {
        std::vector<double> values(to_.size());
        for (int old = 0; old < from_.size(); ++old) {
            if (int row = old; carryRow(row)) {
                values[row] += forces->values[old];
            }
        }
        forces = share(Table{.rows = values.size(), .columns = 1, .values = values});
        return !values.empty();
    }

    template <class Thing>
    void carryAll(std::vector<Thing>& things) const {
        for (Thing& thing : std::exchange(things, {})) {
            if (carry(thing)) {
                things.push_back(std::move(thing));
            }
        }
    }

    template <class Things>
    void carryAll(std::optional<Things>& things) const {
        if (things) {
            carryAll(*things);
        }
    }

private:
    /// Any gap that this leaves is for withPathsMended().
    bool carryPath(NodeList& path) const {
        carryAll(path);
        path.erase(std::ranges::unique(path).begin(), path.end());
        return path.size() > 1;
    }

    bool carryRow(int& row) const {
        const int node = indices_[from_.nodeOf(row)];
        row = static_cast<int>(to_.row(node, from_.axisOf(row)));
        return node != gone;
    }

    DofLayout from_;
    DofLayout to_;
    NodeList indices_;  ///< This holds the new index of each old node.
};

}  // namespace

Truss Remainder::of(const Truss& truss) const {
    const NodeList keptNodes =
        filtered(allIndices(truss.nodeCount()), [&](int node) { return successors[node] == node; });
    const NodeList indices = transformed(successors, [&](int node) {
        return node == gone ? gone
                            : static_cast<int>(std::ranges::lower_bound(keptNodes, node) - keptNodes.begin());
    });
    std::vector<int> keptBars;
    std::vector<Bar> bars;
    for (int bar = 0; bar < truss.barCount(); ++bar) {
        const Bar ends{indices[truss.bars()[bar][0]], indices[truss.bars()[bar][1]]};
        if (keepsBar[bar] && ends[0] != gone && ends[1] != gone) {
            keptBars.push_back(bar);
            bars.push_back(ends);
        }
    }
    return {truss.dimension(), transformed(keptNodes, [&](int node) { return truss.nodes()[node]; }),
            std::move(bars), truss.nodeNumbers().edited(truss.nodeCount(), keptNodes),
            truss.barNumbers().edited(truss.barCount(), keptBars)};
}

Scene withBarsReindexed(Scene scene, Truss truss) {
    const std::shared_ptr<const Model> unedited = scene.unedited();
    Model& model = copyToEdit(scene.model);
    const Truss& old = model.truss;
    const std::vector<int> bars = allIndices(truss.barCount());
    const std::vector<int> sources = sourceBars(old, truss);
    const std::vector<int> uneditedSources = sourceBars(unedited->truss, truss);
    const auto isOld = [&](int bar) {
        return old.barNumbers().find(truss.barNumbers()[bar], old.barCount()).has_value();
    };
    // A new or restored bar gets its value from the baseline, so that the order of the edits does not matter.
    const auto carried = [&](const PerBar& values, const PerBar& baseline) {
        // With at most one bar left, a single value may be all that remains of a list.
        const bool isRestOfList = old.barCount() <= 1 && std::ranges::count(baseline, values.front()) > 0;
        if (bars.empty() || (values.size() == 1 && (baseline.size() <= 1 || !isRestOfList))) {
            return PerBar{values.front()};
        }
        return transformed(bars, [&](int bar) {
            return isOld(bar) || baseline.size() <= 1 ? values[sources[bar]] : baseline[uneditedSources[bar]];
        });
    };
    const auto carry = [&](Material& material, const Material& baseline) {
        for (const auto property : perBarProperties) {
            if (std::optional<PerBar>& values = material.*property) {
                values = carried(*values, (baseline.*property).value_or(PerBar{}));
            }
        }
    };
    scene.view.probedBars =
        truss.barNumbers().findAll(old.barNumbers().of(scene.view.probedBars), truss.barCount());
    carry(scene.material, scene.baseline ? scene.baseline->material : scene.material);
    carry(model.material, unedited->material);
    // A removed bar keeps its settings for as long as it can be restored.
    for (MemberGroup& group : scene.material.members) {
        group.bars.keepThoseOf(truss, scene.baseline ? unedited->truss : truss);
    }
    if (auto& areas = model.assignedAreas; !areas.empty()) {
        areas = transformed(bars, [&](int bar) { return isOld(bar) ? areas[sources[bar]] : std::nullopt; });
    }
    model.truss = std::move(truss);
    return scene;
}

Scene withNodesReindexed(Scene scene, const Truss& truss, const NodeList& successors,
                         std::string_view cause) {
    assertThat(scene.source == ModelSource{} && !scene.model->supports && !scene.model->loads,
               "the nodes change only in a self-contained scene");
    const NodeMap nodes(scene.truss(), truss, successors);
    nodes.carryAll(scene.material.pointMasses);
    nodes.carryAll(scene.supports);
    nodes.carryAll(scene.loads);
    nodes.carryAll(scene.joints);
    nodes.carryAll(scene.basis.staticNodes);
    nodes.carryAll(scene.view.probedNodes);
    if (scene.view.freeBody && !nodes.carry(*scene.view.freeBody)) {
        scene.view.freeBody.reset();
    }
    Model& model = copyToEdit(scene.model);
    nodes.carryAll(model.storedStiffness);
    if (!truss.hasRowsOf(model.truss) && (scene.basis.file || scene.compare.result)) {
        model.warnings.push_back(
            formatted("The {} changed the nodes, so your own basis or result was set aside.", cause));
        scene.basis.type = scene.basis.type == BasisType::File ? BasisType::Auto : scene.basis.type;
        scene.basis.file = {};
        scene.compare.result = {};
    }
    scene.baseline = {};
    return withBarsReindexed(std::move(scene), truss);
}

}  // namespace sway
