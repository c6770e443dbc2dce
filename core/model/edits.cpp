#include "core/model/edits.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/base/text.h"
#include "core/model/defaults.h"
#include "core/model/joint_edits.h"
#include "core/model/paths.h"
#include "core/model/reindexing.h"

namespace sway {
namespace {

/// Records the unedited model before its first change. A model with no bars offers nothing to go back to.
Scene withBaseline(Scene scene) {
    if (!isEdited(scene) && scene.truss().barCount() > 0) {
        scene.baseline = share(Baseline{.model = scene.unedited(), .material = scene.material});
    }
    return scene;
}

/// A stored matrix cannot follow a change of any bar.
Scene withoutStoredStiffness(Scene scene) {
    if (scene.material.stiffness == StiffnessSource::File) {
        throw InputError("the stiffness is the file's matrix, which cannot follow a change of the bars.");
    }
    if (!scene.model->storedStiffness.empty()) {
        Model& model = copyToEdit(scene.model);
        model.storedStiffness = {};
        model.warnings.emplace_back(
            "The bars were edited, so the stored stiffness matrix is set aside, with any supports that it "
            "holds.");
    }
    return scene;
}

void requireLength(const Truss& truss, const Bar& ends) {
    if (truss.nodes().at(ends[0]) == truss.nodes().at(ends[1])) {
        throw InputError(formatted("a bar from node {} to node {} would have no length.",
                                   truss.numberOf(ends[0]), truss.numberOf(ends[1])));
    }
}

Scene withBarsOf(const Scene& scene, Truss truss) {
    return withoutUnusedLoads(
        withJointedNodes(withBarsReindexed(withoutStoredStiffness(withBaseline(scene)), std::move(truss))));
}

Scene withNodesOf(const Scene& scene, const Truss& truss) {
    assertThat(truss.dimension() == 3 ||
                   std::ranges::all_of(truss.nodes(), [](const Vec3& at) { return at[2] == 0; }),
               "the nodes of a plane truss have z = 0");
    Scene edited = withNodesReindexed(detached(scene), truss, allIndices(scene.truss().nodeCount()), "edit");
    if (truss.nodeCount() == 0) {
        copyToEdit(edited.model).truss.setBounds(boundsWithBodies(truss, edited.bodies, edited.joints));
    }
    return withoutUnusedLoads(withJoints(edited, edited.joints));
}

}  // namespace

ModelId newModelId() {
    static std::atomic<std::uint64_t> last = 0;
    return ModelId{++last};
}

Scene withNode(const Scene& scene, const Vec3& position) {
    const Truss& old = scene.truss();
    std::vector<Vec3> nodes = old.nodes();
    nodes.push_back(position);
    return withNodesOf(
        scene, {old.dimension(), std::move(nodes), old.bars(),
                old.nodeNumbers().edited(old.nodeCount(), allIndices(old.nodeCount()), 1), old.barNumbers()});
}

Scene withNodesAt(const Scene& scene, const std::vector<std::pair<int, Vec3>>& positions) {
    const Truss& old = scene.truss();
    std::vector<Vec3> nodes = old.nodes();
    bool movesBars = false;
    for (const auto& [node, position] : positions) {
        nodes.at(node) = position;
        movesBars = movesBars || old.isUsed(node);
    }
    const Truss truss(old.dimension(), std::move(nodes), old.bars(), old.nodeNumbers(), old.barNumbers());
    for (int bar = 0; bar < old.barCount(); ++bar) {
        if (old.hasLength(bar)) {
            requireLength(truss, old.bars()[bar]);
        }
    }
    return withNodesOf(movesBars ? withoutStoredStiffness(scene) : scene, truss);
}

Scene withoutNodes(const Scene& scene, const NodeList& nodes) {
    Remainder remainder(scene.truss());
    for (const int node : nodes) {
        remainder.successors.at(node) = Remainder::gone;
    }
    const Truss truss = remainder.of(scene.truss());
    return withNodesOf(truss.barCount() < scene.truss().barCount() ? withoutStoredStiffness(scene) : scene,
                       truss);
}

Scene withTruss(const Scene& scene, const Truss& truss) {
    return withNodesOf(withoutStoredStiffness(scene), truss);
}

Scene withBars(const Scene& scene, const std::vector<Bar>& bars) {
    const Truss& old = scene.truss();
    std::vector<Bar> all = old.bars();
    for (const Bar& ends : bars) {
        requireLength(old, ends);
        all.push_back(ends);
    }
    const Numbering numbers =
        old.barNumbers().edited(old.barCount(), allIndices(old.barCount()), static_cast<int>(bars.size()));
    return bars.empty() ? scene
                        : withBarsOf(scene, {old.dimension(), old.nodes(), all, old.nodeNumbers(), numbers});
}

Scene withoutBars(const Scene& scene, const std::vector<int>& bars) {
    Remainder remainder(scene.truss());
    for (const int bar : bars) {
        remainder.keepsBar.at(bar) = false;
    }
    return bars.empty() ? scene : withBarsOf(scene, remainder.of(scene.truss()));
}

Scene withAreas(Scene scene, const std::vector<std::pair<int, double>>& areas) {
    std::vector<std::optional<double>> assigned = scene.model->assignedAreas;
    for (const auto& [bar, area] : areas) {
        assigned.resize(scene.truss().barCount());
        assigned.at(bar) = area;
    }
    if (assigned != scene.model->assignedAreas) {
        scene = withoutStoredStiffness(withBaseline(std::move(scene)));
        copyToEdit(scene.model).assignedAreas = std::move(assigned);
    }
    return scene;
}

Scene withArea(const Scene& scene, const std::vector<int>& bars, double area) {
    return withAreas(scene, transformed(bars, [&](int bar) { return std::pair(bar, area); }));
}

bool isEdited(const Scene& scene) {
    const Truss& unedited = scene.unedited()->truss;
    return scene.truss().barCount() != unedited.barCount() ||
           scene.truss().barNumbers() != unedited.barNumbers() || !scene.model->assignedAreas.empty();
}

Scene withoutEdits(const Scene& scene) {
    if (!isEdited(scene)) {
        return scene;
    }
    Scene restored = withBarsReindexed(scene, scene.unedited()->truss);
    restored.model = scene.unedited();
    restored.baseline = {};
    return withoutUnusedLoads(withJointedNodes(std::move(restored)));
}

Scene withViewOf(Scene scene, const Scene& other) {
    const Truss& truss = scene.truss();
    scene.view = other.view;
    scene.view.probedNodes = truss.nodeNumbers().findAll(
        other.truss().nodeNumbers().of(other.view.probedNodes), truss.nodeCount());
    scene.view.probedBars =
        truss.barNumbers().findAll(other.truss().barNumbers().of(other.view.probedBars), truss.barCount());
    if (const std::optional<int> node = other.view.freeBody) {
        scene.view.freeBody = truss.nodeNumbers().find(other.truss().numberOf(*node), truss.nodeCount());
    }
    scene.view.probedBodies.clear();
    for (const int body : other.view.probedBodies) {
        if (const auto same = std::ranges::find(scene.bodies, other.bodies[body].name, &Body::name);
            same != scene.bodies.end()) {
            scene.view.probedBodies.push_back(static_cast<int>(same - scene.bodies.begin()));
        }
    }
    return scene;
}

Scene detached(const Scene& scene) {
    Scene whole = selfContained(scene);
    whole.loads = loadsOf(scene);
    for (Support& support : whole.supports ? *whole.supports : whole.supports.emplace(supportsOf(scene))) {
        if (support.set == Support::Set::Base) {
            support = support.onNodes(nodesOf(scene.truss(), support));
        }
    }
    whole.baseline = {};
    Model& model = copyToEdit(whole.model);
    model.truss = scene.truss();  // with the record of the numbers that were given out
    model.formerFiles = scene.source.files.empty() ? scene.model->formerFiles : scene.source.files;
    return withoutUnusedLoads(std::move(whole));
}

Scene withJointedNodes(Scene scene) {
    Truss truss = scene.truss().withJointed(jointedNodes(scene.joints));
    if (truss.usedNodes() == scene.truss().usedNodes()) {
        return scene;
    }
    if (scene.baseline && !isEdited(scene) && truss == scene.unedited()->truss) {
        scene.model = std::exchange(scene.baseline, {})->model;
    } else {
        scene = withBaseline(std::move(scene));
        copyToEdit(scene.model).truss = std::move(truss);
    }
    return withoutUnusedLoads(std::move(scene));
}

Scene withoutUnusedLoads(Scene scene) {
    const auto isUnused = [&](int node) { return !scene.truss().isUsed(node); };
    std::erase_if(scene.basis.staticNodes, isUnused);
    if (scene.loads) {
        scene.loads = withPathsMended(std::move(*scene.loads), scene.truss());
        std::erase_if(*scene.loads,
                      [&](const Load& load) { return std::ranges::any_of(nodesOf(load.kind), isUnused); });
        for (Load& load : *scene.loads) {
            for (const LoadKey& key : keysOf(load.kind)) {
                if (BarSet* const* bars = std::get_if<BarSet*>(&key.value)) {
                    (*bars)->keepThoseOf(scene.truss(), scene.truss());
                }
            }
        }
    }
    return scene;
}

}  // namespace sway
