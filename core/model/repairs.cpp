#include "core/model/repairs.h"

#include <algorithm>
#include <numeric>

#include "core/model/connectivity.h"
#include "core/model/defaults.h"
#include "core/model/joint_edits.h"
#include "core/model/node_sets.h"
#include "core/model/topology.h"

namespace sway {
namespace {

constexpr int gone = -1;

/// What becomes of each node and bar.
struct Plan {
    NodeList nodes;  ///< for each, the node that takes its place, which may be itself or `gone`
    std::vector<bool> keepsBar;
};

Plan planFor(const Scene& scene, Repair repair) {
    const Truss& truss = scene.truss();
    Plan plan{NodeList(truss.nodeCount()), std::vector<bool>(truss.barCount(), true)};
    std::iota(plan.nodes.begin(), plan.nodes.end(), 0);
    if (repair == Repair::Merge) {
        plan.nodes = mergedNodesOf(scene);
    } else if (repair == Repair::DropDoubled) {
        for (const int bar : doubledBars(truss.bars())) {
            plan.keepsBar[bar] = false;
        }
    } else {
        NodeList kept = repair == Repair::LargestPiece ? piecesOf(scene).front() : jointedNodes(scene.joints);
        for (int bar = 0; bar < truss.barCount() && repair == Repair::DropUnused; ++bar) {
            plan.keepsBar[bar] = truss.hasLength(bar);
            if (plan.keepsBar[bar]) {
                kept.insert(kept.end(), truss.bars()[bar].begin(), truss.bars()[bar].end());
            }
        }
        std::ranges::fill(plan.nodes, gone);
        for (const int node : kept) {
            plan.nodes[node] = node;
        }
    }
    return plan;
}

/// Carries a scene over to the truss that a plan leaves.
class Renumbering {
public:
    Renumbering(const Truss& old, const Plan& plan)
        : d_(old.dimension()),
          nodes_(old.nodeCount(), gone),
          bars_(old.barCount(), gone),
          truss_(apply(old, plan)) {}

    [[nodiscard]] const Truss& truss() const { return truss_; }

    [[nodiscard]] NodeList nodes(const NodeList& old) const { return mapped(old, nodes_); }
    [[nodiscard]] std::vector<int> bars(const std::vector<int>& old) const { return mapped(old, bars_); }

    void carry(Material& material) const {
        for (const auto property :
             {&Material::youngsModulus, &Material::area, &Material::density, &Material::width}) {
            if (std::optional<PerBar>& values = material.*property; values && values->size() > 1) {
                for (std::size_t bar = 0; bar < bars_.size(); ++bar) {
                    if (bars_[bar] != gone) {
                        (*values)[bars_[bar]] = (*values)[bar];
                    }
                }
                values->resize(truss_.barCount());
            }
        }
        if (material.pointMasses) {
            for (PointMass& point : *material.pointMasses) {
                point.node = nodes_[point.node];
            }
            std::erase_if(*material.pointMasses, [](const PointMass& point) { return point.node == gone; });
        }
    }

    void carry(Supports& supports) const {
        for (Support& support : supports) {
            support.nodes = nodes(support.nodes);
        }
        std::erase_if(supports,
                      [](const Support& s) { return s.set == Support::Set::Listed && s.nodes.empty(); });
    }

    void carry(Joints& joints) const {
        const auto isLost = [&](const JointEnd& end) {
            return end.kind == JointEnd::Kind::Node && end.index == gone;
        };
        for (Joint& joint : joints) {
            for (JointEnd* end : {&joint.a, &joint.b}) {
                end->index = end->kind == JointEnd::Kind::Node ? nodes_[end->index] : end->index;
            }
        }
        std::erase_if(joints, [&](const Joint& joint) { return isLost(joint.a) || isLost(joint.b); });
    }

    [[nodiscard]] Table carried(const Table& old) const {
        Table forces{.rows = static_cast<std::size_t>(d_ * truss_.nodeCount()), .columns = 1};
        forces.values.resize(forces.rows);
        for (int row = 0; row < std::ssize(old.values); ++row) {
            if (unknown(row) != gone) {
                forces.values[unknown(row)] += old.values[row];
            }
        }
        return forces;
    }

    void carry(Loads& loads, const NodeList& jointed) const {
        for (Load& load : loads) {
            for (const LoadKey& key : keysOf(load.kind)) {
                std::visit(Overloaded{[](auto*) {}, [&](int* node) { *node = nodes_[*node]; },
                                      [&](Shared<Table>* forces) { *forces = share(carried(**forces)); }},
                           key.value);
            }
        }
        const auto isLost = [&](int node) {
            return node == gone || (!truss_.isUsed(node) && std::ranges::count(jointed, node) == 0);
        };
        std::erase_if(loads,
                      [&](const Load& load) { return std::ranges::any_of(nodesOf(load.kind), isLost); });
    }

    [[nodiscard]] std::vector<MatrixEntry> carried(const std::vector<MatrixEntry>& old) const {
        std::vector<MatrixEntry> entries;
        for (const MatrixEntry& entry : old) {
            if (unknown(entry.row) != gone && unknown(entry.column) != gone) {
                entries.push_back({unknown(entry.row), unknown(entry.column), entry.value});
            }
        }
        return entries;
    }

private:
    [[nodiscard]] int unknown(int old) const {
        return nodes_[old / d_] == gone ? gone : d_ * nodes_[old / d_] + old % d_;
    }

    static std::vector<int> mapped(const std::vector<int>& old, const std::vector<int>& map) {
        std::vector<int> result(old.size());
        std::ranges::transform(old, result.begin(), [&](int index) { return map[index]; });
        std::erase(result, gone);
        return sortedUnique(result);
    }

    Truss apply(const Truss& old, const Plan& plan) {
        std::vector<Vec3> positions;
        std::vector<std::int64_t> nodeNumbers;
        for (int node = 0; node < old.nodeCount(); ++node) {
            if (plan.nodes[node] == node) {
                nodes_[node] = static_cast<int>(positions.size());
                positions.push_back(old.nodes()[node]);
                nodeNumbers.push_back(old.numberOf(node));
            } else if (plan.nodes[node] != gone) {
                nodes_[node] = nodes_[plan.nodes[node]];
            }
        }
        std::vector<Bar> ends;
        std::vector<std::int64_t> barNumbers;
        for (int bar = 0; bar < old.barCount(); ++bar) {
            const Bar joined{nodes_[old.bars()[bar][0]], nodes_[old.bars()[bar][1]]};
            if (plan.keepsBar[bar] && joined[0] != gone && joined[0] != joined[1]) {
                bars_[bar] = static_cast<int>(ends.size());
                ends.push_back(joined);
                barNumbers.push_back(old.barNumbers()[bar]);
            }
        }
        if (ends.empty()) {
            throw InputError("this repair would leave no bars.");
        }
        return {d_, std::move(positions), std::move(ends), Numbering(nodeNumbers), Numbering(barNumbers)};
    }

    int d_;
    std::vector<int> nodes_;  ///< the new index of each old one
    std::vector<int> bars_;
    Truss truss_;
};

}  // namespace

Scene repaired(const Scene& scene, Repair repair) {
    if (scene.truss().nodeCount() == 0) {
        return scene;
    }
    Scene result = selfContained(scene);
    const Renumbering change(scene.truss(), planFor(scene, repair));
    Model model{.truss = change.truss(),
                .name = scene.model->name,
                .storedStiffness = change.carried(scene.model->storedStiffness),
                .warnings = scene.model->warnings};
    change.carry(result.material);
    change.carry(result.joints);
    result.basis.staticNodes.clear();
    if (result.supports) {
        change.carry(*result.supports);
    }
    if (result.loads) {
        change.carry(*result.loads, jointedNodes(result.joints));
    }
    result.view.probedNodes = change.nodes(scene.view.probedNodes);
    result.view.probedBars = change.bars(scene.view.probedBars);
    if (model.truss.nodeCount() != scene.truss().nodeCount() &&
        (result.basis.file || result.compare.result)) {
        model.warnings.emplace_back(
            "The repair changed the nodes, so your own basis or result was set aside.");
        result.basis = {.type = result.basis.type == BasisType::File ? BasisType::Auto : result.basis.type,
                        .size = result.basis.size};
        result.compare.result = {};
    }
    if (repair == Repair::DropDoubled && !model.storedStiffness.empty()) {
        model.warnings.emplace_back("The stored stiffness matrix still counts the doubled bars.");
    }
    result.model = std::make_shared<Model>(std::move(model));
    return withJoints(result, result.joints);
}

}  // namespace sway
